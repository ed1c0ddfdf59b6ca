"""What a referee types to add monsters: stat lines, names from a bestiary, or some of each."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules import limits
from rules.actions.bestiary import find_beast, named_in, own_beast
from rules.monsters.built_in import by_any_name
from rules.monsters.stat_block import StatLine
from rules.reading.counts import read_count, split_count, split_count_dice
from rules.reading.entry_names import is_remark
from rules.reading.stat_line import has_stats, read_stat_lines
from rules.reading.stat_pieces import Piece, clauses_after_stats, has_layout, loose_pieces
from rules.refusal import Refusal
from rules.table import Table
from rules.words import names
from rules.words.printed import unmarked

_LAST_WORD = re.compile(r" (\w++)\Z")
_AND = re.compile(r"(?<!\S)and(?!\S)|&", re.IGNORECASE)


def read_monsters(table: Table, text: str) -> list[StatLine]:
    """In the order typed."""
    if not has_stats(text):
        return _named(table, text)
    if has_layout(text):
        return _stat_lines(table, text)
    plain = unmarked(text)
    named = [piece for piece in loose_pieces(plain) if _is_names(table, piece.text)]
    after_commas = [piece for clauses in clauses_after_stats(plain) for piece in _names_among(table, clauses)]
    # After a stat line, a bare "archer" or "vampire" is a remark on it, unless the text plainly lists names too.
    if not after_commas and all(has_stats(plain[: piece.start]) and not _has_count(piece.text) for piece in named):
        try:
            return _stat_lines(table, text)
        except Refusal:
            if not named:
                raise
    return _mixed(table, plain, sorted([*named, *after_commas]))


def _names_among(table: Table, clauses: Sequence[Piece]) -> Iterator[Piece]:
    """The wolf of "Goblin HD 1, spear, wolf", but not the elves of "hates dwarves, elves"."""
    joined = False
    for clause, following in zip(clauses, [*clauses[1:], None], strict=False):
        word = _LAST_WORD.search(clause.text.strip())
        if joined:
            joined = False
        elif following and _is_whole_name(table, f"{clause.text},{following.text}"):  # "Rat, Giant"
            joined = True
            if not following.is_head:
                yield Piece(clause.start, following.end, f"{clause.text},{following.text}")
        elif _is_whole_name(table, clause.text):
            if not clause.is_head and not is_remark(clause.text.strip()):
                yield clause
        elif word and word[1].islower() and _is_whole_name(table, word[1]):
            return


def _mixed(table: Table, text: str, apart: Sequence[Piece]) -> list[StatLine]:
    """The pieces `apart` as names, and what lies between them as stat lines."""
    _room_for([item for piece in apart for item in _items(table, piece.text)])
    lines: list[StatLine] = []
    done = 0
    for piece in [*apart, Piece(len(text), len(text), "")]:
        if between := text[done : piece.start].strip(",; \n"):
            lines += _stat_lines(table, between)
        lines += [_from_bestiary(table, item) for item in _items(table, piece.text)]
        done = piece.end
    return lines


def _stat_lines(table: Table, text: str) -> list[StatLine]:
    lines = read_stat_lines(text)
    for line in lines:
        # Books write "Bats, Giant", so the reader takes "3 goblins, Ogre" for one name too.
        first, _, second = line.block.name.partition(",")
        is_two = named_in(table.state.bestiary, first) and named_in(by_any_name(), second)
        if is_two and line.count and f"{first},".lower() not in text.lower():
            raise Refusal(
                f"{names.quoted(line.block.name)} could be one monster or two. "
                "Put a semicolon between two, or drop the comma."
            )
    return lines


def _named(table: Table, text: str) -> list[StatLine]:
    rows = [row for row in text.splitlines() if row.strip()]
    _room_for([item for row in rows for item in _items(table, row)])
    items = [item for row in rows for item in _own_items(table, row, alone=len(rows) == 1)]
    items = [part for item in items for part in _around_and(table, item)]
    _room_for(items)
    return [_from_bestiary(table, item) for item in items or [text]]


def _around_and(table: Table, item: str) -> list[str]:
    """The monsters of "3 goblins and an ogre", unless that is itself a name."""
    parts = list(filter(str.strip, _AND.split(item)))
    several = parts and _AND.search(item) and all(_is_whole_name(table, part) for part in parts)
    return parts if several and not (own_beast(table, item) or own_beast(table, _name(item))) else [item]


def _room_for(items: Sequence[str]) -> None:
    """Asked before any is looked up, which is slow in a large bestiary."""
    limits.room_for(len(items), limits.MONSTERS_PER_FIGHT, "monsters per fight", "Name fewer.")


def _name(text: str) -> str:
    """Without its count. It never refuses, since the text may be no monster at all."""
    with suppress(Refusal):
        text = split_count_dice(text)[1]
    return split_count(text)[1]


def _has_count(piece: str) -> bool:
    return any(names.fold(_name(part)) != names.fold(part) for part in piece.split(","))


def _is_whole_name(table: Table, text: str) -> bool:
    return any(named_in(known, _name(text)) for known in (table.state.bestiary, by_any_name()))


def _is_names(table: Table, piece: str) -> bool:
    """Among stat lines only whole names count, or any stray word might bring a monster."""
    items = _items(table, piece)
    return bool(items) and all(_is_whole_name(table, item) for item in items)


def _items(table: Table, row: str) -> list[str]:
    """What a list names. A comma may also be part of a name, as in "Rat, Giant"."""
    items: list[str] = []
    for group in row.split(";"):
        first = len(items)
        for part in filter(str.strip, group.split(",")):
            if items[first:] and _is_whole_name(table, f"{items[-1]},{part}"):
                items[-1] += f",{part}"
            else:
                items.append(part)
    return items


def _own_items(table: Table, row: str, *, alone: bool) -> list[str]:
    """As `_items`, unless the campaign's own monsters account for the commas in another way."""
    exact = any(names.fold(form) in table.state.bestiary for form in (row, _name(row)))
    if exact or (not alone and own_beast(table, _name(row))):
        return [row]
    items: list[str] = []
    for item in _items(table, row):
        parts = item.split(",")
        items += parts if parts[1:] and all(own_beast(table, _name(part)) for part in parts) else [item]
    return items


def _from_bestiary(table: Table, text: str) -> StatLine:
    if whole := table.state.bestiary.get(names.fold(text)):
        return StatLine(whole)
    dice, name = split_count_dice(text)
    count, name = (None, name) if dice else read_count(text)
    commas = "Put commas between different monsters. " if _AND.search(name) else ""
    block = find_beast(table, name, f"{commas}For a new monster give its HD, like: Orc HD 1 HP 6 armor 1.")
    return StatLine(block, count, count_dice=dice)
