"""Gathers the lines that give one monster's numbers, and finds the name above them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.reading.clauses import outside
from rules.reading.entry_names import (
    EDGES,
    could_be_name,
    is_kind_of_monsters,
    is_part,
    is_remark,
    is_sentence,
    is_title,
    is_variety,
    shares_word,
    split_source,
)
from rules.reading.outline_line import Line, Stats, is_keyed, runs_on
from rules.reading.power_clauses import only_powers
from rules.reading.stat_fields import HD, HP, MORALE, OTHER, SIZE, opening_label
from rules.words.printed import FLAGS

_JOINING_WORD = re.compile(r"(?: (?:or|and|by|with|of|from|an?|the)|,)\Z")
_FREE_TEXT = re.compile(r"(?:special|notes?|weapons?|equipment|powers|treasure)[a-z ]{0,12}:", FLAGS)
_CLASSIFIES = re.compile(r"(?:type|habitat|terrain|environment|rarity|source|category|class|diet):", FLAGS)
_ROW = re.compile(r" \| |\d \d++(?![\d/])")
_ENDS_IN_DICE = re.compile(r"[A-Za-z] \d*+d\d[\d+x× ]*+\Z")
_LOOK_BACK = 60  # Lines, for a name.
_PHRASE_WORDS = 3  # With more, and in small letters, it is more likely a remark than a name.
_SET_OFF = 4  # The rank of a name in bold or in capitals.
_FEW = 5
_LONGEST_NAME = 200  # With its markup.


@dataclass(slots=True)
class Block:
    """Its places are indexes among a section's lines."""

    places: list[int]  # Of the lines that give its numbers.
    head: str  # What its first line says before them.
    kinds: frozenset[str]
    name_at: int | None = None  # Of a name on a line of its own.
    rival_at: int | None = None  # Of another that is as likely.
    lead_in: str = ""  # The name, if it is only some words of the line at `name_at`.


def find_blocks(lines: Sequence[Line], *, headed: bool) -> list[Block]:
    """`headed` says that the lines are under a heading that may be a monster's name."""
    runs: list[Block] = []
    # Where names are set apart from the stats, numbers in a sentence are only part of a description.
    is_laid_out = any(_is_nameless(line.stats) for line in lines if line.stats)
    for at, line in enumerate(lines):
        if is_laid_out and line.stats and line.stats.is_narrated and (headed or runs or _has_name(lines, at)):
            line.take_as_words()
        if at and line.stats and _ends_sentence(lines[at - 1], line, line.stats):
            line.take_as_words()
        if not line.stats or (headed and runs and _is_of_a_part(runs[-1], line.stats)):
            continue
        if runs and _continues(runs[-1], lines, at, line.stats):
            _extend(runs[-1], [at], line.stats.kinds)
        elif line.stats.head or not (runs and _FREE_TEXT.match(line.text)):
            runs.append(Block([at], line.stats.head, line.stats.kinds))
    blocks: list[Block] = []
    for run in _without_asides(runs, lines):
        if not is_named(run) and not is_told(run):
            _find_name(run, lines, blocks[-1].places[-1] + 1 if blocks else 0)
        if blocks and _completes(blocks[-1], run, lines, headed=headed and not blocks[1:]):
            _extend(blocks[-1], run.places, run.kinds)
        else:
            blocks.append(run)
    _match_style(blocks, lines)
    return blocks


def _is_nameless(stats: Stats) -> bool:
    return HD in stats.kinds and not stats.head and not stats.is_narrated


def _has_name(lines: Sequence[Line], end: int) -> bool:
    return any(is_bare_name(lines, at) for at in range(max(end - _LOOK_BACK, 0), end))


def _match_style(blocks: Sequence[Block], lines: Sequence[Line]) -> None:
    """Where nearly all names are in bold or in capitals, such a line beats a nearer one that isn't."""
    ranks = [0 if block.name_at is None else _name_rank(lines, block.name_at) for block in blocks]
    if ranks.count(_SET_OFF) < max(_FEW, len(blocks) * 0.8):
        return
    for above, block, rank in zip([None, *blocks], blocks, ranks, strict=False):
        if rank < _SET_OFF and not block.head and HD in block.kinds:
            gap = reversed(range(above.places[-1] + 1 if above else 0, block.places[0]))
            if (at := next((at for at in gap if _name_rank(lines, at) == _SET_OFF), None)) is not None:
                block.name_at, block.rival_at = at, None


