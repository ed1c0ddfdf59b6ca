"""Monsters from a table whose columns have headings."""

import re
from collections.abc import Sequence

from rules.monsters.stat_block import StatBlock
from rules.monsters.traits import MONSTER_TRAITS
from rules.reading.stat_fields import AAC, AC, ARMOUR, HD, HP, LABELS, MORALE, SIZE, Field, find_fields
from rules.reading.stat_line import read_parts, read_stat_line
from rules.refusal import Refusal
from rules.words.names import quoted
from rules.words.printed import FLAGS, unmarked

Columns = dict[int, str]
NAME, LINE, WORDS = "name", "line", "words"
_HEADINGS = {
    **LABELS,
    NAME: r"(?:monster |creature )?names?|monsters?|creatures?|npcs?|foes?|enemy",
    LINE: r"(?:stat ?)?(?:lines?|blocks?)|stats|statistics",
    WORDS: r"att?acks?|atks?|att|weapons?|gear|equipment|notes?|special|tags|flags|traits|damage|dmg",
    **{trait: trait for trait in MONSTER_TRAITS},
}
_HEADING = re.compile("|".join(f"(?P<{kind}>{heading})" for kind, heading in _HEADINGS.items()), FLAGS)
_DECORATION = re.compile(r"\([^()]*+\)|\[[^\[\]]*+\]|[:#?\"]|\b(?:avg|average|value|score)\b\.?", FLAGS)
_LONGEST_HEADING = 40
_LONGEST_CELL = 4000
_YES = re.compile("|".join(["y|yes|true|x|1|✓|✔", *MONSTER_TRAITS]), FLAGS)
_BLANK = re.compile(r"-*+|\?|n/?a|nil|null|nan|none|varies|special", FLAGS)
_KEPT_AS_TEXT = re.compile(r"""\A(?:'|="(?=.*"\Z))(?=[\d-])|(?<=\d)"\Z|(?<=\d)[.,]0{1,2}\Z""")
_MONTH = "jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]|ene|fév|avr|gen"
_DATE = re.compile(
    rf"\d\d?[-/. ]++(?:{_MONTH})|(?:{_MONTH})[a-z]*+[-/. ]++\d|\d{{4}}[-/.]\d\d?[-/.]\d|0\d[-/.]\d|\d\d?[-/.]0\d"
    r"|\d\d?[-/.]\d\d?[-/.](?:\d{4}|[2-9]\d)\b|[34]\d{4}\Z",
    FLAGS,
)
_EXPONENT = re.compile(r"\de[+-]?\d", FLAGS)
_SHOWN = {HD: "HD", HP: "HP", AC: "AC", AAC: "AAC", ARMOUR: "Armour", MORALE: "Morale", SIZE: "Size"}


def read_headings(cells: Sequence[str]) -> Columns:
    """What each column that has a known heading holds."""
    columns = {}
    for index, cell in enumerate(cells):
        heading = _DECORATION.sub("", unmarked(cell[:_LONGEST_HEADING])).strip()
        if match := _HEADING.fullmatch(" ".join(heading.split())):
            columns[index] = match.lastgroup or WORDS
    return columns


def read_row(cells: Sequence[str], columns: Columns) -> StatBlock:
    name, words = "", []
    fields: list[Field] = []
    for index, kind in columns.items():
        cell = _cell(cells, index)
        if kind == NAME:
            name = name or cell
        elif kind == LINE:
            found = list(find_fields(cell))
            if found and NAME not in columns.values():
                return read_stat_line(cell).block
            fields += found
            words.append(_between(cell, found))
        elif kind in MONSTER_TRAITS:
            words.append(kind if _YES.fullmatch(cell) else "")
        elif kind == WORDS:
            words.append(cell)
        else:
            fields += _fields(kind, _KEPT_AS_TEXT.sub("", cell))
    return read_parts(name, fields, ",".join(words)).block


def _cell(cells: Sequence[str], index: int) -> str:
    cell = cells[index] if index < len(cells) else ""
    if len(cell) > _LONGEST_CELL:
        raise Refusal(f"A cell can have at most {_LONGEST_CELL:,} characters. Shorten {quoted(cell)}.")
    return " ".join(unmarked(cell).split())


def _between(line: str, fields: Sequence[Field]) -> str:
    starts = [field.start for field in fields[1:]] + [len(line)]
    return ",".join(line[field.end : start] for field, start in zip(fields, starts, strict=False))


def _fields(kind: str, cell: str) -> list[Field]:
    """The cell's value, and any that it carries along: an HD of "2 (9hp)" has HP."""
    if _BLANK.fullmatch(cell):
        return []
    if kind in (HD, HP) and _DATE.match(cell) and not (kind == HP and cell.isdigit()):
        raise Refusal(
            f"The spreadsheet has turned the {_SHOWN[kind]} into a date, {quoted(cell)}. "
            "Format that column as text, and type the value again."
        )
    fields = list(find_fields(f"{kind}: {cell}"))
    # Books do print words for AC and morale, but a number that can't be read, or a formula's error, is a mistake.
    faulty = kind in (HD, HP) or cell.startswith("#")
    if (faulty and not any(field.kind == kind for field in fields)) or _EXPONENT.search(cell):
        raise Refusal(f"I can't read {quoted(cell)} as {_SHOWN[kind]}. Type a number there.")
    return fields
