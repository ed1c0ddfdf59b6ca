"""A refusal's next command is something to tap."""

import pytest

from bot.render.replies import form_refusal, refusal, say, with_command_mentions
from rules.words.names import quoted

IDS = {"attack": 1, "fight start": 2, "undo": 3, "character new": 4}


def shown(reply):
    return with_command_mentions(reply, IDS).messages[0].text


@pytest.mark.parametrize(
    ("text", "mentioned"),
    [
        ("Use /fight start.", "Use </fight start:2>."),
        ("Use /attack again (/undo first).", "Use </attack:1> again (</undo:3> first)."),
        ("Try /attack target:Orc, not /bogus or hit/attack.", "Try </attack:1> target:Orc, not /bogus or hit/attack."),
        (f"No {quoted('a /undo')}. /attack {quoted('b')}.", "No “a /undo”. </attack:1> “b”."),
        (f"No {quoted('a” /undo')}. Use /attack.", "No “a” /undo”. Use </attack:1>."),
    ],
)
def test_commands_are_mentioned_except_in_what_was_typed(text, mentioned):
    assert shown(refusal(text)) == f"🚫 {mentioned}"


def test_a_forms_answers_are_given_back_as_typed():
    assert shown(form_refusal("Use /attack.", ["see /undo"])).endswith(":1>.\n-# What you typed, to copy:\nsee /undo")


def test_only_a_refusal_is_changed():
    assert shown(say(["Use /attack."])) == "Use /attack."


def test_mentions_that_would_not_fit_are_left_as_text():
    reply = form_refusal("Use /attack.", ["x" * 1950])
    assert len(reply.messages) == 1 and with_command_mentions(reply, {"attack": 10**18}) == reply


async def test_a_real_refusal_has_one_for_its_advice_alone(game):
    text = shown((await game.type('ann> /attack character:"x /undo"')).reply)
    assert "“x /undo”" in text and "</character new:4>" in text
