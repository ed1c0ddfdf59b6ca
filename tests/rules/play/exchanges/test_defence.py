"""Monologic defences, counters and charges, and getting free."""

import pytest

from rules.actions import acts, fights, monsters
from rules.actions.attacking import attack
from rules.actions.casting import cast
from rules.actions.defending import defend
from rules.actions.overrides import override
from rules.actions.rounds import next_round
from rules.actions.rulings import condition, damage, kill
from rules.events.combat import Exchanged
from tests.rules.table import refused, skirmish

ARCHER = "Orc HD 2 HP 90 short bow"


@pytest.mark.parametrize(("dice", "hp"), [("10", 30), ("19", 30), ("9 5", 27), ("2 6", 26)])
def test_a_defence_is_free_deals_nothing_and_engages(dice, hp):
    game = skirmish("axe, chain")
    game.ref(next_round, dice="10")
    game.ann(defend, "Orc", dice=dice)
    assert (game.hp(), game.hp("Orc"), game.engaged()) == (hp, 90, ["Orc"])
    assert (game["Brona"].stance.acted, game["Orc"].acted) == (False, True)
    assert (game.the(Exchanged).weapon, game.the(Exchanged).overkill) == (None, False)


@pytest.mark.parametrize(("rats", "added"), [(1, 1), (3, 3), (4, 4), (9, 4)])
def test_a_gang_adds_to_the_strongest_ones_tn_and_its_one_damage_roll(rats, added):
    game = skirmish("leather", f"{rats} Rat HD 1 HP 1\nOrc HD 2 HP 90")
    game.ann(defend, "Rat, Orc", dice=f"{9 + added} 3")
    assert (game.contest.target, game.hp(), len(game.engaged())) == (12 + added, 28 - added, rats + 1)
    assert (game.the(Exchanged).foe.name, game.the(Exchanged).gang) == ("Orc", rats + 1)


def test_a_monster_shoots_while_it_is_an_unengaged_shooter():
    game = skirmish(foes=f"{ARCHER}\nRat HD 1 HP 1")

    def mode(against, **options):
        game.ann(defend, against, **options, dice="19")
        return game.the(Exchanged).mode, game.engaged()

    assert mode("Orc") == ("missile", [])
    assert mode("Orc", mode="reach") == ("reach", [])
    assert mode("Orc, Rat") == ("melee", ["Orc", "Rat"])
    assert mode("Orc") == ("melee", ["Orc", "Rat"])


def test_a_counter_spends_the_action_takes_its_weapons_modifiers_and_deals_damage():
    game = skirmish("club, mace +1", "Orc HD 2 HP 90 armor 1")
    game.ref(next_round, dice="10")
    game.ann(defend, "Orc", counter=True, weapon="mace", dice="12 3 2")
    assert (game.modifiers, game.hp("Orc")) == ({"combat": 2, "magic": 1, "against armour": 2}, 85)
    assert game.item("mace").equipped
    with refused("already acted"):
        game.ann(defend, "Orc", counter=True)


@pytest.mark.parametrize(
    ("carrying", "mode", "weapon"),
    [
        ("sling, axe", "melee", "axe"),
        ("sling", "melee", "bare hands"),
        ("axe, sling", "missile", "sling"),
        ("axe, spear", "reach", "spear"),
        ("axe, sling", "reach", "sling"),
    ],
)
def test_a_counter_finds_a_weapon_that_reaches(carrying, mode, weapon):
    game = skirmish(carrying)
    game.ann(defend, "Orc", counter=True, mode=mode, dice="14 3")
    assert (game.the(Exchanged).weapon, game.hp("Orc")) == (weapon, 87)


def test_a_foe_already_engaged_can_be_reached_whatever_its_weapon():
    game = skirmish("axe")
    game.ann(defend, "Orc", dice="10")
    game.ann(defend, "Orc", counter=True, mode="reach", dice="10 3")
    assert game.hp("Orc") == 87


def test_a_counter_with_a_crossbow_empties_it():
    game = skirmish("crossbow", ARCHER)
    game.ann(defend, "Orc", counter=True, dice="10 3")
    with refused("isn't loaded"):
        game.ann(defend, "Orc", counter=True)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"counter": True, "mode": "missile", "weapon": "spear"}, "charge:true to close"),
        ({"counter": True, "mode": "reach", "weapon": "axe"}, "can reach Orc"),
        ({"counter": True, "weapon": "sling"}, "can reach Orc"),
        ({"counter": True, "charge": True}, "Choose one"),
        ({"weapon": "axe"}, "for a counter"),
        ({"charge": True}, "isn't a missile"),
        ({"bonus": -101}, "-100 to 100"),
        ({"against": None}, "No attack is waiting"),
    ],
)
def test_defences_that_are_refused(options, why):
    with refused(why):
        skirmish("axe, spear, sling").ann(defend, **{"against": "Orc", **options})


@pytest.mark.parametrize(("dice", "hp"), [("19", 30), ("8 2", 27)])
def test_a_charge_spends_the_action_deals_nothing_and_engages_win_or_lose(dice, hp):
    game = skirmish("axe, shield", f"2 {ARCHER}")
    game.ref(next_round, dice="10")
    game.ann(defend, "Orc", charge=True, dice=dice)
    assert (game.hp(), game.hp("Orc 1"), game.engaged(), game["Brona"].stance.acted) == (
        hp,
        90,
        ["Orc 1", "Orc 2"],
        True,
    )


