"""Classic combat, and damage tiers."""

import pytest

from rules.actions import acts, monsters
from rules.actions.attacking import attack
from rules.actions.defending import defend
from rules.actions.monster_attacks import monster_attack
from rules.actions.rounds import next_round
from rules.actions.rulings import condition
from rules.characters.wielding import PLAIN_DIE
from rules.events.combat import Exchanged
from rules.events.harm import MonsterHurt
from rules.play.exchanges.modifiers import guard_of
from tests.rules.table import refused, skirmish

ORC = "Orc HD 2 HP 90 AC 15"


def classic(carrying=None, foes=ORC, **options):
    """Brona has AP 1, and the Orc AP 2."""
    return skirmish(carrying, foes, combat="classic", **options)


@pytest.mark.parametrize(
    ("bonus", "dice", "dealt"), [(0, "14 3", 3), (0, "13", 0), (9, "19 3", 3), (-9, "20 3", 3), (20, "1", 0)]
)
def test_ap_against_ac_with_no_armour_overkill_or_answer(bonus, dice, dealt):
    game = classic()
    game.ann(attack, bonus=bonus, dice=dice)
    assert (game.hp("Orc"), game.hp(), game.engaged(), game.contest.secret) == (90 - dealt, 30, ["Orc"], True)


@pytest.mark.parametrize(
    ("weapon", "style", "expected"),
    [
        ("axe", None, {"STR": 1}),
        ("dagger", None, {}),
        ("dagger", "throw", {"DEX": -1}),
        ("long bow", None, {"DEX": -1}),
    ],
)
def test_dex_is_for_missiles_and_str_for_heavy_weapons(weapon, style, expected):
    game = classic(weapon, sheet={"abilities": "str 18 dex 3"}, con_scale="bx")
    game.ann(attack, style=style, dice="2")
    assert game.modifiers == {"AP": 1} | expected


@pytest.mark.parametrize(
    ("carrying", "notches", "ac"),
    [
        (None, 0, 10),
        ("leather", 0, 13),
        ("chain", 0, 15),
        ("plate", 0, 17),
        ("plate, shield", 0, 18),
        ("leather +1, shield +2", 0, 17),
        ("staff, shield", 0, 11),
        ("plate, shield", 3, 16),
        ("plate, shield", 6, 10),
    ],
)
def test_a_defence_is_the_monsters_roll_against_the_characters_ac(carrying, notches, ac):
    game = classic(carrying, wear="notches")
    for item in game["Brona"].gear:
        item.notches = notches
    game.ann(defend, "Orc", dice=f"{ac - 3}")
    assert game.the(Exchanged).success
    game.ann(defend, "Orc", dice=f"{ac - 2} 4")
    assert (game.hp(), game.contest.target) == (26, ac)


@pytest.mark.parametrize(("hd", "power"), [("1/2", 0), ("1-1", 0), ("6+3", 6), ("15", 15), ("20", 15)])
def test_a_monsters_ap_is_its_threat_up_to_15(hd, power):
    game = classic(foes=f"Orc HD {hd} HP 9")
    game.ann(defend, "Orc", dice="1")
    assert (game.contest.modifiers, game.hp()) == ((("AP", power, True),), 30)


def test_each_attacker_rolls_with_no_gang_bonus_until_the_character_falls():
    game = classic(foes=f"4 {ORC}", sheet={"hp": 7})
    game.ann(defend, "Orc", dice="7  8 3  8 4 1")
    assert (len(game.told(Exchanged)), game["Brona"].status) == (3, "down")


@pytest.mark.parametrize("move", ["counter", "charge"])
def test_there_is_no_counter_or_charge(move):
    with refused(f"no {move}"):
        classic().ann(defend, "Orc", mode="missile", **{move: True})


def test_standing_and_disengaging_take_the_action_and_no_roll():
    game = classic(defences="one")
    game.ann(defend, "Orc", effect="trip", dice="8")
    game.ann(attack, dice="14")
    game.ann(acts.stand)
    game.ref(next_round, dice="1 1")
    game.ann(defend, "Orc", dice="2")
    game.ann(defend, "Orc", dice="2")
    game.ann(acts.disengage)
    assert (game.engaged(), game["Brona"].stance.prone, game["Brona"].stance.acted) == ([], False, True)


