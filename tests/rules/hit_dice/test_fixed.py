"""Plain hit points."""

import pytest

from rules.actions import fights, sheets
from rules.actions.attacking import roll_hit_dice
from rules.actions.clock import rest
from rules.actions.overrides import override
from rules.actions.rulings import damage, fatigue, heal, revive
from rules.events.harm import VigourChanged
from rules.play.sheet import Entries
from tests.rules.table import Game, refused, thrown


@pytest.mark.parametrize(
    ("hd", "con", "dice", "hp"), [("3", 10, "1 2 3", 6), ("2+1", 15, "3 4", 10), ("2", 6, "3 4", 5), ("1-1", 6, "1", 1)]
)
def test_hp_are_rolled_once(hd, con, dice, hp):
    game = thrown(dice, "fixed", sheet={"hd": hd, "abilities": f"con {con}"})
    assert game.rolled == [f"{len(dice.split())}d6 hit points"]
    game.ref(fights.end)
    game.ann(roll_hit_dice)
    assert game.pool() == [hp]


def test_hp_are_kept_between_fights_and_come_back_by_rest_and_healing():
    game = thrown("", "fixed", sheet={"hp": 12})
    game.ref(damage, "Brona", "11")
    game.ref(fights.end)
    game.ref(fatigue, "Brona", "2")
    assert (game.pool(), game["Brona"].fatigue) == ([1], 0)
    game.ref(rest, 2)
    assert (game.pool(), game.table.vigour(game["Brona"]).max_hp) == ([3], 12)
    game.ref(heal, "Brona", "4")
    assert game.pool() == [7]
    game.ref(heal, "Brona", "40")
    assert game.pool() == [12]


@pytest.mark.parametrize("blow", ["12", "40"])
def test_zero_or_less_is_one_wound_die_and_waking_leaves_one(blow):
    game = thrown("", "fixed", sheet={"hp": 12})
    game.ref(damage, "Brona", blow, dice="1")
    assert game.pool() == []
    game.ref(fights.end, dice="4 1 1")
    assert game.pool() == [1]


@pytest.mark.parametrize(("action", "hp"), [((heal, "Brona", "5"), 5), ((revive, "Brona"), 1)])
def test_waking_in_a_fight_leaves_what_was_healed(action, hp):
    game = thrown("", "fixed", sheet={"hp": 12})
    game.ref(damage, "Brona", "20", dice="6")
    game.ref(*action, dice="4 1 1")
    assert game.pool() == [hp]


@pytest.mark.parametrize(
    ("vocation", "level", "entries", "dice", "hp"),
    [
        ("fighter", 1, Entries(level=2), "4", 15),
        ("fighter", 1, Entries(level=3), "4 2", 18),
        ("cleric", 2, Entries(level=3), "", 11),
        ("cleric", 3, Entries(level=4), "4", 14),
        ("fighter", 1, Entries(level=2, hp=20), "", 20),
        ("fighter", 2, Entries(level=1), "", 10),
        ("fighter", 10, Entries(level=11), "", 10),
    ],
)
def test_a_new_level_rolls_its_extra_hp(vocation, level, entries, dice, hp):
    game = Game(hit_dice="fixed").hero(vocation=vocation, level=level, hp=10, abilities="con 15")
    game.ann(sheets.edit, entries, dice=dice)
    assert game.pool() == [hp]
    assert len(game.told(VigourChanged)) == (hp not in (10, 20))


@pytest.mark.parametrize(("system", "hp"), [("fixed", None), ("advantage", 10)])
def test_a_new_level_rolls_nothing_without_plain_hp_in_play(system, hp):
    game = Game(hit_dice=system).hero(hp=hp)
    game.ann(sheets.edit, Entries(level=2))
    assert (game["Brona"].max_hp, game.table.vigour(game["Brona"]).thrown) == (hp, False)


def test_the_referee_sets_hp_and_may_raise_the_maximum():
    game = Game(hit_dice="fixed").hero(hp=10)
    game.ref(override, "Brona", pool="7")
    assert (game.pool(), game["Brona"].max_hp) == ([7], 10)
    game.ref(override, "Brona", pool="14")
    assert (game.pool(), game["Brona"].max_hp) == ([14], 14)
    with refused("one number"):
        game.ref(override, "Brona", pool="3 2")


def test_switching_systems_and_back_loses_nothing():
    game = Game(hit_dice="fixed").hero(hp=10)
    game.ref(damage, "Brona", "4")
    game.rules(hit_dice="carcosa")
    game.ref(fatigue, "Brona", "2")
    game.rules(hit_dice="fixed")
    assert game.pool() == [6]
    game.rules(hit_dice="carcosa")
    assert game["Brona"].fatigue == 2
