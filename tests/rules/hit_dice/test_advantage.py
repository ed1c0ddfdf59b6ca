"""Advantage hit dice, and what all thrown pools share: blows, fatigue and healing."""

import pytest

from rules.actions import fights
from rules.actions.attacking import roll_hit_dice
from rules.actions.clock import rest
from rules.actions.rulings import damage, fatigue, heal, kill, revive
from rules.events.harm import Fell, Healed, Hurt, PoolThrown
from tests.rules.table import Game, thrown


@pytest.mark.parametrize(
    ("hd", "con", "tired", "dice", "pool", "kept"),
    [
        ("3", 10, 0, "5 2 4", [5, 4, 2], ""),
        ("2+1", 10, 0, "5 1 4", [5, 4], "best 2"),
        ("1-1", 10, 0, "5 2", [2], "worst 1"),
        ("2", 15, 0, "1 2 3", [3, 2], "best 2"),
        ("2", 6, 0, "1 2 3", [2, 1], "worst 2"),
        ("2+1", 15, 0, "1 2 3 4", [4, 3], "best 2"),
        ("2+1", 10, 1, "1 2", [2, 1], ""),
        ("3", 10, 1, "6 1 5 3", [5, 3, 1], "worst 3"),
        ("1", 10, 50, "6 " * 20 + "2", [2], "worst 1"),
        ("1+25", 10, 0, "1 " * 20 + "2", [2], "best 1"),
    ],
)
def test_the_throw(hd, con, tired, dice, pool, kept):
    game = Game().hero(hd=hd, abilities=f"con {con}")
    game["Brona"].fatigue = tired
    game.ann(roll_hit_dice, dice=dice)
    assert game.pool() == pool
    assert game.the(PoolThrown).kept == kept
    assert game.rolled == [f"{len(dice.split())}d6 hit dice"]


@pytest.mark.parametrize(
    ("blow", "pool", "tired", "bruise"),
    [
        (3, [4, 2, 2], 0, True),
        (4, [4, 2, 1], 0, False),
        (5, [4, 2], 1, False),
        (8, [2, 1], 1, False),
        (10, [1], 2, False),
    ],
)
def test_a_blow_comes_off_the_highest_die_then_the_next(blow, pool, tired, bruise):
    game = thrown("5 4 2")
    game.ref(damage, "Brona", str(blow))
    assert (game.pool(), game["Brona"].fatigue, game["Brona"].status) == (pool, tired, "up")
    hurt = game.the(Hurt)
    assert (hurt.before.pool, hurt.after.pool, hurt.bruise) == ([5, 4, 2], pool, bruise)


def test_the_highest_die_is_found_afresh_for_each_blow_and_a_reduced_one_leaves_no_trace():
    game = thrown("5 4 2")
    game.ref(damage, "Brona", "3")
    game.ref(damage, "Brona", "3")
    assert game.pool() == [2, 2, 1]
    game.ref(fights.end)
    assert (game.pool(), game["Brona"].fatigue) == ([], 0)


def test_exactly_zero_takes_no_wound_die():
    game = thrown("5 4 2")
    game.ref(damage, "Brona", "11")
    assert (game["Brona"].status, game["Brona"].fatigue, game.the(Fell).wounded) == ("down", 3, False)
    game.ref(fights.end)
    assert (game["Brona"].status, game["Brona"].injuries) == ("up", [])


@pytest.mark.parametrize(
    ("deficit", "negative_hd"), [(1, "1"), (4, "4"), (4, "3 1"), (7, "2 2 6"), (100, " ".join("1" * 20))]
)
def test_the_wound_dice_are_as_many_as_it_takes_to_reach_the_deficit(deficit, negative_hd):
    count = len(negative_hd.split())
    game = thrown("1 1 1")
    game.ref(damage, "Brona", str(3 + deficit), dice=negative_hd + " 2" * count)
    assert game.rolled == ["1d6 negative HD"] * count + [f"{count}d6 wound dice"]


@pytest.mark.parametrize(
    ("amount", "pool", "tired"),
    [(1, [2, 2], 1), (3, [4, 2], 1), (4, [4, 2, 1], 0), (8, [5, 4, 2], 0), (50, [5, 4, 2], 0)],
)
def test_healing_in_a_fight_refills_reduced_dice_then_brings_back_lost_ones(amount, pool, tired):
    game = thrown("5 4 2")
    game.ref(damage, "Brona", "8")
    game.ref(heal, "Brona", str(amount))
    assert (game.pool(), game["Brona"].fatigue) == (pool, tired)
    assert (game.the(Healed).before.pool, game.the(Healed).after.pool) == ([2, 1], pool)


def test_healing_in_a_fight_leaves_older_fatigue():
    game = thrown("5 4 2")
    game.ref(fatigue, "Brona", "2")
    game.ref(damage, "Brona", "5")
    game.ref(heal, "Brona", "1")
    game.ref(heal, "Brona", "20")
    assert game["Brona"].fatigue == 2


@pytest.mark.parametrize(("amount", "left"), [(1, 2), (6, 2), (7, 1), (13, 0), (40, 0)])
def test_healing_between_fights_removes_one_fatigue_for_each_six_or_part(amount, left):
    game = Game().hero()
    game.ref(fatigue, "Brona", "3")
    game.ref(heal, "Brona", str(amount))
    assert game["Brona"].fatigue == left


def test_a_night_removes_one_fatigue_and_fatigue_stops_at_100():
    game = Game().hero()
    game.ref(fatigue, "Brona", "100")
    game.ref(fatigue, "Brona", "5")
    game.ref(rest)
    assert game["Brona"].fatigue == 99
    game.ref(rest, 3)
    assert game["Brona"].fatigue == 96


def test_damage_outside_a_fight_throws_a_pool_and_keeps_only_the_fatigue():
    game = Game().hero(hd="2")
    game.ref(damage, "Brona", "1d6", dice="4 3 5")
    assert game.rolled == ["2d6 hit dice", "1d6 damage"]
    assert (game.pool(), game["Brona"].fatigue, game.state.fights) == ([], 1, {})


def test_a_fall_outside_a_fight_is_settled_at_once():
    game = Game().hero(hd="1")
    game.ref(damage, "Brona", "3", dice="2  6  1  4  3 3")
    assert game.story == ["PoolThrown", "Hurt", "Fell", "Woke", "Injured"]
    assert (game["Brona"].status, game["Brona"].fatigue) == ("up", 1)


def test_reviving_in_a_fight_heals_one_and_dice_lost_for_nothing_give_nothing_back():
    game = thrown("5 4 2")
    game.ref(fatigue, "Brona", "1")
    game.ref(kill, "Brona")
    assert (game.pool(), game["Brona"].fatigue) == ([], 1)
    game.ref(revive, "Brona", dice="4 1 1")
    assert (game.pool(), game["Brona"].fatigue) == ([1], 1)
