"""Campaigns at the limits, written straight into a stopped bot's SQLite file."""

import copy
import itertools
import sqlite3
from contextlib import closing
from random import Random

from msgspec import structs

from bot.render.fairness import tally_of
from bot.storage.documents import close_state, encode_events
from rules import limits
from rules.actions import attacking, fights, rolls, rounds, sheets, spellbook
from rules.campaign import Light, Prepared, State, Wandering
from rules.characters.character import Spell
from rules.characters.injury import Injury
from rules.dice.source import EnteredDice, RandomDice
from rules.effects.spells import SPELLS as BUILT_IN_SPELLS
from rules.gear.catalogue import WEAPONS
from rules.monsters.stat_block import StatLine
from rules.play.sheet import Entries
from rules.reading.stat_line import read_stat_lines
from rules.table import Actor, Table
from rules.words.names import fold

ENTRIES, LONG_ENTRIES = 300_000, 1000
SEATS = {"referee": 1, "player": 2, "other": 3}  # A "stranger" has none.
PLACE = 1
SHOT = 5000  # The number of a waiting attack that may be met with a charge.
_SYLLABLES = ("gor", "mal", "thu", "vex", "kra", "zel", "bri", "oth", "nym", "ulf", "dak", "esh", "fip")


def _names(ending, count):
    words = itertools.islice(itertools.product(_SYLLABLES, repeat=3), count)
    return [f"{''.join(word).capitalize()} {ending}"[: limits.NAME - 4].strip() for word in words]