def _ends_sentence(above: Line, line: Line, stats: Stats) -> bool:
    """Whether a description, in lines too short to join, only happens to have numbers in this one."""
    if line.opens or line.is_bullet or above.stats or len(stats.kinds) > 2:
        return False
    if not above.text[-1:].islower():
        return False
    is_unfinished = _JOINING_WORD.search(above.text[-10:]) or is_sentence(" " + above.text.rpartition(" ")[2])
    return not is_keyed(line.text) and bool(is_unfinished or (stats.head[:1].islower() and is_sentence(above.text)))


def _is_of_a_part(run: Block, stats: Stats) -> bool:
    """As "Tentacles: AC 13" is, in the middle of a stat block."""
    return bool(stats.head and not run.head and HD in run.kinds - stats.kinds and run.kinds & stats.kinds)


def _without_asides(runs: list[Block], lines: Sequence[Line]) -> list[Block]:
    """Beside fuller stats, "Big ones: HD 8." is a remark."""
    asides = [run.head and run.kinds <= {HD, HP} and lines[run.places[-1]].is_prose for run in runs]
    is_full = (HD in run.kinds and not aside for run, aside in zip(runs, asides, strict=True))
    has_others = any(is_full) or any(line.row for line in lines)
    is_bold_list = any(asides) and any(
        has_bold_name(lines[run.places[0]]) for run, aside in zip(runs, asides, strict=True) if not aside
    )
    return [
        run
        for run, aside in zip(runs, asides, strict=True)
        if not aside
        or not (has_others or lines[run.places[0]].is_italic)
        or _is_listed(run, lines)
        or (is_bold_list and has_bold_name(lines[run.places[0]]))
    ]


def has_bold_name(line: Line) -> bool:
    name = line.bold_start if line.raw[0] in "*_" and not line.is_bullet else ""
    return name.istitle() and not is_variety(name) and not is_part(name) and not opening_label(line.text)


def _is_listed(run: Block, lines: Sequence[Line]) -> bool:
    """As "Newt HD 1." is, where the other monsters' lines end in a full stop too."""
    line = lines[run.places[0]]
    if line.stats and line.stats.is_narrated:
        return False
    return not line.is_italic and run.head.rstrip(" (").istitle() and ":" not in run.head and not is_variety(run.head)


def _extend(block: Block, places: Sequence[int], kinds: frozenset[str]) -> None:
    block.places += places
    block.kinds |= kinds


def is_named(block: Block) -> bool:
    """Whether its first line starts with a name."""
    if not block.head:
        return False
    name = split_source(block.head.strip(EDGES + "."))[0]
    if is_remark(name) and block.head.rstrip().endswith((",", ";", "|", ".")):
        return False
    if is_part(name.partition(":")[0]) or is_told(block):
        return False
    return could_be_name(name) or could_be_name(re.split(r"[:;|]| - ", name)[0])


def is_told(block: Block) -> bool:
    """Whether its numbers are in the middle of a sentence: "They ride newts (HD 3, AC 5) to war."."""
    return bool(block.head) and is_sentence(re.split(r"[.:;] |, \Z| - ", outside(block.head))[-1])


def is_field(line: Line) -> bool:
    """Such as "Move 12" or "Habitat: ponds"."""
    if is_keyed(line.text):
        return True
    label = opening_label(line.text)
    # "Armour Beetle" is a name.
    return bool(label and (label.lastgroup in (OTHER, SIZE) or not line.text[label.end() :][1:3].isalpha()))


def _continues(run: Block, lines: Sequence[Line], at: int, stats: Stats) -> bool:
    between = lines[run.places[-1] + 1 : at] if at - run.places[-1] < _LOOK_BACK else None
    if between is None or any(line.row for line in between):
        return False
    is_close = not any(line.opens for line in (*between, lines[at]))
    is_wrapped = is_close and not lines[at].is_bullet and runs_on(lines[at - 1].text)
    lead, *rest = re.split("[,;]", stats.head)
    if is_close and run.head and rest and lead.islower() and only_powers(lead):  # "undead, Troll HD 6"
        return True
    if stats.kinds & run.kinds:
        return is_wrapped and not between and not stats.head and bool(run.head)
    if stats.head:
        name = stats.head.strip(EDGES)
        is_set_off = stats.head.rstrip().endswith((",", ";", "|", ")", "]"))
        is_own = could_be_name(name) and (name[0].isupper() and HD in stats.kinds if is_set_off else ":" not in name)
        is_new = (is_own and not (is_wrapped and name.islower())) or (HD in stats.kinds and name.istitle())
        return is_close and not is_new and not is_sentence(name)
    return not any(_name_rank(lines, index) for index in range(run.places[-1] + 1, at)) and (
        is_close or all(map(is_field, between))
    )


