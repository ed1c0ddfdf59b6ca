"""What a referee types for monsters, where a prepared encounter's name will do as well."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, groupby, takewhile

from rules import limits
from rules.actions.monster_lines import read_monsters
from rules.campaign import Prepared
from rules.events.bookkeeping import RefereeChanged
from rules.monsters.stat_block import StatLine
from rules.play.spawning import most_in
from rules.reading.stat_line import has_stats
from rules.refusal import Refusal
from rules.table import Table
from rules.words import names

_PIECE = re.compile(r"[^\n;]+[\n;]?")
_PART = re.compile(r"[^,]+,?")
_EDGES = " ,;\n"


def prepared_as(table: Table, text: str) -> Prepared | None:
    return table.state.prepared.get(names.fold(text.strip(_EDGES)))


def read_encounter(table: Table, text: str) -> list[StatLine]:
    """A prepared encounter's whole name wins over a monster's. The start of one counts only if nothing else fits."""
    if not table.state.prepared:
        return read_monsters(table, text)
    pieces, lines = list(_pieces(table, text)), list[StatLine]()
    if not any(prepared_as(table, piece) for piece in pieces):
        return _monsters(table, text)
    for found, some in groupby(pieces, lambda piece: prepared_as(table, piece)):
        run = list(some)
        if found:
            lines += found.lines * len(run)
        elif rest := "".join(run).strip(_EDGES):
            lines += _monsters(table, rest)
    return lines


def read_whole_encounter(table: Table, text: str) -> list[StatLine]:
    """One that is to be used later, and so must fit a fight however its dice fall."""
    lines = read_encounter(table, text)
    limits.room_for(most_in(lines), limits.MONSTERS_PER_FIGHT, "monsters per fight", "List fewer, or smaller dice.")
    return lines


def split_encounters(table: Table, text: str) -> list[str]:
    """At semicolons, each with the mark that ends it, so that any run of them is as it was typed."""
    return _names_rejoined(table, _PIECE.findall(text))


def _pieces(table: Table, text: str) -> Iterator[str]:
    """At commas too. One may be part of a name, and among stats only a semicolon parts two."""
    for piece in split_encounters(table, text):
        whole = prepared_as(table, piece) or has_stats(piece)
        first, *others = [piece] if whole else _names_rejoined(table, _PART.findall(piece)) or [piece]
        for part in others:
            if _is_one_monster(table, first + part):
                first += part
            else:
                yield first
                first = part
        yield first


def _names_rejoined(table: Table, parts: list[str]) -> list[str]:
    """The longest run of parts that is an encounter's name becomes one part."""
    joined: list[str] = []
    start = 0
    while start < len(parts):
        runs = takewhile(lambda run: len(run) <= 2 * limits.NAME, accumulate(parts[start : start + limits.NAME]))
        size = max((size for size, run in enumerate(runs, 1) if prepared_as(table, run)), default=1)
        joined.append("".join(parts[start : start + size]))
        start += size
    return joined


def _monsters(table: Table, text: str) -> list[StatLine]:
    try:
        return read_monsters(table, text)
    except Refusal as refusal:
        if has_stats(text):
            raise
        everything = names.words_in(table.state.prepared)
        if len(found := names.matches(text, everything)) == 1:
            return list(table.state.prepared[names.fold(found[0].name)].lines)
        # A refusal takes back a claim to be referee, so its hint would reach a player.
        if any(isinstance(event, RefereeChanged) for event in table.events):
            raise
        near = [one.name for one in found] or names.nearest(text, [one.name for one in everything], 3, least_score=70)
        raise Refusal(f"{refusal} Or did you mean {' or '.join(near[:3])}?") if near else refusal from None


def entries_in(table: Table, text: str) -> list[str]:
    """A list of encounters or monsters."""
    entries: list[str] = []
    for entry in filter(None, (piece.strip(_EDGES) for piece in _pieces(table, text))):
        entries.append(entry)
        limits.room_for(len(entries), limits.WANDERERS, "kinds of wandering monster", "List fewer.")
    return entries


def _is_one_monster(table: Table, text: str) -> bool:
    with suppress(Refusal):
        return len(read_monsters(table, text.strip(_EDGES))) == 1
    return False
