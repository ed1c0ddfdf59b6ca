"""/help: its first screens, finding a topic, and telling each rule as the campaign has set it."""

import re
from collections import Counter
from random import Random

import pytest
from msgspec import structs

from bot.manual.guides import GUIDES
from bot.manual.in_play import topic_lines
from bot.manual.screens import suggest_topics
from bot.manual.source import topics
from bot.render.markup import CONTENT, size
from bot.terminal.reading import read_line
from rules import house_rules
from rules.hit_dice.advantage import Advantage
from rules.house_rules import PRESETS, SETTINGS
from rules.settings import Settings
from rules.words import names
from tests.bot.game import buttons_of

TOPICS = {topic.name: topic for topic in topics()}
PHONE_SCREEN = 650


def told(name, **settings):
    return "\n".join(topic_lines(TOPICS[name], Settings(**settings)))


async def test_each_reader_gets_their_own_screen_and_may_ask_for_the_other(game):
    await game.play("ref> /fight start")
    before = await game.stored()
    player, referee = await game.type("ann> /help"), await game.type("ref> /help")
    assert "Playing" in player.text and "/fight start" not in player.text
    assert "Refereeing" in referee.text and "no referee" not in referee.text
    assert (await game.type("ann> /help topic:referee")).text == referee.text
    assert (await game.type("ref> /help topic:player")).text == player.text
    assert player.reply.private and referee.reply.private and not player.posts
    assert await game.stored() == before


@pytest.mark.parametrize("line", ["/help", "/help topic:referee"])
async def test_with_no_referee_it_says_how_to_become_one_and_founds_no_campaign(game, line):
    said = await game.type(f"ann> {line}")
    assert "Become one with `/fight start`" in said.text
    assert size(said.text) <= PHONE_SCREEN
    assert await game.stored() is None


async def test_the_buttons_that_the_screens_name_are_there(game):
    await game.play("ref> /fight start monsters:4 goblins HD 1-1 AC 6")
    tracker = buttons_of(game.pinned)
    panel = (await game.tap("ref", "Referee")).controls
    afterwards = (await game.press("ref", panel["End fight"])).controls
    await game.play("ann> /character roll\n ref> /status")
    named = {
        name for guide in GUIDES.values() for line in guide.lines[1:] for name in re.findall(r"\*\*(.+?)\*\*", line)
    }
    assert len(named) > 10 and named <= {*tracker, *panel, *afterwards, *buttons_of(game.bottom)}


async def test_the_commands_that_the_guides_name_are_there_and_their_examples_work(game):
    await game.play("ref> /character roll")
    for guide in GUIDES.values():
        assert size("\n".join(guide.lines)) <= PHONE_SCREEN
        for line in re.findall(r"`(/.+?)`", " ".join(guide.lines)):
            read_line(line, game.terminal.commands)
            if ":" in line:
                await game.play(line)


@pytest.mark.parametrize("guild", [1, None], ids=["in a server", "in a direct message"])
async def test_every_guide_and_every_rule_is_reached_by_tapping(game, guild):
    game.go("table", guild=guild)
    screen, seen = await game.type("ann> /help topic:combat"), set()
    for guide in GUIDES.values():
        screen = await game.choose("ann", screen, guide.label)
        assert screen.text.startswith(guide.lines[0]) and screen.reply.replaces and guide.label not in screen.controls
    for _ in range(2):
        (menu,) = screen.reply.messages[0].rows[-1]
        assert len({choice.value for choice in menu.choices}) == len(menu.choices) <= 25
        seen |= {(await game.press("ann", choice.value)).text for choice in menu.choices[:-1]}
        screen = await game.choose("ann", screen, "More…")
    assert seen == set(map(told, TOPICS))


async def test_in_a_direct_message_it_tells_the_default_rules_and_suggests_topics(game):
    game.go("direct", guild=None)
    assert "Campaigns live in a server" in (await game.type("ann> /help")).text
    assert (await game.type("/help topic:combat")).text == told("combat")
    typed = read_line("/help", game.terminal.commands)
    assert await game.terminal.suggest(typed, typed.command.parameters[0], "notch") == ["wear"]


