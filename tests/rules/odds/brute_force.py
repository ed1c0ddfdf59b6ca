"""Plays a real command once for every way that its dice can fall, and counts what happens."""

from collections import Counter
from itertools import product

import pytest

from rules.dice.source import Roll
from rules.events import combat, harm
from rules.odds.snapshot import snapshot_of
from tests.rules.odds.harness import PLACE


class Unscripted(Exception):
    pass


class Scripted:
    def __init__(self, script):
        self.script = list(script)

    def roll(self, count, sides, purpose):
        if not self.script:
            raise Unscripted(count, sides)
        return Roll(purpose, sides, self.script.pop(0))


def every_ending(table, action):
    """Each table that the action can leave, and its chance."""
    snapshot, scripts = snapshot_of(table, PLACE, []), [((), 1.0)]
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
            yield copy, chance


def brute_force(table, action):
    seen = Counter()
    for ending, chance in every_ending(table, action):
        seen.update(dict.fromkeys(happenings(ending), chance))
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
