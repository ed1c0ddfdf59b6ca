"""Time passing, rest and pressure."""

import pytest

from rules.actions import sheets
from rules.actions.attacking import roll_hit_dice
from rules.actions.clock import pass_time, rest
from rules.actions.overrides import override
from rules.actions.rulings import condition, fatigue, kill
from rules.events.bookkeeping import TimePassed
from tests.rules.table import ELSEWHERE, Game, refused


def test_time_that_merely_passes_rests_nobody():
    game = Game().hero()
    game.ref(fatigue, "Brona", "2")
    game.ref(pass_time, turns=1, hours=2, days=3)
    assert (game.events, game["Brona"].fatigue) == ([TimePassed(4450, 4450, rest=False)], 2)
    game.ref(rest)
    assert (game.the(TimePassed), game["Brona"].fatigue) == (TimePassed(1440, 5890, rest=True), 1)


@pytest.mark.parametrize(
    ("pressure", "expected"), [("off", [0, 0, 0, 0]), ("hourly", [0, 1, 3, 3]), ("daily", [0, 0, 0, 2])]
)
def test_pressure(pressure, expected):
    game = Game(pressure=pressure).hero()
    tired = []
    for time in ({"turns": 5}, {"turns": 1}, {"turns": 3, "hours": 2}, {"days": 2}):
        game.ref(pass_time, **time)
        tired.append(game["Brona"].fatigue)
    assert tired == expected


def test_rest_starts_the_hour_afresh():
    game = Game(pressure="hourly").hero()
    game.ref(pass_time, turns=5)
    game.ref(rest)
    game.ref(pass_time, turns=5)
    assert game["Brona"].fatigue == 0


def test_the_away_retired_dead_and_those_in_other_fights_get_no_rest_or_pressure():
    game = Game(pressure="daily").hero("Away").hero("Retired").hero("Dead").hero("Busy").hero()
    game.ann(roll_hit_dice, character="Busy", place=ELSEWHERE, dice="3")
    game.ref(fatigue, "party", "3")
    game.ref(condition, "Away", "away")
    game.ann(sheets.retire, "Retired")
    game.ref(kill, "Dead")
    game.ref(pass_time, days=3)
    game.ref(rest)
    assert [character.fatigue for character in game.state.characters.values()] == [3, 3, 3, 3, 5]


def test_someone_left_down_wakes_as_time_passes():
    game = Game().hero()
    game.ref(override, "Brona", status="down")
    game.ref(pass_time, turns=1)
    assert game["Brona"].status == "up"


@pytest.mark.parametrize(
    ("time", "why"),
    [({}, "Say how long"), ({"days": 1, "turns": -1}, "only moves forward"), ({"days": 3650, "turns": 1}, "10 years")],
)
def test_refusals(time, why):
    with refused(why):
        Game().ref(pass_time, **time)


def test_ten_years_may_pass():
    game = Game()
    game.ref(pass_time, days=3650)
    assert game.state.campaign.clock == 5_256_000
