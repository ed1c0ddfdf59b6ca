"""A campaign at every stated limit, for measuring what its size costs."""

import itertools
import json
import sqlite3
from contextlib import closing
from copy import deepcopy

from msgspec import structs

from bot.storage.documents import close_state, open_state
from bot.storage.records import Change
from rules import limits
from rules.campaign import Light, Prepared, Wandering
from rules.characters.character import Spell
from rules.characters.stance import Stance
from rules.consistency import first_problem
from rules.gear.item import Item
from rules.monsters.stat_block import StatBlock, StatLine
from rules.words import names

LONGEST_JOURNAL = 300_000
PLAYERS = [f"p{letter}" for letter in "abcdefgh"]  # Each has all the characters that one may.
_NOTE = ("It lurks in the dark, and is fond of sheep. " * 25)[: limits.NOTE]


def name(kind, number):
    """With letters, since a number in a name would make it one of a group."""
    return f"{kind} {''.join(chr(ord('a') + int(digit)) for digit in f'{number:04}')}".ljust(limits.NAME - 4, "x")


async def play_the_largest(game, *, prepared_lines=limits.MONSTERS_PER_FIGHT):
    """Fills the channel of a `tests.bot.game.Game`, where "ref" referees a fight of 30 against 100.

    With 1 for `prepared_lines`, its export is just small enough to import.
    """
    await game.play("ref> /campaign referee member:ref\n /spellbook add name:Zap damage:1d6")
    for player in PLAYERS:
        await game.play(f'{player}> /character new name:{player} class:fighter level:9 gear:"long sword, plate"')
    await game.play(f'ref> /fight start monsters:"{limits.MONSTERS_PER_FIGHT} Orc HD 9 HP 900"')
    channel = game.terminal.channel
    stored = await game.store.load(await game.store.find(game.terminal.guild_id, channel.id))
    state = open_state(stored.documents)
    _fill_the_party(state, stored.channels[channel.id].place)
    _fill_the_books(state, prepared_lines)
    assert first_problem(state) is None
    await game.store.commit(
        Change(before=stored, after=structs.replace(stored, documents=close_state(state)), entry=None)
    )


def _fill_the_party(state, place):
    models, fight = list(state.characters.values()), state.fights[place]
    state.characters.clear()
    fight.characters = list(range(1, limits.CHARACTERS_PER_FIGHT + 1))
    for number, model in zip(range(1, limits.CHARACTERS_PER_CAMPAIGN + 1), itertools.cycle(models)):
        hero = state.characters[number] = deepcopy(model)
        hero.id, hero.name, hero.chosen, hero.stance = number, name("Hero", number), number <= len(models), Stance()
        hero.fight = place if number in fight.characters else None
        hero.gear += [Item(name=name("Trinket", n)) for n in range(limits.ITEMS - len(hero.gear))]
        hero.spells = [Spell(name("Charm", n)) for n in range(limits.SPELLS)]
    for monster in fight.monsters:
        monster.note = _NOTE


def _fill_the_books(state, prepared_lines):
    campaign = state.campaign
    campaign.spellbook = [structs.replace(campaign.spellbook[0], name=name("Zap", n)) for n in range(limits.SPELLBOOK)]
    campaign.lights = [Light(name("Lamp", n), until=10**6) for n in range(limits.LIGHTS)]
    campaign.wandering = Wandering(entries=[name("Beast", n) for n in range(limits.WANDERERS)], chance=0)
    for number in range(limits.BESTIARY):
        block = StatBlock(name=name("Beast", number), hd="3+1", note=_NOTE)
        state.bestiary[names.fold(block.name)] = block
    lines = tuple(StatLine(StatBlock(name=name("Beast", n), hd="3+1")) for n in range(prepared_lines))
    for number in range(limits.PREPARED):
        state.prepared[names.fold(name("Den", number))] = Prepared(name("Den", number), lines)


def bestiary_file():
    """For /bestiary import: it replaces every entry of the largest bestiary."""
    beasts = [{"name": name("Beast", number), "hd": "4", "note": _NOTE} for number in range(limits.BESTIARY)]
    return json.dumps(beasts).encode()


def lengthen_the_journal(file, entries=LONGEST_JOURNAL):
    """Repeats the attacks in a stopped bot's SQLite file, which holds one campaign, until it has so many entries.

    The copies come first and have no snapshots, as after pruning, so undo still finds what was really played.
    """
    with closing(sqlite3.connect(file)) as database, database:
        columns = "guild_id, campaign_id, place, seat, at, command, turn, rolled, tally, undone, events"
        attacks = database.execute(f"SELECT {columns} FROM journal WHERE command = 'attack'").fetchall()
        (played,) = database.execute("SELECT count(*) FROM journal").fetchone()
        assert attacks and entries >= 2 * played
        database.execute("UPDATE journal SET step = step + ?", [entries - played])
        database.executemany(
            f"INSERT INTO journal (step, interaction_id, {columns}) VALUES ({', '.join('?' * 13)})",
            ((step, step, *row) for step, row in zip(range(1, entries - played + 1), itertools.cycle(attacks))),
        )
