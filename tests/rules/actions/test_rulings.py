"""A referee's damage, saves, conditions and last word."""

import pytest

from rules.actions import acts, fights
from rules.actions.attacking import attack
from rules.actions.casting import cast
from rules.actions.overrides import override
from rules.actions.rounds import next_round
from rules.actions.rulings import assign, condition, cure, damage, fatigue, heal, kill, revive, ruin, save
from rules.events.bookkeeping import SheetChanged
from rules.play.conditions import of_character
from tests.rules.table import BOB, Game, refused, skirmish, thrown

ORCS = "2 Orc HD 2 HP 9 armor 1"


@pytest.mark.parametrize(
    ("combat", "applies", "orc", "brona"),
    [("monologic", False, 4, 25), ("monologic", True, 5, 27), ("classic", True, 4, 25)],
)
def test_damage_is_rolled_once_and_armour_counts_only_if_asked(combat, applies, orc, brona):
    game = skirmish("chain", ORCS, combat=combat)
    game.ref(damage, "Orc, Brona", "1d6+1", applies, dice="4")
    assert [game.hp(name) for name in ("Orc 1", "Orc 2", "Brona")] == [orc, orc, brona]


def test_monsters_are_healed_up_to_their_hp_and_revived_with_one():
    game = skirmish(foes=ORCS)
    game.ref(damage, "Orc 1", "5")
    game.ref(heal, "Orc", "2")
    assert (game.hp("Orc 1"), game.hp("Orc 2")) == (6, 9)
    game.ref(damage, "Orc 1", "1000")
    game.ref(revive, "Orc")
    assert (game.hp("Orc 1"), game.hp("Orc 2")) == (1, 9)


@pytest.mark.parametrize(
    ("half", "dice", "hp"),
    [(True, "16 17 5", (4, 7)), (False, "16 17 5", (4, 9)), (False, "17 17", (9, 9)), (True, "17 17 5", (7, 7))],
)
def test_those_who_fail_a_save_take_the_damage_and_the_condition(half, dice, hp):
    game = skirmish(foes=ORCS)
    game.ref(save, "Orc", "1d6", half, "Burning", dice=dice)
    assert (game.hp("Orc 1"), game.hp("Orc 2")) == hp
    assert (game["Orc 1"].conditions, game["Orc 2"].conditions) == (["burning"] * (hp[0] == 4), [])


def test_characters_save_in_the_order_that_they_joined_and_the_slain_take_no_condition():
    game = skirmish(at_zero="death").friend()
    game.ref(fights.leave, "Brona")
    game.ann(acts.aim, "Orc")
    game.ref(save, "Brona, Wick", "30", condition="wet", dice="13 14")
    assert (game["Wick"].status, game["Wick"].conditions, game.hp()) == ("dead", [], 30)


def test_fatigue_is_added_or_removed_by_number_or_dice():
    game = Game().hero()
    tired = []
    for amount, dice in [("1d4", "3"), ("-1", ""), (" −5", "")]:
        game.ref(fatigue, "Brona", amount, dice=dice)
        tired.append(game["Brona"].fatigue)
    assert tired == [3, 2, 0]


@pytest.mark.parametrize("word", ["prone", "grappled", "hidden", "away", "Cursed"])
def test_a_condition_is_set_once_and_removed(word):
    game = skirmish()
    game.ref(condition, "Brona", word)
    game.ref(condition, "Brona", word)
    assert (of_character(game["Brona"]), game["Brona"].fight is None) == ([word.lower()], word == "away")
    game.ref(condition, "Brona", word.upper(), remove=True)
    assert of_character(game["Brona"]) == []


def test_aim_help_and_casting_can_be_removed_too():
    game = skirmish().friend()
    game.ann(acts.aim, "Orc")
    game.bob(acts.help_ally, "Brona")
    game.ref(fights.start, rounds=True)
    game.ann(cast, "light")
    for held in (["aiming", "helped", "casting"], ["helped", "casting"], ["casting"]):
        assert of_character(game["Brona"]) == held
        game.ref(condition, "Brona", held[0], remove=True)
    assert of_character(game["Brona"]) == []


def test_a_monster_stands_again_when_its_condition_is_removed():
    game = skirmish()
    game.ref(condition, "Orc", "helpless")
    game.ref(condition, "Orc", "helpless", remove=True)
    assert game["Orc"].standing


def test_ten_conditions_each_and_none_of_a_fights_outside_one():
    game = Game().hero()
    for number in range(10):
        game.ref(condition, "Brona", f"curse {number}")
    for word, why in [("wet", "10 conditions"), ("prone", "isn't in a fight")]:
        with refused(why):
            game.ref(condition, "Brona", word)


