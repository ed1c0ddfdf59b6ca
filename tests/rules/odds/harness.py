"""Small fights to ask about."""

from random import Random

from rules.actions import fights, monsters, sheets
from rules.campaign import Campaign, State
from rules.dice.pool import Die, Pool
from rules.dice.source import RandomDice
from rules.odds.question import answer, ask
from rules.play.joining import join_fight
from rules.play.sheet import Entries
from rules.settings import Settings
from rules.table import Actor, Table

PLACE = 1


def seeded(seed=1):
    return RandomDice(Random(seed))


def stage(*lines, rounds=False, **settings):
    table = Table(State(Campaign(settings=Settings(**settings))), PLACE, Actor(1, referee=True), seeded())
    if lines:
        fights.start(table, rounds=rounds)
    for line in lines:
        monsters.add(table, line)
    return table


def hero(table, name="Brona", *, pool=None, mastered=None, fatigue=0, join=True, **entries):
    character = sheets.create(table, Entries(name=name, **entries))
    character.fatigue = fatigue
    if mastered:
        character.skills[mastered] = "mastered"
    if table.fight and join:
        join_fight(table, character)
    if pool:
        character.stance.pool = Pool([Die(face, face) for face in pool])
    return character


def odds(table, target=None, **options):
    return answer(ask(table, target, **options), seeded())


def four_against_eight(**settings):
    table = stage("6 orcs HD 1 armor 1", "2 archers HD 1 armor 1 short bow", **settings)
    hero(table, "Brona", vocation="fighter", level=3, gear="long sword, shield, chain, helmet")
    hero(table, "Aldous", vocation="cleric", level=3, gear="mace, shield, chain")
    hero(table, "Wren", vocation="thief", level=3, gear="short bow, dagger, leather")
    hero(table, "Mab", vocation="magic-user", level=3, gear="staff")
    return table


def largest_fight(**settings):
    table = stage("100 ogres HD 12 armor 2", **settings)
    for number in range(30):
        table.actor = table.actor._replace(seat=number + 1)
        hero(table, f"{number:02}" + "*_" * 19, vocation="fighter", level=10, gear="long sword q1, plate q1")
    return table
