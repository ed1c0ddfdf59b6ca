"""Hidden numbers appear in nothing that a player can see."""

import re

import pytest

from tests.bot.game import text_of

SCRIPT = """
    ann> /character new name:Brona hd:30 gear:"mace, plate"
    ref> /fight start monsters:"Troll HD 47 HP 737 armor 2 ML 11"
    ref> /monster add line:"Imp HD 1" dice:"5 4"
    ref> /undo
    ref> /monster edit who:Troll hp:731
    ref> /ref set who:Troll pool:733
    ref> /round next threat:47
    ref> /attack character:Brona dice:"1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 20 4 4"
    ref> /ref heal who:Troll amount:900
    ref> /ref save who:Troll dice:1
    ref> /fight morale dice:"1 1"
    ref> /roll d6+700 secret:true
    ann> /status
    ann> /log 20
    ann> /privacy export
"""


async def seen_by_players(game, secrets):
    seen = []
    await game.play(f"ref> /campaign rules name:secrets value:{secrets}")
    for line in SCRIPT.strip().splitlines():
        said = await game.play(line)
        seen += [*said.public, *game.cards[game.id("table")].values(), *(said.reply.messages if "ann>" in line else ())]
    return re.sub(r"<[@t][^>]*>", "", text_of(seen) + "".join(f.data.decode() for m in seen for f in m.files))


@pytest.mark.parametrize(
    ("secrets", "shown", "hidden"),
    [
        ("none", ["737/737 HP", "TN 57", "monster HP d6"], [r"\b70\d\b"]),
        ("hp", ["unhurt", "TN 57", "HD 47", "−2 armour"], [r"\b7\d\d\b", "monster HP"]),
        ("all", ["unhurt", "TN ?"], [r"\b7\d\d\b", r"\b[45]7\b", "armour 2", "−2 armour", r"combat \+2", "morale 11"]),
    ],
)
async def test_what_each_setting_hides(game, secrets, shown, hidden):
    seen = await seen_by_players(game, secrets)
    assert [text for text in shown if text not in seen] == []
    assert [pattern for pattern in hidden if re.search(pattern, seen)] == []


async def test_a_referee_sees_the_numbers_in_private(game):
    await seen_by_players(game, "all")
    for line in ("/status", "/log 20"):
        said = await game.play(f"ref> {line}")
        assert said.reply.private and "733" in said.text + "".join(
            f.data.decode() for f in said.reply.messages[0].files
        )


async def test_a_command_whose_options_hold_a_secret_is_answered_privately(game):
    await game.play('ref> /campaign rules name:secrets value:all\n /fight start monsters:"Orc HD 1"')
    for line in (
        "/monster add Rat HD 1",
        "/monster edit who:Orc hp:9",
        "/ref set who:Orc pool:3",
        "/round next threat:2",
    ):
        said = await game.play(line)
        assert said.reply.private and said.added


async def test_a_secret_roll_is_shown_to_its_roller_alone(game):
    said = await game.play("ref> /fight start\n ann> /roll d6+500 secret:true")
    assert said.reply.private and not said.posts and re.search(r"50\d", said.text)
    assert "+500" in (await game.play("ann> /log")).text and "+500" not in (await game.play("bob> /log")).text


async def seen_of_presses(game, secrets):
    await game.play(f"""
        ref> /campaign rules name:secrets value:{secrets}
        /campaign rules name:hit_dice value:fixed
        ann> /character new name:Brona hp:300 gear:"mace, plate"
        ref> /fight start monsters:"Troll HD 47 HP 737 armor 2 ML 11"
        ann> /rollhd
    """)
    seen = []

    async def watch(speaker, doing):
        said = await doing
        assert not said.reply.refused, said.text
        seen.extend([*said.public, *game.cards[game.id("table")].values()])
        seen.extend(said.reply.messages if speaker == "ann" else ())
        return said

    for speaker, label, faces in (
        ("ann", "Attack", (20, 4, 4)),
        ("ref", "Next round", (20,)),
        ("ann", "My moves", ()),
        ("ref", "Monsters act", ()),
        ("ann", "Counter", (20, 4, 4)),
    ):
        game.load_dice(*faces)
        await watch(speaker, game.tap(speaker, label))
    for label, answers, faces in (
        ("Heal…", {"amount": "900"}, ()),
        ("Save…", {"damage": "5"}, (1,)),
        ("Add monsters", {"lines": "Imp HD 1"}, (5,)),
        ("Undo", None, ()),
        ("Morale", None, (1, 1)),
    ):
        game.load_dice(*faces)
        panel = await game.choose("ref", await game.tap("ref", "Referee"), "Troll")
        said = await watch("ref", game.choose("ref", panel, label))
        if answers:
            await watch("ref", game.submit("ref", said.reply.form, **answers))
    choices = [c for message in seen for row in message.rows for item in row for c in getattr(item, "choices", ())]
    return re.sub(r"<[@t][^>]*>", "", text_of(seen)) + " ".join(choice.description or "" for choice in choices)


@pytest.mark.parametrize(
    ("secrets", "shown", "hidden"),
    [
        ("none", ["737/737 HP", "TN 57", "monster HP d6", "% to hit"], []),
        ("hp", ["unhurt", "TN 57", "HD 47", "−2 armour", "% to hit"], [r"\b7\d\d\b", "monster HP"]),
        (
            "all",
            ["unhurt", "TN ?", "with a blow of"],
            [r"\b7\d\d\b", r"\b[45]7\b", "armour 2", "−2 armour", "Troll for", "morale 11", "% to hit", "monster HP"],
        ),
    ],
)
async def test_what_each_setting_hides_on_the_card_and_in_its_log(game, secrets, shown, hidden):
    seen = await seen_of_presses(game, secrets)
    assert [text for text in shown if text not in seen] == []
    assert [pattern for pattern in hidden if re.search(pattern, seen)] == []