@pytest.mark.parametrize(("dice", "hp"), [("5 4", 86), ("6", 90)])
def test_a_riposte_follows_a_miss_on_five_or_less(dice, hp):
    game = classic("long sword", skill="mastered")
    game.ann(defend, "Orc", dice=dice)
    assert game.hp("Orc") == hp


def test_a_monster_killed_by_a_riposte_makes_no_second_attack():
    game = classic("long sword", "Orc HD 2 HP 1", skill="mastered")
    game.ref(monsters.edit, "Orc", attacks=2)
    game.ref(monster_attack, "Orc", "Brona", dice="5 1")
    assert (len(game.told(Exchanged)), game.hp("Orc")) == (1, 0)


def test_a_stun_costs_the_monster_its_next_attack():
    game = classic()
    game.ref(condition, "Orc", "stunned")
    game.ann(attack, dice="2")
    game.ref(monster_attack, "Orc", "Brona")
    assert game.remarks == ["stunned"]
    game.ref(monster_attack, "Orc", "Brona", dice="8 4")
    assert game.hp() == 26


@pytest.mark.parametrize(("dice", "hp"), [("2 12 4", 26), ("2 11", 30)])
def test_a_stray_shot_needs_the_friends_ac(dice, hp):
    game = classic("sling").friend(gear="leather")
    game.bob(defend, "Orc", dice="2")
    game.ann(attack, dice=dice)
    assert game.hp("Wick") == hp


@pytest.mark.parametrize(
    ("combat", "expected"), [("classic", {"AP": "+1", "AC": "15"}), ("monologic", {"combat": "+2", "armour": "1"})]
)
def test_each_system_has_its_own_numbers_for_a_sheet(combat, expected):
    game = skirmish("chain, shield", combat=combat, wear="simple")
    game.item("chain").notches = 3
    guard = guard_of(game.table, game["Brona"], PLAIN_DIE, None)
    assert game.table.systems.combat.sheet(game["Brona"], guard) == expected


@pytest.mark.parametrize(
    ("hd", "weapon", "dice", "dealt"),
    [
        ("3+3", None, "2", 2),
        ("4", None, "2 5", 5),
        ("7", None, "5 2", 5),
        ("8", None, "2 3 6", 6),
        ("4", "pole arm", "1 2 4", 4),
    ],
)
def test_characters_keep_the_best_of_their_tier(hd, weapon, dice, dealt):
    game = classic(weapon, sheet={"hd": hd})
    game.ann(attack, dice=f"14 {dice}")
    assert (game.hp("Orc"), game.the(MonsterHurt).bruise) == (90 - dealt, dealt <= 2)
    assert game.the(MonsterHurt).damage.kept == ("best" if " " in dice else "")


@pytest.mark.parametrize(
    ("hd", "dice", "taken"), [("4+3", "2", 2), ("5-1", "2 3", 5), ("9", "2 3", 5), ("10", "2 3 4", 9)]
)
def test_monsters_add_up_their_tier(hd, dice, taken):
    game = classic(foes=f"Orc HD {hd} HP 9")
    game.ann(defend, "Orc", dice=f"10 {dice}")
    assert game.hp() == 30 - taken


@pytest.mark.parametrize(
    ("combat", "tiers", "count"),
    [
        ("classic", "classic", 2),
        ("classic", "on", 2),
        ("classic", "off", 1),
        ("monologic", "classic", 1),
        ("monologic", "on", 2),
        ("monologic", "off", 1),
    ],
)
def test_the_damage_tiers_setting(combat, tiers, count):
    game = skirmish(foes="Troll HD 5 HP 9", combat=combat, damage_tiers=tiers)
    game.ann(defend, "Troll", dice="10" + " 1" * count)
    assert game.hp() == 30 - count


def test_split_dice_are_one_roll_and_one_d6_for_each_target():
    game = classic(foes="Troll HD 5 HP 9\nOrc HD 2 HP 9").friend()
    game.ref(monster_attack, "Troll", "Wick, Brona", split=True, dice="5 2  5 3")
    assert (game.hp(), game.hp("Wick")) == (28, 27)
    with refused("at most 2 targets"):
        game.ref(monster_attack, "Troll", "party, Orc", split=True)
    with refused("5 HD or more"):
        game.ref(monster_attack, "Orc", "party", split=True)


def test_dice_split_against_a_monster_are_one_d6_too():
    game = classic(foes="Troll HD 5 HP 9\nOrc HD 2 HP 9")
    game.ref(monster_attack, "Troll", "Orc", split=True, dice="5 2")
    assert game.hp("Orc") == 7
