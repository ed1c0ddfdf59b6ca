"""Slips in the names of spells, weapons and armour, as against other things with like names."""

import pytest

from rules.effects.spells import spell_meant
from rules.gear.kinds import arms_meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Cure Light Wound", "cure light wounds"),
        ("Hold Persons", "hold person"),
        ("Magic Missle", "magic missile"),
        ("magic misle", "magic missile"),
        ("lighting bolt", "lightning bolt"),
        ("sheild", "shield"),
        ("slep", "sleep"),
        ("dispell", "dispel magic"),
    ],
)
def test_a_misspelt_spell(typed, meant):
    assert spell_meant(typed, []) == meant


OTHER_SPELLS = (
    "light, fly, web, knock, hold portal, cause light wounds, cause serious wounds, detect magic, flight, blight, "
    "firewall, sleet, hold monster, charm monster, protection from evil 10', continual light, remove fear, read magic"
)


@pytest.mark.parametrize("typed", OTHER_SPELLS.split(", "))
def test_another_spell_is_no_slip(typed):
    assert spell_meant(typed, []) is None


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("sheild", "shield"),
        ("crosbow", "crossbow"),
        ("Wooden Sheild", "shield"),
        ("short swrod", "short sword"),
        ("2 dagers", "dagger"),
        ("lether armour", "leather"),
        ("chain mial", "chain"),
        ("morning starr", "morning star"),
        ("scimtar of Ur", "scimitar"),
    ],
)
def test_misspelt_arms(typed, meant):
    assert arms_meant(typed) == meant


OTHER_THINGS = (
    "rope, chalk, spike, sack, shovel, lantern, chain 10ft, mask, stake, spade, dinner plate, dinner plaet, "
    "slate, bacon, harness, "
    "chair, hamper, belt buckle, string, feather, crowbar, armor, short cord, sheild strap, lace, shears, stuff, shield"
)


@pytest.mark.parametrize("typed", OTHER_THINGS.split(", "))
def test_another_thing_is_no_slip(typed):
    assert arms_meant(typed) is None