def test_assigning_hands_over_a_retainer_as_a_character():
    game = Game().hero().hero("Tam", employer="Brona")
    game.ref(assign, "Tam", BOB.seat)
    game.ref(assign, "Tam", BOB.seat)
    assert (game["Tam"].player, game["Tam"].employer) == (BOB.seat, None)


@pytest.mark.parametrize(
    ("action", "options", "why"),
    [
        ((damage, "Brona", "1001"), {}, "1 to 1,000"),
        ((heal, "Brona", "0"), {}, "1 to 1,000"),
        ((fatigue, "Brona", "101"), {}, "1 to 100"),
        ((fatigue, "Orc", "1"), {}, "is a monster"),
        ((save, "Brona"), {"half": True}, "Half of what"),
        ((revive, "Brona, Orc"), {}, "Nobody named is down"),
        ((condition, "Brona", "dead"), {}, "isn't a condition"),
        ((condition, "Brona, Orc", "wet"), {"remove": True}, "they have: none"),
        ((ruin, "Brona", "rope"), {}, "already ruined"),
        ((override, "Brona"), {}, "Say what to set"),
        ((override, "Brona"), {"item": "rope"}, "go together"),
        ((override, "Brona"), {"item": "rope", "notches": 7}, "0 to 6"),
        ((override, "Brona"), {"pool": "1001"}, "1,000"),
        ((override, "Brona"), {"pool": "3", "status": "dead"}, "Only someone who is up"),
        ((override, "Brona"), {"pool": "0", "status": "up"}, "Only someone who is up"),
        ((override, "Orc"), {"ahead": True}, "is a monster"),
    ],
)
def test_refusals(action, options, why):
    game = skirmish("rope")
    game.ref(ruin, "Brona", "rope")
    with refused(why):
        game.ref(*action, **options)


@pytest.mark.parametrize(
    ("typed", "pool", "status", "healed"),
    [("3, 6", [6, 3], "up", [6, 4, 2]), ("1 1 1 1", [1] * 4, "up", [5, 4, 2, 1]), ("none", [], "down", [5, 4, 2])],
)
def test_setting_a_pool_costs_no_fatigue_and_healing_still_knows_the_faces(typed, pool, status, healed):
    game = thrown("5 4 2")
    game.ref(override, "Brona", pool=typed)
    assert (game.pool(), game["Brona"].status, game["Brona"].fatigue) == (pool, status, 0)
    game.ref(heal, "Brona", "50")
    assert game.pool() == healed


def test_a_pool_is_set_only_in_a_fight_which_the_character_then_joins():
    game = Game().hero()
    with refused("only in a fight"):
        game.ref(override, "Brona", pool="3")
    game.ref(fights.start)
    game.ref(override, "Brona", pool="3")
    assert (game.pool(), game.fight.characters) == ([3], [1])


def test_setting_a_status_rolls_nothing():
    game = thrown("5 4 2")
    game.ref(override, "Brona", status="dying")
    game.ref(override, "Brona", pool="0")
    assert (game.pool(), game["Brona"].status) == ([], "dying")
    game.ref(override, "Brona", status="up")
    assert (game.pool(), game["Brona"].injuries) == ([1], [])
    game.ref(kill, "Brona")
    game.ref(override, "Brona", pool="2")
    assert (game.pool(), game["Brona"].status) == ([2], "up")


def test_giving_back_an_action_gives_back_its_combat_roll():
    game = skirmish(defences="one")
    game.ref(next_round, dice="10")
    game.ann(attack, dice="10 1")
    game.ref(override, "Brona", acted=False, ahead=False)
    assert [(change.what, change.after) for change in game.the(SheetChanged).changes] == [
        ("acted", "no"),
        ("ahead", "no"),
    ]
    game.ann(attack, dice="10 1")
    assert game.hp("Orc") == 88


def test_a_monsters_hp_and_engagements_are_set():
    game = skirmish().friend()
    game.ann(attack, dice="10 1")
    game.ref(override, "Orc", pool="95", engaged="Wick")
    assert (game.hp("Orc"), game["Orc"].max_hp, game.engaged(), game.engaged("Wick")) == (95, 95, [], ["Orc"])
    game.ref(override, "Orc", engaged="nobody")
    assert game.engaged("Wick") == []


def test_curing_the_uninjured_is_refused():
    with refused("Nobody named has an injury"):
        skirmish().ref(cure, "party", "all")


@pytest.mark.parametrize("word", ["Asleep", "held", "paralysed", "paralyzed"])
def test_the_usual_words_for_helpless_make_a_monster_so(word):
    game = skirmish()
    game.ref(condition, "Orc", word)
    assert game["Orc"].helpless and not game["Orc"].standing
