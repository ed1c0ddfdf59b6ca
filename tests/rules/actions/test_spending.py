"""Spending a hit die as a resource."""

import pytest

from rules.actions.acts import spend_die
from rules.actions.rulings import heal
from rules.events.harm import DieSpent
from tests.rules.table import Game, refused, thrown


@pytest.mark.parametrize(
    ("how", "face", "dice", "pool"),
    [
        ("remove", None, "", [5, 4]),
        ("remove", 5, "", [4, 2]),
        ("under", 4, "3", [5, 2]),
        ("under", 4, "4", [5, 4, 2]),
        ("under", 4, "5", [5, 4, 2]),
        ("over", 4, "5", [5, 2]),
        ("over", 4, "4", [5, 4, 2]),
        ("over", 4, "3", [5, 4, 2]),
        ("reroll", None, "6", [6, 5, 4]),
        ("reroll", 5, "1", [4, 2, 1]),
    ],
)
def test_a_lost_die_is_fatigue(how, face, dice, pool):
    game = thrown("5 4 2")
    game.ref(spend_die, how, face, "Brona", dice=dice)
    assert (game.pool(), game["Brona"].fatigue, game.the(DieSpent).lost) == (pool, 3 - len(pool), len(pool) == 2)


@pytest.mark.parametrize(("face", "sides"), [(9, 12), (1, 6)])
def test_a_die_is_rerolled_at_its_own_size_and_heals_no_higher(face, sides):
    game = thrown("20 9", "carcosa", sheet={"hd": "1+1"})
    game.ref(spend_die, "reroll", face, "Brona", dice="3")
    assert game.rolled == [f"1d{sides} spent die"]
    game.ref(heal, "Brona", "20")
    assert sorted(game.pool()) == sorted([3, 10 - face])


@pytest.mark.parametrize(
    ("game", "spending", "why"),
    [
        (lambda: thrown("5 4 2"), ("reroll",), "Only a referee"),
        (lambda: thrown("5 4 2"), ("remove", 3), "Choose from 5, 4, 2"),
        (lambda: thrown("5", sheet={"hd": "1"}), ("remove",), "last die"),
        (lambda: thrown("", "deferred"), ("remove",), "thrown dice"),
        (lambda: thrown("1 1 1", "fixed"), ("remove",), "thrown dice"),
        (lambda: Game().hero(), ("remove",), "/rollhd first"),
    ],
)
def test_refusals(game, spending, why):
    with refused(why):
        game().ann(spend_die, *spending)
