"""Reads monsters from stat lines, as referees type them and as books print them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rules.monsters.stat_block import StatBlock, StatLine
from rules.monsters.traits import trait_fields
from rules.reading.counts import read_count
from rules.reading.stat_entries import Entry, split_entries
from rules.reading.stat_fields import AAC, AC, ARMOUR, HD, HP, LABELS, MORALE, OTHER, SIZE, Field, find_fields
from rules.reading.stat_traits import ONLY_FLAGS, read_traits
from rules.reading.stat_values import read_hd, read_hp, read_morale, read_protection
from rules.refusal import Refusal
from rules.words import names
from rules.words.plurals import singular
from rules.words.printed import FLAGS, any_of, unmarked

__all__ = ["has_stats", "read_count", "read_entry", "read_parts", "read_stat_line", "read_stat_lines"]

_EXAMPLE = "4 goblins HD 1-1 HP 3 AC 6"
_STAT_LABEL = re.compile(any_of(f"{LABELS[HD]}|{LABELS[HP]}"), FLAGS)
_LIST_NUMBER = re.compile(r"\A\d{1,3}[a-z]?[.):] ", FLAGS)
_PLACE = re.compile(r"\A[^:\n]{1,40}+: (?=\d++ [a-z])", FLAGS)  # "Guardroom: 3 goblins"
_NAME_END = re.compile(r"[:;|\n]| - |[(\[](?![^()\[\]]*+[)\]])")
_NAMELESS = re.compile(r"\s*+(?:an? |(\d++ ))?", FLAGS)  # The name comes later: "2 3HD ogres".
_TIMES = re.compile(r",? [x×] ?(\d++)\s*+", FLAGS)
_SECOND_COUNT = re.compile(r"(?:,| and| &| \+) \d++ [a-z]", FLAGS)
_NAME_AFTER = re.compile(r" ([^,;:|(\n]++)")
_QUOTES = {'"': '"', "“": "”", "'": "'", "‘": "’"}


def has_stats(text: str) -> bool:
    """Whether this is meant as a stat line, even a faulty one, and not as the name of a monster."""
    text = unmarked(text)
    return bool(_STAT_LABEL.search(text)) or any(field.value for field in find_fields(text))


def read_stat_line(text: str) -> StatLine:
    first, *others = read_stat_lines(text)
    if others:
        raise Refusal(f"That is {len(others) + 1} stat lines, and there is room here for one. Give them one at a time.")
    return first


def read_stat_lines(text: str) -> list[StatLine]:
    text = unmarked(text)
    entries = list(split_entries(text, list(find_fields(text)))) or [Entry(0, len(text), ())]
    return [read_entry(text, entry) for entry in entries]


def read_entry(text: str, entry: Entry) -> StatLine:
    """One of the entries of unmarked text."""
    head = text[entry.start : entry.fields[0].start if entry.fields else entry.end]
    edges = [*entry.fields, Field(OTHER, "", entry.end, entry.end)]
    between = [text[field.end : following.start] for field, following in pairwise(edges)]
    if between and (nameless := _NAMELESS.fullmatch(head)) and (name := _NAME_AFTER.match(between[0])):
        head, between[0] = (nameless[1] or "") + name[1], between[0][name.end() :]
    if between and entry.fields[-1].kind != OTHER and (times := _TIMES.fullmatch(between[-1])) and head[:1].isalpha():
        head = f"{times[1]} {head}"
    return read_parts(head, entry.fields, ",".join(between))


def read_parts(head: str, fields: Sequence[Field], words: str) -> StatLine:
    """A monster from the text before its fields, the fields, and whatever else was said of it."""
    typed_name, more_words = _split_head(head)
    values = {field.kind: field.value for field in reversed(fields)}
    if HD not in values:
        subject = names.quoted(typed_name) if typed_name else "that"
        raise Refusal(f"I can't find a number of HD for {subject}. Give a name and HD, like: {_EXAMPLE}.")
    if sum(field.kind == HD for field in fields) > 1 or _SECOND_COUNT.search(typed_name):
        raise Refusal(
            f"{names.quoted(typed_name)} seems to be more than one monster, and I can't tell where the next starts. "
            "Give each a name and HD, with a semicolon between them."
        )
    count, name = read_count(typed_name)
    if not names.fold(name) or name.isdigit():
        raise Refusal(f"The monster needs a name before its HD and other numbers, like: {_EXAMPLE}.")
    hd, hp = read_hd(values[HD])
    # A book's average, "HD 1 (4hp)", gives way to a list of this group's own.
    hp = max([*(read_hp(field.value, hd) for field in fields if field.kind == HP), hp], key=len)
    count = _count_with(hp, count, name)
    name = names.clean(_capitalised(singular(name) if count and count > 1 else name), "A monster's name")
    armour, ac = read_protection(values.get(ARMOUR), values.get(AC), values.get(AAC))
    traits, size = read_traits(name, f"{more_words},{words}", values.get(SIZE))
    morale = read_morale(values.get(MORALE))
    block = StatBlock(
        name=name, hd=str(hd), hp=hp, armour=armour, ac=ac, morale=morale, size=size, **trait_fields(traits)
    )
    return StatLine(block, count)


def _split_head(head: str) -> tuple[str, str]:
    """The name with its count, and the remarks after it."""
    head = _PLACE.sub("", _LIST_NUMBER.sub("", head.lstrip(" \n|;,")))
    end = _NAME_END.search(head)
    name, remarks = (head[: end.start()], head[end.start() :].partition("\n")[0]) if end else (head, "")
    first, *parts = name.rstrip(" ,.=/-").removesuffix(" with").split(",")
    kept = [first]
    for part in parts:
        # "Bat, Large" is a name as books index it. "Goblin, short bow" isn't.
        if ONLY_FLAGS.fullmatch(part) and part.islower():
            remarks += f",{part}"
        elif part.strip() != first:
            kept.append(part)
    name = ",".join(kept).strip()
    if name[1:] and _QUOTES.get(name[0]) == name[-1] and name[-1] not in name[1:-1]:
        name = name[1:-1]
    return name, remarks


def _count_with(hp: tuple[int, ...], count: int | None, name: str) -> int | None:
    if len(hp) <= 1:
        return count
    if count not in (None, len(hp)):
        raise Refusal(
            f"{names.quoted(name)} has a count of {count} but {len(hp)} figures for HP. "
            "Give one for each, or one for all."
        )
    return len(hp)


def _capitalised(name: str) -> str:
    return name[:1].title() + name[1:]
