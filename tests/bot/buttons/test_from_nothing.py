"""Someone with no character, in a channel with no campaign."""

import pytest

from bot.buttons import forms

COMMANDS = pytest.mark.parametrize("line", ["/rollhd", "/attack", "/defend", "/wear", "/injury"])


@COMMANDS
async def test_one_tap_puts_them_in_a_fight(game, line):
    offer = await game.type(f"ann> {line}")
    assert offer.reply.private and await game.stored() is None
    said = await game.choose("ann", offer, "2 HD")
    assert said.added == [game.pinned] and "**ann** throws" in said.logged
    assert "HD 2" in said.logged


@COMMANDS
async def test_or_opens_a_sheet(game, line):
    assert (await game.choose("ann", await game.type(f"ann> {line}"), "Fill in a sheet")).reply.form == forms.CHARACTER


async def test_a_second_tap_throws_nothing(game):
    offer = await game.type("ann> /attack")
    await game.choose("ann", offer, "2 HD")
    await game.refused(game.choose("ann", offer, "5 HD"), "already")


async def test_they_can_bring_in_monsters_and_attack_by_buttons_alone(game):
    await game.choose("ann", await game.type("ann> /attack"), "5 HD")
    form = (await game.choose("ann", await game.tap("ann", "Referee"), "Add monsters")).reply.form
    await game.submit("ann", form, lines="Rat HD 1")
    assert "Rat" in (await game.tap("ann", "Attack")).logged
