"""Prepared encounters, and the monsters that wander."""

from collections import Counter

import pytest

from rules.actions import encounters, fights, monsters, rulings
from rules.actions.clock import pass_time, rest
from rules.actions.encounters import let_pass, meet, remove, save, set_wandering
from rules.actions.overrides import override
from rules.actions.using import use
from rules.campaign import Light, Prepared
from rules.consistency import first_problem
from rules.events.delving import (
    EncounterChanged,
    LightBurned,
    WanderersChosen,
    WanderersPassed,
    WanderersWaiting,
    WanderingChanged,
    WanderingChecked,
)
from rules.monsters.stat_block import StatBlock, StatLine
from tests.rules.table import Game, refused

RATS = "2 Cellar Rat HD 1 HP 2"


def prepared(*called, **settings):
    game = Game(**settings).hero(gear="torch")
    for name in called:
        game.ref(save, name, RATS)
    return game


def wandering(among="Nest", *arguments, **settings):
    game = prepared("Nest", **settings)
    game.ref(set_wandering, among, *arguments)
    return game


def groups(game):
    return Counter(monster.group for monster in game.fight.monsters)


def test_counts_and_then_hp_are_rolled_when_it_is_used():
    game = Game()
    game.ref(save, "Guard room", "1d4 Imp HD 1; 1d2 Hound HD 2")
    assert game.the(EncounterChanged).for_referees
    game.ref(fights.start, "guard ROOM", dice="2 1  3 4  5 6")
    assert [(one.name, one.hp) for one in game.fight.monsters] == [("Imp 1", 3), ("Imp 2", 4), ("Hound", 11)]


@pytest.mark.parametrize(
    ("called", "typed", "dice", "expected"),
    [
        (["Goblin"], "goblin", "", {"Cellar Rat": 2}),
        (["Goblin"], "1 goblin", "3", {"Goblin": 1}),
        (["Goblin den"], "goblin", "3", {"Goblin": 1}),
        (["Zog's lair"], "zog", "", {"Cellar Rat": 2}),
        (["Nest"], "nest, nest, goblin", "3", {"Cellar Rat": 4, "Goblin": 1}),
        (["Nest"], "Nest; Imp HD 1, HP 3; ; Nest", "", {"Cellar Rat": 4, "Imp": 1}),
        (["Nest", "Den"], "Nest;" + " ;" * 99 + "Den", "", {"Cellar Rat": 4}),
        (["Cave, north, upper", "Cave"], "goblin, Cave, north, upper", "3", {"Goblin": 1, "Cellar Rat": 2}),
        (["Room 1; east"], "Room 1; east; goblin", "3", {"Goblin": 1, "Cellar Rat": 2}),
        (["Rat"], "rat, giant", "2", {"Giant Rat": 1}),
    ],
)
def test_a_name_works_wherever_monsters_do(called, typed, dice, expected):
    game = prepared(*called)
    game.ref(monsters.add, typed, dice=dice)
    assert groups(game) == expected


@pytest.mark.parametrize(
    ("typed", "why"),
    [("zog", "Or did you mean Zog east or Zog west?"), ("qqqq", "qqqq"), ("Imp HD 900", "HD")],
)
def test_what_is_no_encounter_is_refused_as_a_monster(typed, why):
    with refused(why):
        prepared("Zog east", "Zog west").ref(fights.start, typed)


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("60 orcs; 10d6 goblins", "100 monsters per fight"),
        ("1d2 Imp HD 1 HP 3, 4, 5", "HP"),
        ("3 Imp HD 1 HP 3, 4", "HP"),
    ],
)
def test_what_could_not_be_used_is_not_saved(lines, why):
    with refused(why):
        Game().ref(save, "Horde", lines)


def test_the_limit_is_200_and_one_may_still_be_replaced():
    game = prepared("0")
    game.state.prepared |= {str(n): Prepared(str(n), game.state.prepared["0"].lines) for n in range(200)}
    with refused("200 encounters"):
        game.ref(save, "More", RATS)
    game.ref(save, "7", "orc")
    assert game.the(EncounterChanged).replaces


@pytest.mark.parametrize(
    "action", [(save, "Den", RATS), (remove, "Nest"), (set_wandering, "Nest"), (meet,), (let_pass,)]
)
def test_all_of_it_is_for_referees(action):
    with refused("Only a referee"):
        wandering().ann(*action)


def test_a_list_has_encounters_and_monsters_with_commas_in_their_names():
    game = prepared("Cave, north, upper", "Zog's lair")
    game.ref(set_wandering, "2d4 goblins, cave, north, upper, rat, giant, zog; Imp HD 1, HP 3")
    entries = ("2d4 goblins", "Cave, north, upper", "rat, giant", "Zog's lair", "Imp HD 1, HP 3")
    assert game.the(WanderingChanged) == WanderingChanged(entries, 1, 2)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({}, "Say what wanders"),
        ({"among": "orc", "chance": 7}, "from 0 to 6"),
        ({"among": "orc", "every": 0}, "from 1 to"),
        ({"among": "orc; " * 101}, "100 kinds"),
    ],
)
def test_refusals_of_wandering(options, why):
    with refused(why):
        Game().ref(set_wandering, **options)