# Each collection is one short of its limit, so that it can still be added to.
HEROES = _names("of the house beyond the river", limits.CHARACTERS_PER_CAMPAIGN - 1)
BEASTS = _names("haunter under the northern moor", limits.BESTIARY - 1)
ENCOUNTERS = _names("ambush at the crossing by night", limits.PREPARED - 1)
OWN_SPELLS = _names("invocation against the unwary", limits.SPELLBOOK - 1)
WORDS = _names("marked with a sign for all to see", limits.NOTES)
FOES = BEASTS[: limits.MONSTERS_PER_FIGHT]
SPELLS = [*BUILT_IN_SPELLS, *OWN_SPELLS][: limits.SPELLS]
_KIT = ["long sword", *(kind for kind in WEAPONS if kind != "long sword"), "chain", "shield", "helmet", "99 torches"]
GEAR = [*_KIT, *(f"scroll of {spell}" for spell in SPELLS)][: limits.ITEMS]
GEAR = [name[: limits.NAME].strip() for name in GEAR]
NOTE = " ".join(itertools.islice(itertools.cycle(_SYLLABLES), limits.NOTE // 4))
POWERS = "breath 3d6, regenerates 1, spells"
# The first 25 are the player's, and each of these is ready for some move. The hero is their active character.
HERO, CLERIC, PRONE, UNLOADED, UNENGAGED, DYING, UNEQUIPPED, NEWCOMER = (*range(1, 8), limits.CHARACTERS_PER_FIGHT + 1)


def hero(number):
    return HEROES[number - 1]


def table_of(state, seat=1):
    return Table(state, PLACE, Actor(seat, referee=seat == 1), EnteredDice((), RandomDice(Random(0))))


def camp(share=1):
    """Between fights. `share` is how much it has of the most characters, monsters and encounters."""
    state = State()
    campaign = state.campaign
    campaign.settings = structs.replace(campaign.settings, at_zero="negative-hd", monster_damage="printed")
    for name in OWN_SPELLS:
        spellbook.add(table_of(state), name, save="half", damage="2d6", condition="blind", rounds="2d4")
    _add_characters(state, HEROES[: int(share * len(HEROES))])
    (line,) = read_stat_lines(f"Beast HD 4, HP 1000, AC 6 [13], Att {limits.ATTACKS} × claw (1d2), {POWERS}")
    blocks = [structs.replace(line.block, name=name, note=NOTE) for name in BEASTS[: int(share * len(BEASTS))]]
    state.bestiary = {fold(block.name): block for block in blocks}
    lines = tuple(StatLine(block, 1) for block in blocks[: len(FOES)])
    state.prepared = {fold(name): Prepared(name, lines) for name in ENCOUNTERS[: int(share**4 * len(ENCOUNTERS))]}
    campaign.wandering = Wandering(entries=ENCOUNTERS[: limits.WANDERERS], coming=ENCOUNTERS[0])
    campaign.lights = [Light("torch", 60 + number) for number in range(limits.LIGHTS - 1)]
    return state


def _add_characters(state, names):
    sheet = Entries(name="First", vocation="fighter", level=limits.LEVEL - 1, hd="30", gear=", ".join(GEAR))
    sheets.create(table_of(state), sheet)
    first = state.characters[1]
    first.spells, first.conditions, first.silver = [Spell(name) for name in SPELLS], WORDS[1:], limits.SILVER // 2
    first.injuries = [Injury("scars", None, 10_000), Injury("leg", "left", 20_000)]
    first.skills = {"long bow": "mastered", "short sword": "mastered"}
    first.xp, first.xp_offered, first.fatigue, first.chosen = limits.XP // 2, 100, 1, False
    for item in first.gear:
        item.notches = 1 if item.kind else 0
    for number, name in enumerate(names, 1):
        one = state.characters[number] = copy.deepcopy(first)
        one.id, one.name, one.player = number, name, 2 + (number - 1) // limits.CHARACTERS_PER_PLAYER
    state.characters[HERO].chosen = state.characters[NEWCOMER].chosen = True
    state.characters[CLERIC].vocation = "cleric"
    state.characters[DYING].status = "dying"
    state.characters[UNEQUIPPED].gear, state.characters[UNEQUIPPED].has_had_gear = [], False


def melee(state):
    """A fight without rounds, with room for one more character. No two monsters are of a kind."""
    state = copy.deepcopy(state)
    state.characters[DYING].status = "up"
    fights.start(table_of(state), ENCOUNTERS[0])
    fight = state.fights[PLACE]
    for name in HEROES[: limits.CHARACTERS_PER_FIGHT - 1]:
        attacking.roll_hit_dice(table_of(state), character=name)
    for number in set(fight.characters) - {UNENGAGED, DYING}:
        state.characters[number].stance.engaged = [fight.monsters[number - 1].id]
    for monster in fight.monsters:
        monster.conditions = WORDS[1:]
    state.characters[HERO].stance.kills = 1
    state.characters[PRONE].stance.prone = True
    state.characters[UNLOADED].stance.unloaded = ["crossbow"]
    state.characters[DYING].status = "dying"
    return state


def in_a_round(state, *, attacked):
    """With `attacked`, as many attacks wait as may."""
    table = table_of(copy.deepcopy(state))
    rounds.next_round(table)
    if attacked:
        rounds.monsters_act(table)
        fight, ready = table.state.fights[PLACE], table.state.characters[UNENGAGED]
        fight.waiting[-1] = structs.replace(fight.waiting[-1], number=SHOT, target=ready.id, mode="missile")
        fight.numbered, ready.stance.engaged = SHOT, []
    return table.state


def usual():
    """As small as most, for what is large only in what is typed."""
    state = State()
    state.campaign.settings = structs.replace(state.campaign.settings, monster_damage="printed", own_dice="everyone")
    for name in HEROES[:6]:
        sheets.create(table_of(state, 2), Entries(name=name, vocation="fighter", level=5, hd="30", gear="axe, chain"))
    return state


def _entry(state, action):
    table = table_of(copy.deepcopy(state))
    action(table)
    return encode_events(table.events).decode(), tally_of(table.dice.rolls)


def journals(fighting, attacked):
    """As runs of like entries: one that ends in whole rounds of the largest fight, and one of short entries."""
    blow = _entry(fighting, lambda table: attacking.attack(table, FOES[0], character=hero(HERO)))
    roll = _entry(usual(), lambda table: rolls.roll(table, "3d6", False))
    long = [(ENTRIES - LONG_ENTRIES, "attack", blow), (LONG_ENTRIES, "round resolve", _entry(attacked, rounds.resolve))]
    return long, [(20_000, "roll", roll)]


def store(file, number, channel, users, *, state, journal):
    """`users` are by seat."""
    owners, step = (int(channel.guild_id), number), 0
    documents = [(*owners, kind, *item) for kind, bodies in close_state(state).items() for item in bodies.items()]
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("PRAGMA synchronous=OFF")
        database.execute("INSERT INTO campaign (guild_id, id) VALUES (?, ?)", owners)
        database.executemany(
            "INSERT INTO document (guild_id, campaign_id, kind, key, body) VALUES (?, ?, ?, ?, CAST(? AS TEXT))",
            documents,
        )
        database.executemany(
            "INSERT INTO member (guild_id, campaign_id, user_id, seat, referee) VALUES (?, ?, ?, ?, ?)",
            [(*owners, int(user.id), seat, seat == SEATS["referee"]) for seat, user in users.items()],
        )
        database.execute(
            "INSERT INTO channel (guild_id, campaign_id, id, place, linked, told) VALUES (?, ?, ?, ?, 0, '[]')",
            (*owners, int(channel.id), PLACE),
        )
        for count, command, (events, tally) in journal:
            database.execute(
                "WITH RECURSIVE steps(n) AS (SELECT ? UNION ALL SELECT n + 1 FROM steps WHERE n < ?)"
                " INSERT INTO journal (guild_id, campaign_id, step, interaction_id, place, seat, at, command, turn,"
                " rolled, tally, undone, events)"
                " SELECT ?, ?, n, ? + n, ?, 1 + n % 3, 1700000000 + n, ?, 'move', 1, ?, 0, ? FROM steps",
                (step + 1, step + count, *owners, number * 10**7, PLACE, command, tally, events),
            )
            step += count