def test_an_untracked_foe_that_is_charged_is_a_shooter_and_the_engaged_cannot_charge():
    game = skirmish("axe, shield")
    game.ann(defend, threat=2, charge=True, dice="8")
    assert (game.the(Exchanged).move, game.the(Exchanged).success, game.contest.secret) == ("charge", True, False)
    game.ann(defend, "Orc", dice="10")
    with refused("is engaged"):
        game.ann(defend, threat=2, charge=True)


def test_only_standing_foes_attack():
    game = skirmish(foes="4 Orc HD 2 HP 9")
    game.ref(condition, "Orc 1", "helpless")
    game.ref(condition, "Orc 2", "ally")
    game.ann(defend, "Orc", dice="11")
    assert game.engaged() == ["Orc 3", "Orc 4"]
    with refused("isn't standing"):
        game.ann(defend, "Orc 1")


def grappled(mode="reach"):
    game = skirmish("sling")
    game.ann(defend, "Orc", mode=mode, effect="grapple", dice="9")
    assert (game["Brona"].stance.grappled, game.hp()) == (True, 30)
    return game


@pytest.mark.parametrize(
    ("action", "options"),
    [
        (attack, {}),
        (cast, {"spell": "light"}),
        (defend, {"threat": 1, "charge": True}),
        (acts.disengage, {}),
        (acts.hide, {}),
    ],
)
def test_the_grappled_cannot_shoot_cast_charge_disengage_or_hide(action, options):
    with refused("grappled"):
        grappled().ann(action, **options)


@pytest.mark.parametrize(
    "going",
    [
        (kill, "Orc"),
        (monsters.remove, "Orc"),
        (damage, "Orc", "90"),
        (fights.leave, "Orc"),
        (condition, "Orc", "helpless"),
        (condition, "Orc", "ally"),
    ],
)
def test_a_grapple_and_an_engagement_end_when_the_foe_stops_fighting(going):
    game = grappled("melee")
    game.ref(*going)
    assert (game["Brona"].stance.grappled, game.engaged()) == (False, [])
    game.ann(attack, threat=2, dice="10 1")
    assert game.the(Exchanged).weapon == "sling"


def test_standing_takes_no_roll_with_no_foe_engaged():
    game = grappled()
    game.ann(acts.stand)
    assert not game["Brona"].stance.grappled
    with refused("neither prone nor grappled"):
        game.ann(acts.stand)


@pytest.mark.parametrize(("dice", "prone", "hp"), [("12", False, 30), ("11 4", True, 26)])
def test_standing_is_a_roll_with_no_bonus(dice, prone, hp):
    game = skirmish()
    game.ann(defend, "Orc", effect="trip", dice="9")
    game.ann(acts.stand, dice=dice)
    assert (game["Brona"].stance.prone, game.hp(), game.engaged()) == (prone, hp, ["Orc"])


@pytest.mark.parametrize(
    ("spent", "dice", "hp", "free"),
    [
        ("Imp", "13", 30, True),
        ("Imp", "12 1 1", 28, False),
        ("Troll", "12 5", 25, False),
        ("Troll, Rat", "12", 30, False),
    ],
)
def test_disengaging_is_against_the_strongest_and_the_strongest_that_can_answers(spent, dice, hp, free):
    game = skirmish(foes="Rat HD 1 HP 1\nTroll HD 5 HP 9\nImp HD 9 HP 9", damage_tiers="on")
    game.ref(override, "Brona", engaged="Rat, Troll")
    game.ref(next_round, dice="10")
    game.ref(override, spent, acted=True)
    game.ann(acts.disengage, dice=dice)
    assert (game.hp(), not game.engaged(), game["Troll"].acted, game["Brona"].stance.acted) == (hp, free, True, True)


def test_the_hidden_cannot_be_attacked_until_they_act():
    game = skirmish()
    game.ann(acts.hide, dice="2")
    assert not game["Brona"].stance.hidden
    game.ann(acts.hide, dice="1")
    assert game.rolled == ["1d6 hide"]
    game.ref(next_round, dice="10")
    game.ann(acts.pass_turn)
    with refused("is hidden"):
        game.ann(defend, "Orc")
    game.ref(next_round, dice="10")
    game.ann(acts.aim, "Orc")
    game.ann(defend, "Orc", dice="10")
    with refused("while engaged"):
        game.ann(acts.hide)


@pytest.mark.parametrize(("setting", "rolls"), [("one", 1), ("per-hd", 2)])
def test_a_defence_past_the_rounds_rolls_fails_and_an_attack_is_refused(setting, rolls):
    game = skirmish(defences=setting)
    for _ in range(3):
        game.ann(defend, "Orc", dice="10")
    game.ref(next_round, dice="10")
    for _ in range(rolls):
        game.ann(defend, "Orc", dice="10")
    game.ann(defend, "Orc", dice="4")
    assert (game.hp(), game.the(Exchanged).trial) == (26, None)
    for action in [(attack,), (defend, "Orc", None, True), (acts.disengage,)]:
        with refused("no combat roll left"):
            game.ann(*action)
    game.ref(defend, "Orc", counter=True, character="Brona", dice="10 1")
    game.ref(next_round, dice="10")
    game.ann(attack, dice="10 1")
    assert game["Brona"].stance.rolls == 1


def test_defences_are_unlimited_by_default():
    game = skirmish()
    game.ref(next_round, dice="10")
    for _ in range(5):
        game.ann(defend, "Orc", dice="10")
    assert (game.hp(), game.remarks) == (30, ["second action"])