@pytest.mark.parametrize(
    ("typed", "topic"),
    [
        ("dice", "dice"),
        ("Hit-Dice", "hit dice"),
        ("class", "classes"),
        ("armor", "armour"),
        ("backstab", "moves"),
        ("initative", "rounds"),
        ("injry", "injuries"),
    ],
)
async def test_topics_match_loosely(game, typed, topic):
    said = await game.type(f"ann> /help topic:{typed}")
    assert said.text == told(topic) and said.reply.private


async def test_an_unknown_or_ambiguous_topic_is_refused_with_the_choices(game):
    await game.refused("ann> /help topic:zzz", "no topic called .*Choose from player, .*referee, .*dice")
    await game.refused("ann> /help topic:mo", "could be monsters, moves, morale")


def test_every_topic_is_offered_and_no_word_leads_to_two():
    assert suggest_topics("") == [*GUIDES, *TOPICS][:25]
    assert all(suggest_topics(name) == [name] for name in TOPICS)
    words = Counter(names.fold(word) for topic in topics() for word in (topic.name, *topic.also))
    assert [word for word, count in words.items() if count > 1] == []


async def test_the_refusal_of_a_face_points_to_the_order_of_dice(game):
    await game.play("ref> /fight start")
    refusal = await game.refused("ref> /rollhd hd:1 dice:9", "/help")
    said = await game.type(re.search(r"/help topic:\w+", refusal.text)[0])
    assert "Faces are taken in the order" in said.text and "Only a referee" in said.text


async def test_a_topic_follows_the_campaigns_rules(game):
    assert "Overkill" in (await game.type("ann> /help topic:combat")).text
    await game.play("ref> /campaign preset name:partholon")
    combat = (await game.type("ann> /help topic:combat")).text
    assert "ascending AC" in combat and "2d6 from 5 HD" in combat and "combat roll" not in combat
    assert "The party rolls a d6" in (await game.type("/help topic:initiative")).text
    assert "mastered" not in (await game.type("/help topic:weapons")).text


@pytest.mark.parametrize(
    ("name", "settings", "present", "absent"),
    [
        ("hit dice", {}, "extra d6", "static"),
        ("hit dice", {"hit_dice": "carcosa"}, "A d20 first", "extra d6"),
        ("hit dice", {"hit_dice": "carcosa-d6"}, "static", "d20"),
        ("hit dice", {"hit_dice": "fixed"}, "ordinary HP", "/act spend"),
        ("wear", {"wear": "simple"}, "half of the price", "a sixth"),
        ("wear", {"wear": "off"}, "No roll wears", "A weapon wears"),
        ("dying", {"at_zero": "death"}, "**dead**", "helmet"),
        ("classes", {"progression": "capped"}, "7+1, 7+2, 7+3, 7+4", "10+1"),
    ],
)
def test_only_the_system_in_play_is_told(name, settings, present, absent):
    assert present in told(name, **settings) and absent not in told(name, **settings)


def test_a_system_with_no_text_falls_back_on_its_summary(monkeypatch):
    monkeypatch.setitem(house_rules.HIT_DICE, "lucky", Advantage())
    monkeypatch.setitem(SETTINGS["hit_dice"], "lucky", "ones are thrown again")
    text = told("hit dice", hit_dice="lucky")
    assert "**lucky**: ones are thrown again" in text and "extra d6" not in text


def test_every_topic_is_one_message_without_tables_or_marks_under_any_rules():
    random = Random(0)
    mixes = [Settings(**{name: random.choice(list(values)) for name, values in SETTINGS.items()}) for _ in range(100)]
    for settings in [*PRESETS.values(), *mixes]:
        for name in TOPICS:
            text = told(name, **structs.asdict(settings))
            assert size(text) <= CONTENT, (name, settings)
            assert not re.search(r"[|{}]|\[\w+=|\]\(|^#", text, re.MULTILINE), (name, settings)
            assert not re.search(r"^__.*__(\n__|\n-#|\Z)", text, re.MULTILINE), f"An empty section in {name}"
