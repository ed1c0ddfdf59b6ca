"""Carcosa hit dice: sizes, static dice, and lost dice that stay out."""

import pytest

from rules.actions import fights
from rules.actions.acts import spend_die
from rules.actions.attacking import roll_hit_dice
from rules.actions.clock import rest
from rules.actions.rulings import damage, fatigue, heal
from tests.rules.table import thrown


def dice_of(game):
    vigour = game.table.vigour(game["Brona"])
    return list(vigour.faces), list(vigour.static)


@pytest.mark.parametrize(
    ("d20", "sides"), [(1, 4), (4, 4), (5, 6), (8, 6), (9, 8), (12, 8), (13, 10), (16, 10), (17, 12), (20, 12)]
)
def test_a_d20_picks_the_size(d20, sides):
    game = thrown(f"{d20} {sides} 1 2", "carcosa")
    assert game.rolled == ["1d20 die size", f"3d{sides} hit dice"]
    assert (game.pool(), game.table.vigour(game["Brona"]).sides) == ([sides, 2, 1], sides)


@pytest.mark.parametrize(
    ("hd", "con", "scale", "dice", "rolled", "static"),
    [
        ("5+1", 15, "whitebox", "1 2 3 4 5", [5, 4, 3, 2, 1], [6]),
        ("2+1", 10, "whitebox", "3 4", [4, 3], [1]),
        ("4+2", 18, "bx", "1 1 1 1", [1, 1, 1, 1], [6, 6, 2]),
        ("3", 5, "whitebox", "1 3 6", [5, 2, 1], []),
        ("3", 3, "bx", "3 4 6", [3, 1, 1], []),
        ("2-1", 10, "whitebox", "3 6", [5, 3], []),
        ("2-3", 10, "whitebox", "2 3", [2, 1], []),
        ("2-1", 15, "whitebox", "3 6", [5, 3], [2]),
        ("2+2", 6, "whitebox", "3 6", [5, 2], [2]),
    ],
)
def test_bonuses_are_static_dice_and_penalties_come_off_the_rolled(hd, con, scale, dice, rolled, static):
    game = thrown(dice, "carcosa-d6", sheet={"hd": hd, "abilities": f"con {con}"}, con_scale=scale)
    assert dice_of(game) == (rolled, static)
    assert game.rolled == [f"{len(rolled)}d6 hit dice"]


def again(game, dice):
    game.ref(fights.end)
    game.ann(roll_hit_dice, dice=dice)
    return dice_of(game)


def test_on_a_tie_the_static_die_is_hit_and_it_stays_out():
    game = thrown("4 2", "carcosa-d6", sheet={"hd": "2+4"})
    game.ref(damage, "Brona", "4")
    assert dice_of(game) == ([4, 2], [])
    assert again(game, "1 1") == ([1, 1], [])


def test_the_very_static_die_that_was_lost_stays_out():
    game = thrown("1 1", "carcosa-d6", sheet={"hd": "2+8"})
    game.ref(damage, "Brona", "6")
    assert again(game, "1 1") == ([1, 1], [2])


def test_rest_brings_back_rolled_dice_and_then_static_ones():
    game = thrown("5 1", "carcosa-d6", sheet={"hd": "2+4"})
    game.ref(damage, "Brona", "9")
    assert again(game, "3") == ([3], [])
    for expected in ([], [4]):
        game.ref(fights.end)
        game.ref(rest)
        game.ann(roll_hit_dice, dice="3 3")
        assert dice_of(game) == ([3, 3], expected)


def test_a_healed_static_die_is_back_for_good():
    game = thrown("2 1", "carcosa-d6", sheet={"hd": "2+4"})
    game.ref(fatigue, "Brona", "1")
    game.ref(damage, "Brona", "4")
    game.ref(heal, "Brona", "1")
    assert again(game, "3") == ([3], [4])


def test_fatigue_withholds_rolled_dice_but_one_is_always_thrown():
    game = thrown("1 1 1", "carcosa-d6", sheet={"hd": "3+1"})
    game.ref(fatigue, "Brona", "1")
    assert again(game, "2 2") == ([2, 2], [1])
    game.ref(fatigue, "Brona", "9")
    assert again(game, "2") == ([2], [1])


def test_a_static_die_that_was_rerolled_is_still_the_one_lost():
    game = thrown("5 1 1", "carcosa", sheet={"hd": "2+6"})
    game.ref(spend_die, "reroll", 6, "Brona", dice="3")
    game.ref(damage, "Brona", "3")
    assert again(game, "5 2 2") == ([2, 2], [])


def test_exactly_zero_takes_one_wound_die():
    game = thrown("1 1 1", "carcosa-d6")
    game.ref(damage, "Brona", "3", dice="4")
    assert game["Brona"].status == "dying"
