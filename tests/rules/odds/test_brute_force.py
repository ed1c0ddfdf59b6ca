"""The odds against the real commands, played once for every way that their dice can fall."""

import pytest

from rules.actions.attacking import attack
from rules.actions.defending import defend
from rules.actions.monster_attacks import monster_attack
from tests.rules.odds.brute_force import agree, brute_force, figures
from tests.rules.odds.harness import hero, odds, stage

CASES = {
    "thrown": ({}, {"hd": "2", "pool": [2, 1], "gear": "axe, leather, helmet"}),
    "riposte": ({}, {"hd": "4", "pool": [4, 3], "gear": "long sword q5, chain q1", "mastered": "long sword"}),
    "unthrown": ({"hit_dice": "carcosa-d6", "at_zero": "death", "wear": "simple"}, {"hd": "1+1", "gear": "mace"}),
    "deferred": ({"hit_dice": "deferred", "wear": "off"}, {"hd": "2-1", "gear": "club, leather"}),
    "classic": ({"hit_dice": "fixed", "combat": "classic"}, {"hp": 4, "gear": "pole arm, chain, helmet"}),
    "interposing": ({}, {"hd": "2", "pool": [3, 1], "gear": "spear, leather", "mastered": "spear"}),
}


@pytest.mark.parametrize(("settings", "sheet"), CASES.values(), ids=CASES)
def test_an_attack_and_a_defence(settings, sheet):
    table = stage("Orc HD 2 HP 6 armor 1", **settings)
    hero(table, **sheet)
    found = odds(table, "orc")
    assert agree(figures(found.attack, "success", "overkill", "kill"), brute_force(table, lambda t: attack(t, "orc")))
    assert agree(figures(found.defence, "success"), brute_force(table, lambda t: defend(t, "orc")), "kill")


def test_a_waiting_gang_against_an_interposed_spear():
    table = stage("Orc HD 1 HP 1", "Chief HD 9 HP 30", hit_dice="carcosa-d6", at_zero="death")
    brona = hero(table, hd="2", pool=[4, 2], gear="spear, leather", mastered="spear")
    brona.stance.engaged = [table.fight.monsters[0].id]
    monster_attack(table, "orc, chief", "Brona")
    found = odds(table, "orc")
    assert (found.waiting, found.defence.gang) == (True, 2)
    assert agree(figures(found.defence, "success"), brute_force(table, defend), "kill")
