"""Blocks of `key: value` lines that have a `name`, as in YAML, front matter and a `statblock` fence."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.reading.entry_names import is_part
from rules.reading.outline_line import COLUMN, PROTECTION, RECORD, Line
from rules.reading.outline_yaml import Keyed, deeper, key_of, with_plain_figures
from rules.reading.stat_fields import HD, opening_label

_NAMES = ("name", "monster", "monster name", "monster_name", "creature", "title")
_AGES = re.compile(r"ages?(?![a-z])", re.IGNORECASE)
_MOST_KEYS = 40
_MOST_AGE_KEYS = 400


def raise_headings(lines: list[Line]) -> None:
    """Front matter with HD and no name belongs to the heading below it, which is moved above it."""
    rules = [at for at, line in enumerate(lines) if line.raw == "---"]
    moved = -1
    for start, end in pairwise(rules):
        if start == moved:
            continue
        matter, below = lines[start + 1 : end], lines[end + 1 : end + 2]
        if not (matter and below and below[0].raw.startswith("#")) or (start and lines[start - 1].raw.startswith("#")):
            continue
        keys = [key_of(line) for line in matter[:_MOST_KEYS]]
        if (
            not keys[0]
            or matter[0].opens
            or any(key and key["key"].lower() in _NAMES and not key["margin"] for key in keys)
        ):
            continue
        if any(line.stats and HD in line.stats.kinds for line in matter):
            lines[start : end + 2] = [*below, *lines[start : end + 1]]
            moved = end


def with_records(block: list[Line]) -> list[Line]:
    """The same lines, with each record's name as a heading above it."""
    keyed = [(line, key_of(line)) for line in block]
    names = [key for _, key in keyed if key and key["key"].lower() in _NAMES]
    if not names:
        return block
    # Deeper names are those of attacks and the like.
    margin = min(len(key["margin"]) for key in names)
    if margin and not block[0].raw.startswith("- name:") and not any(line.stats for line in block):
        return block
    keys = {index: key for index, (_, key) in enumerate(keyed) if key and len(key["margin"]) == margin}
    starts = _starts(keys, block)
    records = [_record(keyed[start:end], margin) for start, end in pairwise([*starts, len(block)])]
    return [*block[: starts[0]], *(line for record in records for line in record)]


def _starts(keys: dict[int, re.Match[str]], block: Sequence[Line]) -> list[int]:
    """At each rule or blank line, if there is one name between each two. Else wherever the first key recurs."""
    first = min(keys)
    breaks = [index for index in keys if index == first or block[index].opens]
    named = [bisect(breaks, index) for index, key in keys.items() if key["key"].lower() in _NAMES]
    if breaks[1:] and named == list(range(1, len(breaks) + 1)):
        return breaks
    is_yaml_list = not all(key["bullet"] for key in keys.values())
    return [
        index for index, key in keys.items() if key["key"] == keys[first]["key"] or (is_yaml_list and key["bullet"])
    ]


def _record(keyed: Sequence[Keyed], margin: int) -> list[Line]:
    keyed = list(with_plain_figures(keyed))
    values = {
        key["key"].lower(): (line, line.raw[key.end() :].strip())
        for line, key in reversed(keyed)
        if key and len(key["margin"]) == margin
    }
    lines = [line for line, _ in keyed]
    own, name = next((values[key] for key in _NAMES if key in values), (None, ""))
    if not own or not name or own.stats:  # "Name: Orc, HD 1" is a stat line.
        return lines
    for line, key in keyed:
        if (
            key and line.stats and not opening_label(line.text) and "stat" not in key["key"].lower()
        ):  # "desc: rides a 2 HD newt"
            line.take_as_words()
    below = _with_varieties([(line, key) for line, key in keyed if line is not own], margin)
    name, _, comment = name.partition(" # ")
    return [
        Line(own.number, name, opens=True, level=RECORD),
        *below,
        *([Line(own.number, comment).set_aside()] if comment else []),
    ]


def _with_varieties(keyed: Sequence[Keyed], margin: int) -> Iterator[Line]:
    """A nested key with HD and AC under it names a variety. Nested HD with no AC, after the first, are a remark."""
    has_hd = False
    for at, (line, key) in enumerate(keyed):
        is_nested = key and len(key["margin"]) > margin
        if key and is_nested and key.end() == len(line.raw) and not is_part(key["key"]):
            kinds = _kinds_under(keyed[at + 1 : at + _MOST_KEYS], len(key["margin"]))
            if HD in kinds and kinds & PROTECTION:
                has_hd = False
                yield Line(line.number, key["key"], opens=True, level=COLUMN)
                continue
        if has_hd and key and key.end() == len(line.raw):
            _set_aside_ages(key, keyed[at + 1 : at + _MOST_AGE_KEYS])
        if line.stats and HD in line.stats.kinds:
            if has_hd and is_nested and not line.stats.kinds & PROTECTION:
                line.take_as_words()
            has_hd = True
        yield line


def _set_aside_ages(key: re.Match[str], below: Sequence[Keyed]) -> None:
    """Figures by age, or that go with other HD, aren't the monster's own. Those with an AC may be a variety's."""
    inner = deeper(below, len(key["margin"]))
    kinds = {kind for line, _ in inner if line.stats for kind in line.stats.kinds}
    if (HD in kinds or _AGES.match(key["key"])) and not kinds & PROTECTION:
        for line, _ in inner:
            line.set_aside()


def _kinds_under(keyed: Sequence[Keyed], margin: int) -> set[str]:
    """The numbers that the keys one level deeper give."""
    inner = deeper(keyed, margin)
    own = min((len(key["margin"]) for _, key in inner if key), default=0)
    return {
        kind for line, key in inner if key and len(key["margin"]) == own and line.stats for kind in line.stats.kinds
    }