def test_every_second_turn_brings_a_d6_however_time_is_passed():
    game = wandering()
    game.ref(pass_time, turns=1)
    game.ref(pass_time, turns=2, dice="2")
    game.ref(pass_time, days=3)
    game.ref(rest)
    game.ref(pass_time, turns=1, hours=1, days=1, dice="3 4 5 6")
    assert (game.state.campaign.clock, game.the(WanderingChecked).met) == (100 + 5 * 1440, False)


def test_a_die_picks_one_and_time_stops_there():
    game = wandering("orc, Nest, wolf", 2, 3)
    game.ref(pass_time, hours=4, dice="3 2 2")
    assert (game.rolled[-1], game.state.campaign.clock, game.events[0].minutes) == ("1d3 secret roll", 60, 60)
    assert (game.the(WanderersChosen).entry, game.the(WanderersChosen).for_referees) == ("Nest", True)
    game.ref(meet)
    assert (groups(game), encounters.coming(game.table)) == ({"Cellar Rat": 2}, None)


@pytest.mark.parametrize(("pressure", "fatigue"), [("hourly", 1), ("daily", 0)])
def test_only_the_time_that_passed_brings_pressure(pressure, fatigue):
    game = wandering(pressure=pressure)
    game.ref(pass_time, hours=3, days=2, dice="6 6 6 1")
    assert (game.state.campaign.clock, game["Brona"].fatigue) == (80, fatigue)


def test_the_dying_roll_first_and_all_else_of_that_turn_happens():
    game = wandering("Nest", 1, 6).hero("Tam")
    game.ann(use, "torch", character="Brona")
    game.ref(rulings.condition, "Brona", "blind", turns="6")
    game.ref(rulings.condition, "Brona", "silenced", turns="7")
    game.ref(override, "Tam", status="dying")
    game.ref(pass_time, hours=2, dice="2 3 4 5 2 6  1")
    assert (game["Tam"].status, game["Brona"].conditions, game.state.campaign.clock) == ("dead", ["silenced"], 60)
    assert (game.the(LightBurned).out, game.the(WanderingChecked).met) == (("torch",), True)


@pytest.mark.parametrize("action", [(let_pass,), (set_wandering, None, 0), (remove, "nest"), (fights.start, "NEST")])
def test_what_is_coming_is_held_until_the_referee_deals_with_it(action):
    game = wandering()
    game.ref(pass_time, turns=2, dice="1")
    game.ref(pass_time, turns=1)
    assert encounters.coming(game.table) == "Nest"
    game.ref(*action)
    with refused("Nothing is coming"):
        game.ref(meet)


@pytest.mark.parametrize(("action", "dice"), [((pass_time, 1), ""), ((pass_time, 2), "6"), ((rest,), "")])
def test_the_referee_is_reminded_of_what_is_coming_as_time_passes(action, dice):
    game = wandering()
    game.ref(pass_time, turns=2, dice="1")
    assert not game.told(WanderersWaiting)
    game.ref(*action, dice=dice)
    assert game.the(WanderersWaiting).entry == encounters.coming(game.table) == "Nest"


def test_the_earlier_pass_by_when_others_come():
    game = wandering("orc, wolf")
    game.ref(pass_time, turns=2, dice="1 1")
    game.ref(pass_time, turns=2, dice="1 2")
    assert game.story == ["TimePassed", "WanderingChecked", "WanderersPassed", "WanderersChosen"]
    assert (game.the(WanderersPassed).entry, encounters.coming(game.table)) == ("orc", "wolf")


def test_a_new_list_starts_from_the_usual_chance_and_interval():
    game = wandering("Nest", 3, 6)
    game.ref(set_wandering, "troll")
    assert game.the(WanderingChanged) == WanderingChanged(("troll",), 1, 2)


def test_a_chance_of_0_stops_the_checks_and_keeps_the_list():
    game = wandering()
    game.ref(set_wandering, chance=0)
    game.ref(pass_time, hours=1)
    game.ref(set_wandering, chance=6)
    game.ref(pass_time, hours=1, dice="6")
    assert game.state.campaign.clock == 80


def test_a_removed_encounter_wanders_no_more():
    game = wandering()
    game.ref(remove, "nest")
    assert (game.the(EncounterChanged).wandered, game.state.prepared) == (True, {})
    game.ref(pass_time, hours=1)
    assert game.story == ["TimePassed"]


def test_a_stale_light_and_an_impossible_count_are_problems():
    game = Game()
    game.state.campaign.lights = [Light("torch", 0)]
    assert "after its time" in first_problem(game.state)
    game.state.prepared["den"] = Prepared("Den", (StatLine(StatBlock(name="Rat", hd="1"), count_dice="1d4-1"),))
    assert "under 1 Rat" in first_problem(game.state)
