"""My moves."""

import pytest

from rules.refusal import Refusal
from tests.bot.game import ROUND_ONE, STURDY

CASTER = STURDY + 'ref> /character edit character:Wick spells:"sleep"\n'


def menu_with(panel, label):
    menus = (item for row in panel.reply.messages[0].rows for item in row if hasattr(item, "choices"))
    return next(menu for menu in menus if any(choice.label == label for choice in menu.choices))


def about(panel, label):
    return next(choice.description for choice in menu_with(panel, label).choices if choice.label == label)


@pytest.mark.parametrize(
    ("secrets", "orc", "ogre"),
    [
        ("none", "65% to hit · 99/99 HP", "50% to hit · 19/19 HP"),
        ("hp", "65% to hit · unhurt", "50% to hit · unhurt"),
        ("all", "unhurt", "unhurt"),
    ],
)
async def test_each_attack_has_its_chance_where_that_is_no_secret(game, secrets, orc, ogre):
    await game.play(f"ref> /campaign rules name:secrets value:{secrets}\n{STURDY} ref> /monster add Ogre HD 4 HP 19")
    panel = await game.tap("ann", "My moves")
    assert panel.reply.private and not panel.added
    assert (about(panel, "Orc 1"), about(panel, "Ogre")) == (orc, ogre)


async def test_the_chance_is_for_the_chosen_weapon(game):
    await game.play(STURDY + 'ann> /gear add "mace +2"')
    panel = await game.choose("ann", await game.tap("ann", "My moves"), "mace")
    assert about(panel, "Orc 1").startswith("75%")


async def test_a_spell_takes_several_targets_and_an_attack_one(game):
    await game.play(CASTER)
    panel = await game.tap("bob", "My moves")
    assert menu_with(panel, "Orc 1").most == 1
    panel = await game.choose("bob", panel, "Cast sleep…")
    assert menu_with(panel, "Orc 1").most >= 4
    said = await game.choose("bob", panel, "Orc 1", "Orc 3", "Brona")
    assert "casts sleep** at Orc 1, Orc 3, Brona" in said.logged and not said.added


async def test_turning_the_page_cannot_be_chosen_with_targets(game):
    await game.play(CASTER + "/monster add 30 Rat HD 1")
    panel = await game.choose("bob", await game.tap("bob", "My moves"), "Cast sleep…")
    with pytest.raises(Refusal, match="choose it by itself"):
        await game.choose("bob", panel, "Orc 1", "More…")


async def test_rank_can_be_changed_out_of_turn(game):
    await game.play(ROUND_ONE)
    said = await game.choose("bob", await game.tap("bob", "My moves"), "Stand at the back")
    assert (await game.character("Wick"))["rank"] == "back" and not said.added
    assert "Stand at the back" not in said.controls
    await game.choose("bob", said, "Stand in front")
    assert (await game.character("Wick"))["rank"] == "front"


async def test_orders_are_given_and_taken_back(game):
    await game.play(STURDY)
    panel = await game.tap("ann", "My moves")
    for label, order in (
        ("Orders: defend for me", "defend"),
        ("Orders: fight for me", "fight"),
        ("Orders: ask me", "ask"),
    ):
        panel = await game.choose("ann", panel, label)
        assert (await game.character("Brona"))["orders"] == order and label not in panel.controls
        assert (f"orders: {order}" in game.bottom.embeds[0].text) == (order != "ask")


async def test_armour_is_taken_off_and_put_on(game):
    await game.play(STURDY)
    panel = await game.tap("ann", "My moves")
    for label, worn in (("Take off chain", False), ("Put on chain", True)):
        panel = await game.choose("ann", panel, label)
        assert (await game.character("Brona"))["gear"][1]["equipped"] is worn and "chain" in panel.logged


async def test_a_refusal_heads_the_panel_drawn_afresh(game):
    await game.play(ROUND_ONE)
    panel = await game.tap("ann", "My moves")
    await game.tap("ann", "Attack")
    said = await game.refused(game.choose("ann", panel, "Orc 2"), "^🚫 Brona")
    assert said.reply.replaces and "Refresh" in said.controls and "Orc 2" not in said.controls
