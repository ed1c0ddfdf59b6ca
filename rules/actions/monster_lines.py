"""What a referee types to add monsters: stat lines, names from the bestiary, or some of each."""

import re
from contextlib import suppress

from rules import limits
from rules.actions.bestiary import find_beast
from rules.monsters.stat_block import StatLine
from rules.reading.stat_line import has_stats, read_count, read_stat_lines
from rules.refusal import Refusal
from rules.table import Table
from rules.words import names
from rules.words.plurals import singular


def read_monsters(table: Table, text: str) -> list[StatLine]:
    if not has_stats(text):
        rows = [row for row in text.splitlines() if row.strip()]
        if len(rows) == 1 and names.fold(read_count(text)[1]) not in table.state.bestiary:
            rows = [part for part in re.split("[,;]", text) if part.strip()]
        return [_from_bestiary(table, row) for row in rows or [text]]
    pieces = re.split("([\n;])", text)
    if known := [piece for piece in pieces if _is_counted_beast(table, piece)]:
        with suppress(Refusal):  # Then "3 goblins" was the heading of the numbers that follow it.
            rest = _stat_lines(table, "".join(piece for piece in pieces if piece not in known).strip("; \n"))
            return rest + [_from_bestiary(table, piece) for piece in known]
    return _stat_lines(table, text)


def _in_bestiary(table: Table, name: str) -> bool:
    return any(names.fold(form) in table.state.bestiary for form in (name, singular(name)))


def _is_counted_beast(table: Table, piece: str) -> bool:
    counted = re.fullmatch(r"[0-9]{1,3} ?[x×]? (.+)", piece.strip())
    return bool(counted and len(counted[1]) <= 2 * limits.NAME and _in_bestiary(table, counted[1]))


def _stat_lines(table: Table, text: str) -> list[StatLine]:
    lines = read_stat_lines(text)
    for name in (line.block.name for line in lines):
        # Books write "Bat, Giant", so the reader takes "3 goblins, Ogre" for one name too.
        if "," in name and _in_bestiary(table, name.partition(",")[0]) and not _in_bestiary(table, name):
            raise Refusal(
                f"{names.quoted(name)} could be one monster or two. Put a semicolon between two, or drop the comma."
            )
    return lines


def _from_bestiary(table: Table, text: str) -> StatLine:
    count, name = (None, text) if names.fold(text) in table.state.bestiary else read_count(text)
    return StatLine(find_beast(table, name, "For a new monster give its HD, like: Orc HD 1 HP 6 armor 1."), count)
