"""Falling, dying and waking."""

import pytest

from rules.actions import fights
from rules.actions.attacking import attack
from rules.actions.clock import pass_time
from rules.actions.monster_attacks import monster_attack
from rules.actions.rolls import roll_injury, save
from rules.actions.rulings import condition, damage, heal, kill, revive
from rules.clock import DAY, WEEK
from rules.events.harm import Fell, Woke
from tests.rules.table import refused, skirmish, thrown

SCARS = "4 1 2"  # For 3 days, or 3 weeks.


def fallen(d6, carrying=None, **settings):
    game = skirmish(carrying, **settings)
    game.ref(damage, "Brona", "30", dice=d6)
    return game


def healing_at(game):
    return [injury.heals_at for injury in game["Brona"].injuries]


@pytest.mark.parametrize(
    ("d6", "bare", "helmeted", "notches"),
    [
        (1, "down", "down", 0),
        (2, "down", "down", 0),
        (3, "dying", "down", 6),
        *[(n, "dying", "dying", 0) for n in (4, 5, 6)],
    ],
)
def test_the_wound_table(d6, bare, helmeted, notches):
    assert fallen(str(d6))["Brona"].status == bare
    game = fallen(str(d6), "helmet")
    assert (game["Brona"].status, game.item("helmet").notches) == (helmeted, notches)
    assert (game.the(Fell).wounded, game.the(Fell).helmet) == (helmeted == "down", bool(notches))


@pytest.mark.parametrize(("wound_dice", "status"), [("1 2", "down"), ("4 1", "dying"), ("1 4", "dying")])
def test_the_highest_wound_die_is_read(wound_dice, status):
    game = thrown("1 1 1")
    game.ref(damage, "Brona", "5", dice=f"1 1 {wound_dice}")
    assert game["Brona"].status == status


def test_a_ruined_helmet_saves_nobody_twice():
    game = fallen("3", "helmet")
    game.ref(damage, "Brona", "1", dice="3")
    assert game["Brona"].status == "dying"


@pytest.mark.parametrize(("blow", "dice", "status"), [("3", "", "down"), ("4", "1", "dead")])
def test_with_death_at_zero_any_wound_die_kills(blow, dice, status):
    game = thrown("1 1 1", at_zero="death")
    game.ref(damage, "Brona", blow, dice=dice)
    assert game["Brona"].status == status


def test_the_down_wake_at_the_fights_end_with_a_short_injury():
    game = fallen("2")
    game.ref(fights.end, dice=SCARS)
    assert (game.story, healing_at(game)) == (["FightEnded", "Woke", "Injured"], [3 * DAY])
    assert not game["Brona"].wounded


def test_the_dying_roll_each_turn_and_an_injury_runs_from_their_waking():
    game = fallen("4")
    game.ref(fights.end)
    game.ref(pass_time, turns=4, dice="2 3 4 5")
    assert (game["Brona"].status, game.rolled) == ("dying", ["1d6 dying"] * 4)
    game.ref(pass_time, hours=5, dice=f"2 1 {SCARS}")
    assert (game["Brona"].status, healing_at(game), game.state.campaign.clock) == ("up", [60 + 3 * WEEK], 340)


def test_several_dying_roll_turn_by_turn_and_a_six_dies():
    game = fallen("4").friend()
    game.ref(damage, "Wick", "30", dice="6")
    game.ref(fights.end)
    game.ref(pass_time, days=1, dice=f"2 3  1 {SCARS} 5  6")
    assert (game["Brona"].status, game["Wick"].status) == ("up", "dead")


@pytest.mark.parametrize(("d6", "lasts"), [("1", 3 * DAY), ("6", 3 * WEEK)])
@pytest.mark.parametrize("action", [(heal, "Brona", "2"), (revive, "Brona")])
def test_healing_or_reviving_wakes_the_fallen_at_once(d6, lasts, action):
    game = fallen(d6)
    game.ref(*action, dice=SCARS)
    assert (game["Brona"].status, healing_at(game), game.the(Woke).revived) == ("up", [lasts], False)


def test_healing_that_comes_to_nothing_wakes_nobody():
    game = fallen("1")
    game.ref(heal, "Brona", "1d6-3", dice="2")
    assert game["Brona"].status == "down"


def test_only_reviving_raises_the_dead():
    game = fallen("", at_zero="death")
    with refused("Only /ref revive"):
        game.ref(heal, "Brona", "5")
    with refused("is dead"):
        game.ann(save)
    game.ref(fights.end)
    game.ref(revive, "Brona", dice=SCARS)
    assert (game.pool(), healing_at(game), game.the(Woke).revived) == ([1], [3 * WEEK], True)


@pytest.mark.parametrize(("d6", "status"), [("2", "dying"), ("3", "dead")])
def test_a_further_blow_that_deals_damage_kills_the_dying(d6, status):
    game = fallen("5", "chain")
    game.ref(monster_attack, "Orc", "Brona", dice=d6)
    assert game["Brona"].status == status


def test_a_further_blow_makes_the_down_roll_with_its_damage_as_the_deficit():
    game = thrown("1 1 1")
    game.ref(damage, "Brona", "3")
    game.ref(damage, "Brona", "5", dice="4 1  2 2")
    assert (game["Brona"].status, game["Brona"].wounded) == ("down", True)


def test_the_fallen_cannot_act():
    with refused("Brona is dying"):
        fallen("5").ann(attack)


def test_someone_away_neither_wakes_nor_rolls_but_can_be_healed():
    game = fallen("1").friend()
    game.ref(damage, "Wick", "30", dice="6")
    game.ref(fights.end, "Brona, Wick")
    game.ref(pass_time, days=1)
    assert (game["Brona"].status, game["Wick"].status) == ("down", "dying")
    game.ref(heal, "Wick", "1", dice=SCARS)
    game.ref(condition, "Brona", "away", remove=True, dice=SCARS)
    assert (game["Brona"].status, game["Wick"].status, game["Wick"].away) == ("up", "up", True)


def test_a_wound_die_can_be_rolled_by_hand_but_never_improves_anything():
    game = skirmish()
    game.ann(roll_injury, "wound", dice="2")
    assert (game["Brona"].status, game.pool()) == ("down", [])
    game.ann(roll_injury, "wound", dice="4")
    with refused("already dying"):
        game.ann(roll_injury, "wound")


def test_the_referee_kills_outright():
    game = fallen("1")
    game.ref(kill, "Brona, Orc")
    assert (game.story, game["Brona"].status, game["Brona"].wounded, game.hp("Orc")) == (["Died"] * 2, "dead", False, 0)
