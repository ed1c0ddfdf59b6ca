"""Gear as players list it."""

import pytest

from rules.gear.catalogue import LIST_PRICES
from rules.gear.item import Item
from rules.gear.kinds import kind_of
from rules.reading.gear_list import read_gear, read_item
from rules.refusal import Refusal


def test_a_list():
    assert read_gear("long sword +1, shield; plate\nrusty axe q5, Widowmaker (spear), and rope.") == [
        Item(name="long sword", kind="long sword", plus=1),
        Item(name="shield", kind="shield"),
        Item(name="plate", kind="plate"),
        Item(name="rusty axe", kind="axe", rank=5),
        Item(name="Widowmaker", kind="spear"),
        Item(name="rope"),
    ]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        *[(kind.upper(), kind) for kind in LIST_PRICES],
        ("sword", "long sword"),
        ("longsword", "long sword"),
        ("chainmail", "chain"),
        ("helm", "helmet"),
        ("armor 3", "plate"),
        ("Leather Armour", "leather"),
        ("Plate Mail", "plate"),
        ("polearm", "pole arm"),
        ("2h sword", "two-handed sword"),
        ("2 handed sword", "two-handed sword"),
        ("bow", "short bow"),
        ("bow (long)", "long bow"),
    ],
)
def test_a_spelling_takes_the_catalogue_name(text, kind):
    assert read_item(text) == Item(name=kind, kind=kind)
    assert kind_of(text) == kind


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("halberd", "pole arm"),
        ("battle axe", "axe"),
        ("Staff of Embers", "staff"),
        ("elven chain", "chain"),
        ("suit of plate", "plate"),
        ("sword (silver)", "long sword"),
        ("helmet (leather)", "helmet"),
        *[
            (text, None)
            for text in [
                "leather bag",
                "10' chain",
                "chain (10 ft)",
                "10' pole",
                "crossbow bolts",
                "bow string",
                "fire wand",
                "50' rope",
                "1,000 coins",
                "20 arrows",
                "small hammer",
                "backpack (leather)",
                "scroll (shield)",
                "potion (1d6+1)",
                "ball and chain",
                "hammer and spikes",
                "sack (salt, flour)",
                "armor 0",
            ]
        ],
    ],
)
def test_anything_else_keeps_its_name(text, kind):
    assert read_item(text) == Item(name=text, kind=kind)


@pytest.mark.parametrize(
    ("text", "name", "plus", "rank"),
    [
        ("+1 sword", "long sword", 1, 3),
        ("sword−2", "long sword", -2, 3),
        ("axe (+1) quality 2", "axe", 1, 2),
        ("chain q20", "chain", 0, 1),
        ("chain q16", "chain", 0, 5),
        ("Fang (dagger, +1, q2)", "Fang", 1, 2),
        ("mace +1, +3 vs ghosts", "mace +3 vs ghosts", 1, 3),
    ],
)
def test_plus_and_quality(text, name, plus, rank):
    item = read_item(text)
    assert (item.name, item.plus, item.rank) == (name, plus, rank)


@pytest.mark.parametrize("text", ["2 daggers +1", "dagger +1 x2", "+1 daggers (2)", "dagger +1 and +1 dagger"])
def test_weapons_are_counted_out(text):
    first, second = read_gear(text)
    assert first == second == Item(name="dagger", kind="dagger", plus=1)
    assert first is not second


def test_no_gear():
    assert read_gear(" , ;") == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rope," * 51, "50"),
        ("51 daggers", "50"),
        ("r" * 41, "40"),
        ("r" * 201, "40"),
        ("sword +11", "10"),
        ("sword +1 axe +2", "comma"),
        ("axe q18", "Quality"),
        ("chain q6", "Quality"),
        ("armor 4", "0 to 3"),
        ("+1", "blank"),
        ("axe, rope", "one item"),
        ("", "one item"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_item(text)


def test_damage_that_is_run_into_a_name():
    assert [item.kind for item in read_gear("Longsword1d8, shield")] == ["long sword", "shield"]


@pytest.mark.parametrize("piece", ["-2 torches", "1d6 torches", "2d4 daggers", "1d4 flasks of oil"])
def test_a_count_that_is_no_plain_number_is_refused_by_name(piece):
    with pytest.raises(Refusal, match=f"“{piece}” doesn't say how many"):
        read_gear(f"rope, {piece}")


def test_a_curse_or_damage_before_one_weapon_is_no_count():
    assert [(item.kind, item.plus) for item in read_gear("-1 mace, 1d6 spear")] == [("mace", -1), ("spear", 0)]
