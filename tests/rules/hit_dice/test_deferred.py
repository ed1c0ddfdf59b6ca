"""Deferred hit dice, thrown only to cover a blow."""

import pytest

from rules.actions import fights
from rules.actions.attacking import roll_hit_dice
from rules.actions.overrides import override
from rules.actions.rulings import damage, fatigue, heal
from tests.rules.table import refused, thrown


def left(game):
    return game.table.vigour(game["Brona"]).unthrown


@pytest.mark.parametrize(
    ("hd", "con", "blow", "dice", "remaining"),
    [
        ("3", 10, 4, "4", 2),
        ("3", 10, 1, "6", 2),
        ("3", 10, 5, "4 1", 1),
        ("3", 10, 6, "2 2 2", 0),
        ("3+1", 15, 4, "2", 2),
        ("3+1", 15, 6, "2 1 1", 0),
        ("3-2", 6, 1, "1", 2),
        ("3-2", 6, 2, "4 1", 1),
    ],
)
def test_dice_are_spent_until_they_cover_the_blow(hd, con, blow, dice, remaining):
    game = thrown("", "deferred", sheet={"hd": hd, "abilities": f"con {con}"})
    assert (game.pool(), left(game)) == ([], 3)
    game.ref(damage, "Brona", str(blow), dice=dice)
    assert (left(game), game["Brona"].fatigue, game["Brona"].status) == (remaining, 3 - remaining, "up")
    assert set(game.rolled) == {"1d6 hit dice"}


def test_the_bonus_goes_to_the_first_die_of_each_fight():
    game = thrown("", "deferred", sheet={"hd": "5+2"})
    game.ref(damage, "Brona", "3", dice="1")
    game.ref(damage, "Brona", "3", dice="1 2")
    game.ref(fights.end)
    game.ann(roll_hit_dice)
    game.ref(damage, "Brona", "3", dice="1")
    assert left(game) == 1


def test_a_character_falls_only_when_a_blow_is_not_covered():
    game = thrown("", "deferred")
    game.ref(damage, "Brona", "4", dice="1 1 1 5")
    assert (game["Brona"].status, game.rolled[-1]) == ("dying", "1d6 wound dice")


def test_fatigue_takes_dice_away_and_healing_gives_one_for_each_six():
    game = thrown("", "deferred")
    game.ref(fatigue, "Brona", "4")
    assert left(game) == 0
    game.ref(heal, "Brona", "7")
    assert left(game) == 1


def test_there_are_no_faces_to_set():
    with refused("/ref fatigue"):
        thrown("", "deferred").ref(override, "Brona", pool="3 2")
