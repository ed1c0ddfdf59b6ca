"""Blocks of `key: value` lines that have a `name`, as in YAML, front matter and a `statblock` fence."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from rules.reading.entry_names import is_part
from rules.reading.outline_line import COLUMN, PROTECTION, RECORD, Line
from rules.reading.stat_fields import HD, opening_label

_KEY = re.compile(
    r"""(?P<margin>\s*+(?P<bullet>[-*+]\s++)?)[*_"]*+(?P<key>[A-Za-z][\w .-]{0,30}?)[*"]*+\s?(?:::?|=)[*_]*+(?=\s|\Z)"""
)
_QUOTED = re.compile(r"""\s*+(["'])(.*)\1,?""")
_NAMES = ("name", "monster", "monster name", "monster_name", "creature", "title")
_AGES = re.compile(r"ages?(?![a-z])", re.IGNORECASE)
_LONGEST_KEY = 60
_MOST_KEYS = 40
_MOST_AGE_KEYS = 400

_Keyed = tuple[Line, re.Match[str] | None]


def with_records(block: list[Line]) -> list[Line]:
    """The same lines, with each record's name as a heading above it."""
    keyed = [(line, _key(line)) for line in block]
    names = [key for _, key in keyed if key and key["key"].lower() in _NAMES]
    if not names:
        return block
    # Deeper names are those of attacks and the like.
    margin = min(len(key["margin"]) for key in names)
    if margin and not block[0].raw.startswith("- name:") and not any(line.stats for line in block):
        return block
    keys = {index: key for index, (_, key) in enumerate(keyed) if key and len(key["margin"]) == margin}
    first = next(iter(keys.values()))["key"]
    is_yaml_list = not all(key["bullet"] for key in keys.values())
    starts = [index for index, key in keys.items() if key["key"] == first or (is_yaml_list and key["bullet"])]
    records = [_record(keyed[start:end], margin) for start, end in pairwise([*starts, len(block)])]
    return [*block[: starts[0]], *(line for record in records for line in record)]


def _key(line: Line) -> re.Match[str] | None:
    start = line.raw[:_LONGEST_KEY]
    return _KEY.match(start) if not line.level and (":" in start or "=" in start) else None


def unquoted(raw: str) -> str:
    """Without the quotation marks around a key's value, if it has any."""
    key = _KEY.match(raw[:_LONGEST_KEY]) if raw.endswith(('"', "'", '",')) else None
    value = key and _QUOTED.fullmatch(raw, key.end())
    return f"{key['margin']}{key['key']}: {value[2]}" if key and value else raw


def _record(keyed: Sequence[_Keyed], margin: int) -> list[Line]:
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
    return [Line(own.number, name, opens=True, level=RECORD), *below]


def _with_varieties(keyed: Sequence[_Keyed], margin: int) -> Iterator[Line]:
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


def _set_aside_ages(key: re.Match[str], below: Sequence[_Keyed]) -> None:
    """Figures by age, or that go with other HD, aren't the monster's own. Those with an AC may be a variety's."""
    deeper = _deeper(below, len(key["margin"]))
    kinds = {kind for line, _ in deeper if line.stats for kind in line.stats.kinds}
    if (HD in kinds or _AGES.match(key["key"])) and not kinds & PROTECTION:
        for line, _ in deeper:
            line.set_aside()


def _deeper(keyed: Sequence[_Keyed], margin: int) -> list[_Keyed]:
    return list(takewhile(lambda one: not one[1] or len(one[1]["margin"]) > margin, keyed))


def _kinds_under(keyed: Sequence[_Keyed], margin: int) -> set[str]:
    """The numbers that the keys one level deeper give."""
    deeper = _deeper(keyed, margin)
    own = min((len(key["margin"]) for _, key in deeper if key), default=0)
    return {
        kind for line, key in deeper if key and len(key["margin"]) == own and line.stats for kind in line.stats.kinds
    }