def _completes(block: Block, run: Block, lines: Sequence[Line], *, headed: bool) -> bool:
    """Whether `run` is the rest of a stat block that other words interrupted."""
    if run.head or run.kinds & block.kinds:
        return False
    if run.name_at is None or _name_rank(lines, run.name_at) == 1 or run.kinds == {MORALE}:
        return True
    return headed and not block.head and (HD not in block.kinds or not lines[run.name_at].opens)


def is_bare_name(lines: Sequence[Line], at: int) -> bool:
    return _name_rank(lines, at) > 1


def _name_rank(lines: Sequence[Line], at: int) -> int:
    """From 0, for no name, through 1, for a name only if there is no other, to 4."""
    line = lines[at]
    if len(line.raw) > _LONGEST_NAME or line.stats or line.row or line.is_aside:
        return 0
    name = line.text.rstrip(": ")
    if ";" in name or _CLASSIFIES.match(name) or (opening_label(name) and is_field(line)):
        return 0
    if is_kind_of_monsters(name) or _ROW.search(name):  # A title, or a row of some other table.
        return int(line.opens)
    is_bold = line.bold_start == name.rstrip(".")
    if not could_be_name(name.rstrip(".") if is_bold else name) or is_part(name) or is_title(name):
        return 0
    if _is_within_sentence(lines, at):
        return 0
    if _ENDS_IN_DICE.search(name):  # More likely a field that we don't know.
        return 1
    if ":" in name and not is_bold:
        return int(line.opens and name.istitle())
    if is_remark(name) or line.is_italic or name[0] in "([":
        return int(line.opens or (name.istitle() and lines[at - 1].text.endswith(".")))
    if is_bold or name.isupper():
        return _SET_OFF
    return 3 if all(map(_is_capital, name.split())) else 2 if name.count(" ") < _PHRASE_WORDS else 1


def _is_capital(word: str) -> bool:
    return not word[0].islower() or len(word) < 4


def _is_within_sentence(lines: Sequence[Line], at: int) -> bool:
    line, above, below = lines[at], lines[at - 1], lines[min(at + 1, len(lines) - 1)]
    if _JOINING_WORD.search(line.text):
        return True
    if line.text[0].isupper() and " " in line.text and not line.text.istitle() and below is not line:
        is_prose_below = not below.opens and not below.stats and not is_field(below)
        if is_prose_below and below.text[:1].islower() and below.text.endswith("."):
            return True
    if not at or line.opens or line.is_bullet or _introduces(above):
        return False
    is_unfinished = is_sentence(above.text) and not above.stats and not above.text.endswith((".", "!", "?", ")"))
    return runs_on(above.text) or (is_unfinished and line.text[0].islower())


def _introduces(line: Line) -> bool:
    """Whether it ends in a colon without being a label."""
    return line.text.endswith(":") and (line.is_bullet or not is_field(line))


def _find_name(block: Block, lines: Sequence[Line], start: int) -> None:
    """The last name above it, or the likeliest of several together."""
    end = block.places[0]
    ranks: dict[int, int] = {}
    weak = None
    for at in reversed(range(max(start, end - _LOOK_BACK), end)):
        rank = _name_rank(lines, at)
        if rank > 1:
            ranks[at] = rank
        elif ranks and not rank:
            break
        weak = at if rank == 1 and weak is None else weak
        if ranks and lines[at].opens and not any(line.opens for line in lines[at + 1 : end + 1]):
            break
    if not ranks:
        block.name_at = weak
        return
    nearest, *above = ranks
    # What follows the last monster's numbers with no gap may be a remark on them.
    above = [at for at in above if not (start and not any(line.opens for line in lines[start : at + 1]))]
    above = [at for at in above if not shares_word(lines[at].text, lines[nearest].text)]
    block.name_at = max([nearest, *above], key=ranks.__getitem__)
    if block.name_at == nearest and nearest - 1 in above and not lines[nearest].opens:
        block.rival_at = nearest - 1 if ranks[nearest - 1] == ranks[nearest] else None
