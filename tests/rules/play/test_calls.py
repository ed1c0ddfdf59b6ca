"""Who is awaited, and what becomes of those who don't answer."""

import pytest

from rules.actions import acts, fights, sheets
from rules.actions.attacking import attack, roll_hit_dice
from rules.actions.casting import cast
from rules.actions.monster_attacks import monster_attack
from rules.actions.rounds import end_round, monsters_act, next_round, resolve
from rules.actions.rulings import condition, kill
from rules.play.calls import awaited, monsters_done
from tests.rules.table import refused, skirmish


def names(game):
    return tuple([hero.name for hero in some] for some in awaited(game.table, game.fight))


def opened(foes="2 Orc HD 2 HP 90", **options):
    """Brona is ahead, and Wick behind."""
    game = skirmish(foes=foes, **options).friend()
    game.ref(next_round, dice="20 1")
    return game


def test_those_ahead_are_called_first_and_the_rest_after_the_monsters():
    game = opened()
    assert (names(game), monsters_done(game.table, game.fight)) == (([], ["Brona"]), False)
    game.ann(acts.pass_turn)
    game.ref(monsters_act, "Orc 1")
    assert names(game) == (["Brona"], [])
    game.ref(monsters_act, "Orc 2")
    assert (names(game), monsters_done(game.table, game.fight)) == ((["Brona", "Wick"], ["Wick"]), True)


def test_the_monsters_stay_done_for_the_round_though_more_could_act():
    game = opened("11 Orc HD 2 HP 90")
    game.ref(monsters_act)
    game.ref(kill, "Orc 1")
    assert monsters_done(game.table, game.fight)
    game.ref(end_round, dice="20 20")
    assert (names(game), monsters_done(game.table, game.fight)) == (([], []), False)
    game.ref(next_round, dice="1 1")
    assert not monsters_done(game.table, game.fight)


def test_a_monster_that_has_answered_an_attack_is_done():
    game = opened("Orc HD 2 HP 90")
    game.ann(attack, dice="10 1")
    assert names(game) == ([], ["Wick"])


def test_free_form_only_defences_are_awaited():
    game = skirmish()
    game.ref(monsters_act)
    assert (names(game), monsters_done(game.table, game.fight)) == ((["Brona"], []), False)


@pytest.mark.parametrize(
    ("who", "word", "acting"),
    [("Brona", "held", []), ("Orc", "fled", []), ("Orc", "surrendered", []), ("Orc", "asleep", ["Brona", "Wick"])],
)
def test_nobody_is_awaited_who_has_nothing_to_do(who, word, acting):
    game = opened()
    game.ref(condition, who, word)
    assert names(game) == ([], acting)


@pytest.mark.parametrize(
    ("gear", "rank", "called"),
    [("club", None, False), ("club", "front", True), ("spear", None, True), ("sling", None, True)],
)
def test_a_retainer_at_the_back_is_awaited_only_with_reach_or_a_missile(gear, rank, called):
    game = skirmish().hero("Tam", level=0, hp=9, gear=gear, rank=rank, employer="Brona")
    game.ann(roll_hit_dice, character="Tam")
    game.ref(next_round, dice="20")
    assert ("Tam" in names(game)[1]) == called


def test_nobody_under_orders_to_fight_is_awaited():
    game = opened()
    game.bob(sheets.set_orders, "fight")
    game.ref(condition, "Orc", "asleep")
    assert names(game) == ([], ["Brona"])


def test_rolling_for_the_rest_passes_only_those_called_on():
    game = opened()
    game.ref(condition, "Brona", "hidden")
    game.ref(resolve)
    assert (game.remarks, game["Brona"].stance.hidden, game["Wick"].stance.acted) == (["pass"], True, False)
    with refused("nobody is yet to act"):
        game.ref(resolve)


def test_rolling_for_the_rest_defends_first_and_the_fallen_dont_pass():
    game = opened(sheet={"hp": 3})
    game.ref(monsters_act)
    game.ref(resolve, dice="9 6 1  10")
    assert game.exchanges == ["Brona defence Orc 1", "Wick defence Orc 2"]
    assert (game["Brona"].status, game.remarks, names(game)) == ("down", ["pass"], ([], []))


@pytest.mark.parametrize(("ending", "more"), [(end_round, ""), (next_round, "10 10"), (fights.end, "")])
def test_unanswered_attacks_are_rolled_oldest_first(ending, more):
    game = opened("3 Orc HD 2 HP 90")
    for number, target in enumerate(("Wick", "Brona", "Brona"), 1):
        game.ref(monster_attack, f"Orc {number}", target)
    game.ref(kill, "Orc 3")
    game.ref(ending, dice=f"9 4  9 2  {more}")
    assert (game.exchanges, game.hp("Wick"), game.hp()) == (["Wick defence Orc 1", "Brona defence Orc 2"], 26, 28)


def test_a_free_form_attack_is_rolled_before_the_first_initiative():
    game = skirmish()
    game.ref(monster_attack, "Orc", "Brona")
    game.ref(next_round, dice="9 4  10")
    assert (game.hp(), game["Brona"].stance.ahead, game["Orc"].acted) == (26, True, False)


def test_an_unanswered_attack_can_spoil_a_spell():
    game = skirmish()
    game.ref(fights.start, rounds=True)
    game.ann(cast, "sleep", "Orc")
    game.ref(next_round, dice="10")
    game.ref(monsters_act)
    game.ref(end_round, dice="9 4")
    assert game.events[-1].stage == "spoiled"


def test_someone_who_falls_as_the_fight_ends_wakes_with_the_rest():
    game = skirmish(sheet={"hp": 3})
    game.ref(monsters_act)
    game.ref(fights.end, dice="9 6 1  4 1 1")
    assert game.story == ["Exchanged", "Hurt", "Fell", "FightEnded", "Woke", "Injured"]
