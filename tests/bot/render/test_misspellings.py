"""A name that is nearly one that the rules know is kept as typed, and the reply says so."""

import pytest

NEW = "ann> /character new name:Odo class:cleric"


@pytest.mark.parametrize("command", [NEW, f"{NEW}\nann> /character edit"])
async def test_spells_that_dont_apply_themselves_are_named_once(game, command):
    said = await game.play(f'{command} spells:"Cure Light Wound x2, sleep, knock x2, f*ly"')
    assert said.text.count("“Cure Light Wound” isn't a spell that I apply. Did you mean cure light wounds?") == 1
    assert "The referee applies these spells, as I don't: knock, f\\*ly." in said.text


async def test_the_campaigns_own_spells_are_known(game):
    await game.play("ref> /spellbook add name:Frostbite damage:1d6")
    said = await game.play(f'{NEW} spells:"frostbite, frostbyte"')
    assert "“frostbyte” isn't a spell that I apply. Did you mean Frostbite?" in said.text
    assert "“frostbite”" not in said.text and "referee applies" not in said.text


async def test_nothing_is_said_where_no_spell_applies_itself(game):
    await game.play("ref> /campaign rules effects value:by-hand")
    said = await game.play(f'{NEW} spells:"Magic Missle, knock"')
    assert "Magic Missle" in said.text and "appl" not in said.text


@pytest.mark.parametrize(
    "command", [f"{NEW} gear:", f"{NEW}\nann> /character edit gear:", f"{NEW}\nann> /gear add item:"]
)
async def test_misspelt_gear_is_kept_and_named(game, command):
    said = await game.play(f'{command}"sheild, rope, mace"')
    assert "“sheild” isn't a weapon or armour that I know, so it is only carried. Did you mean shield?" in said.text
    assert said.text.count("Did you mean") == 1
    assert "sheild" in (await game.type("ann> /character show")).text
