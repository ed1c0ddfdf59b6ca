"""Taking one person out of a journal entry, and leaving what is everyone else's."""

import re
import zlib
from functools import lru_cache
from random import Random

import msgspec
from msgspec import structs

from bot.storage.documents import decode, encode
from bot.storage.records import Entry, Erasure, Kind
from bot.storage.snapshots import Snapshot, decode_snapshots, encode_snapshots
from rules.actions.sheets import remove_character
from rules.campaign import State
from rules.characters.character import Character
from rules.dice.source import RandomDice
from rules.table import Actor, Table

NO_EVENTS = b"[]"
_PLACE = 1


def tells_of(person: Erasure, seat: int | None, events: bytes) -> bool:
    """Whether they made this entry, or it names them."""
    return seat == person.seat or _mention(person).search(events) is not None


@lru_cache(maxsize=1)
def _mention(person: Erasure) -> re.Pattern[bytes]:
    """Events know a player by seat, and an employer or whoever engages a monster by name alone."""
    names = (re.escape(msgspec.json.encode(name)[1:-1]) for name in person.names)
    changed = rb'"what":"(?:employer|engaged)","before":"(?:[^"\\]|\\.|","after":")*?(?<!\w)%s(?!\w)'
    return re.compile(b"|".join([rb'"player":%d[,}]' % person.seat, *(changed % name for name in names)]))


def without(person: Erasure, entry: Entry) -> Entry:
    """The entry as it may be kept. Undo passes over one that changed nothing but their characters."""
    theirs = entry.seat == person.seat
    if entry.step < person.step and tells_of(person, entry.seat, entry.events):
        entry = structs.replace(entry, seat=None if theirs else entry.seat, events=NO_EVENTS)
    if entry.images is None:
        return entry
    try:
        snapshots = decode_snapshots(entry.images)
        left = [kept for snapshot in snapshots if (kept := _others_part(person, snapshot))]
    except (ValueError, zlib.error, msgspec.DecodeError):  # Damage mustn't hold up the erasure.
        return structs.replace(entry, images=None)
    if not left and (theirs or snapshots):
        return structs.replace(entry, turn="aside", images=None)
    if theirs:
        return structs.replace(entry, images=None)
    return entry if left == snapshots else structs.replace(entry, images=encode_snapshots(left))


def _others_part(person: Erasure, snapshot: Snapshot) -> Snapshot | None:
    kind, key, before, after = snapshot
    if kind == "character" and int(key) not in person.characters and not _may_refer(person, before, after):
        return snapshot
    if kind == "character" and (
        int(key) in person.characters or all(decode(kind, b).player == person.seat for b in (before, after) if b)
    ):
        return None
    if kind == "character" or (kind == "fight" and person.characters):
        before, after = (body and _with_theirs_gone(person, kind, body) for body in (before, after))
    return None if before == after else Snapshot(kind, key, before, after)


def _may_refer(person: Erasure, *sheets: bytes | None) -> bool:
    """Whether a sheet has their seat, an employer or a spell's targets. It spares decoding nearly all."""
    return any(
        b'"player":%d,' % person.seat in sheet or b'"employer":null' not in sheet or b'casting":{' in sheet
        for sheet in filter(None, sheets)
    )


def _with_theirs_gone(person: Erasure, kind: Kind, body: bytes) -> bytes:
    """A document as the deletion left its like, so that undo still finds what it expects."""
    value = decode(kind, body)
    state = State(fights={_PLACE: value}) if kind == "fight" else State(characters={value.id: value})
    if kind == "character" and value.player == person.seat:  # It has been handed to or from someone else.
        value.player = None
    table = Table(state, _PLACE, Actor(0), RandomDice(Random(0)))
    for number in person.characters:
        fighting = kind == "fight" and number in value.characters
        state.characters[number] = Character(id=number, name="Gone", fight=_PLACE if fighting else None)
        remove_character(table, state.characters[number])
    return encode(value)
