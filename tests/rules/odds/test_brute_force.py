"""The odds against the real commands, played once for every way that their dice can fall."""

from collections import Counter
from itertools import product

import pytest

from rules.actions.attacking import attack
from rules.actions.defending import defend
from rules.actions.monster_attacks import monster_attack
from rules.dice.source import Roll
from rules.events import combat, harm
from rules.odds.snapshot import snapshot_of
from tests.rules.odds.harness import PLACE, hero, odds, stage


class Unscripted(Exception):
    pass


class Scripted:
    def __init__(self, script):
        self.script = list(script)

    def roll(self, count, sides, purpose):
        if not self.script:
            raise Unscripted(count, sides)
        return Roll(purpose, sides, self.script.pop(0))


def brute_force(table, action):
    snapshot, seen, scripts = snapshot_of(table, PLACE, []), Counter(), [((), 1.0)]
    while scripts:
        script, chance = scripts.pop()
        copy = snapshot.table(Scripted(script))
        copy.actor = table.actor
        try:
            action(copy)
        except Unscripted as wanted:
            count, sides = wanted.args
            throws = product(range(1, sides + 1), repeat=count)
            scripts += [((*script, faces), chance / sides**count) for faces in throws]
        else:
            seen.update(dict.fromkeys(happenings(copy), chance))
    return seen


def happenings(table):
    if not any(isinstance(event, combat.Exchanged) for event in table.events):
        yield "success"
    for event in table.events:
        match event:
            case combat.Exchanged(success=True):
                yield from ["success"] + ["overkill"] * event.overkill
            case harm.MonsterHurt(after=0):
                yield "kill"
            case harm.Hurt() if event.damage.amount:
                yield from ["hurt"] + ["die_lost"] * (event.after.fatigue > event.before.fatigue)
            case harm.Fell():
                yield from ("falls", event.status)
            case harm.Worn() if event.item != "helmet":
                yield event.item


def figures(found, *names):
    named = {name: getattr(found, name) for name in names} | dict(found.notches)
    if found.harm:
        assert not found.harm.estimated
        named |= {name: getattr(found.harm, name) for name in ("hurt", "die_lost", "falls", "dying", "dead")}
    return {name: chance for name, chance in named.items() if chance}


def agree(figures, seen, *ignored):
    return figures == pytest.approx({name: p for name, p in seen.items() if name not in ("down", *ignored)})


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
