"""What goes in a card's log, and what becomes of it."""

from random import Random

import pytest

from tests.bot.fits import assert_fits
from tests.bot.game import ROUND_ONE, SKIRMISH, STURDY, controls_of, log_of, open_game
from tests.bot.rolled import Rolled, dice_in


@pytest.mark.parametrize("where", ["card", "tracker", "panel"])
async def test_a_press_adds_no_message_and_is_logged_on_the_bottom_card(game, where):
    await game.play(ROUND_ONE)
    panel = (await game.tap("ann", "My moves")).reply.messages[0]
    pressed = {"card": game.bottom, "tracker": game.pinned, "panel": panel}[where]
    game.load_dice(12, 4)
    said = await game.press("ann", controls_of([pressed])["Attack"])
    assert said.added == [] and (said.reply.replaces if where == "panel" else said.reply.on_card)
    assert log_of(game.bottom).splitlines()[-3:] == [
        "⚔️ **Brona** hits Orc 1 for **4**",
        "-# short sword · d20 (12) +3 combat = 15 vs TN 11",
        "-# damage d6 (4) = 4",
    ]
    assert log_of(game.pinned) == "" and "**Orc 1** hurt" in game.pinned.whole_text


async def test_a_blow_that_armour_stops_draws_no_blood(game):
    await game.play(SKIRMISH)
    game.load_dice(5, 2)
    assert (await game.tap("ann", "Attack")).logged.startswith("💨 **Brona** misses Orc 1, and takes **no damage**")


@pytest.mark.parametrize("roll", [2, 19])
async def test_under_classic_combat_it_says_whose_roll_it_was(game, roll):
    await game.play("ref> /campaign rules name:combat value:classic\n" + STURDY)
    game.load_dice(roll)
    assert f"-# Orc 1's d20 ({roll})" in (await game.tap("ref", "Monsters act")).logged
    game.load_dice(roll)
    assert f"-# short sword · d20 ({roll})" in (await game.tap("ann", "Attack")).logged


async def test_a_blow_taken_is_logged_with_its_working_and_its_notches(game):
    await game.play(SKIRMISH)
    game.load_dice(3, 6)
    assert (await game.tap("ann", "Attack")).logged.splitlines() == [
        "🩸 **Brona** misses Orc 1, and takes **4**",
        "-# short sword · d20 (3) +3 combat = 6 vs TN 11",
        "-# damage d6 (6) −2 armour = 4 · [5 4] → [4 1] · short sword notched 1/6 · chain notched 1/6",
    ]


@pytest.mark.parametrize(
    "rule",
    [
        "combat value:monologic",
        "combat value:classic",
        "hit_dice value:carcosa",
        "hit_dice value:deferred",
        "hit_dice value:fixed",
        "wear value:simple",
    ],
)
async def test_every_die_of_a_fight_played_by_buttons_is_logged_once(game, rule):
    await game.play(f"""
        ref> /campaign rules name:secrets value:none
        /campaign rules name:{rule}
        ann> /character new name:Brona class:fighter level:5 gear:"long sword, shield, chain, helmet"
        /character new name:Hob level:0 gear:spear employer:Brona
        bob> /character new name:Wick class:thief level:5 gear:"short bow, dagger, leather"
        cy> /character new name:Mira class:cleric level:5 gear:"mace, plate"
        /character orders fight
        ref> /fight start monsters:"9 Orc HD 1; 2 Archer HD 1 short bow; Ogre HD 4"
    """)
    rolled, chance = Rolled(game), Random(rule)
    for _ in range(70):
        label = chance.choice(sorted(controls_of([game.bottom]).keys() - {"My moves", "Referee"}))
        referees = label in ("Monsters act", "Roll for the rest", "Next round")
        said = await game.tap("ref" if referees else chance.choice(["ann", "bob", "cy"]), label)
        assert "That button" not in said.text
        assert_fits(game.bottom)
    assert rolled.faces.total() > 40 and dice_in(game.record) == rolled.faces


@pytest.mark.parametrize("line", ["ann> /attack", "ann> /act pass", "ref> /round resolve", "/round end", "/roll d6"])
async def test_a_typed_command_keeps_its_reply_has_no_buttons_and_is_not_logged(game, line):
    said = await game.play(ROUND_ONE + line)
    [reply] = said.added
    assert reply.text and not reply.rows and not reply.card and not said.logged


async def test_a_fall_keeps_its_own_post_when_a_press_causes_it(game):
    await game.play(SKIRMISH + "ref> /ref set who:Brona pool:1\n /monster attack attacker:Orc target:Brona")
    game.load_dice(2, 6, 6)
    said = await game.tap("ann", "Defend")
    [post] = said.added
    assert "Brona falls" in post.text and post.pings == (game.id("ann"),) and not post.rows
    assert "is hit by Orc 1's gang of 2" in said.logged


def struck(card):
    return [line.removeprefix("-# ").startswith("~~") and line.endswith("~~") for line in log_of(card).splitlines()]


async def test_each_undo_strikes_through_one_press(game):
    await game.play(STURDY)
    game.load_dice(12, 4, 13, 5)
    await game.tap("ann", "Attack")
    await game.tap("bob", "Attack")
    before = log_of(game.bottom)
    await game.play("ref> /undo")
    assert struck(game.bottom) == [False] * 3 + [True] * 3
    await game.play("ref> /undo")
    assert struck(game.bottom) == [True] * 6 and log_of(game.bottom).replace("~~", "") == before


async def test_an_undo_reaches_a_card_left_behind_even_after_a_restart(tmp_path):
    async with open_game(tmp_path / "game.db") as game:
        await game.play(ROUND_ONE)
        game.load_dice(12, 4)
        await game.tap("ann", "Attack")
        left = game.bottom.card
        await game.play("/fight card")
    async with open_game(tmp_path / "game.db") as game:
        await game.play("ref> /undo")
        card = game.cards[game.id("table")][left]
        assert struck(card) == [False] * 4 + [True] * 3 and not card.rows
        await game.play("ref> /undo")
        assert all(struck(game.cards[game.id("table")][left]))


async def test_one_undo_takes_back_all_that_the_monsters_did(game):
    await game.play(ROUND_ONE + "ann> /character orders defend")
    before = await game.stored()
    assert "Brona" in (await game.tap("ref", "Monsters act")).logged
    await game.play("ref> /undo")
    assert await game.stored() == before and all(struck(game.bottom))


async def test_undoing_a_typed_command_strikes_nothing(game):
    await game.play(STURDY)
    await game.tap("ann", "Attack")
    await game.play("bob> /attack\n ref> /undo")
    assert struck(game.pinned) and not any(struck(game.pinned))


async def test_a_restart_keeps_the_card_its_log_and_its_buttons(tmp_path):
    async with open_game(tmp_path / "game.db") as game:
        await game.play(ROUND_ONE)
        before = game.bottom
    async with open_game(tmp_path / "game.db") as game:
        await game.press("ann", controls_of([before])["Attack"])
        assert game.bottom.card == before.card and log_of(game.bottom).startswith(log_of(before) + "\n")
