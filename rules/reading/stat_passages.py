"""The words of a stat line that aren't its numbers, each under the label that it follows."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.reading.stat_fields import AAC, AC, APPEARING_LABEL, ATTACKS_LABEL, DAMAGE_LABEL, IN_WORDS, OTHER, Field
from rules.words.printed import FLAGS, any_of

WORDS, ATTACKS, DAMAGE, APPEARING, SAVES = "words", "attacks", "damage", "appearing", "saves"
UNREAD = "unread"  # Goes straight to the note.
DESCRIPTION = "description"  # Goes to the note whole, and may give powers.
AFTER_VALUE = "after value"  # Its label, if any, is only for its first clause.
AFTER_UNUSED = "after unused value"  # Its label is kept even if no words follow.
_KIND = re.compile(
    rf"(?P<{ATTACKS}>{ATTACKS_LABEL})|(?P<{DAMAGE}>{DAMAGE_LABEL}|d)|(?P<{APPEARING}>{APPEARING_LABEL})"
    rf"|(?P<{SAVES}>sv|sav[a-z ]++)",
    FLAGS,
)
_OTHER_AC = re.compile(r"\s?\[\d++\]")
_EACH = re.compile(r"\A ?(?:each|ea)\b", FLAGS)
_QUALIFIES = re.compile(r"\s?(?:" + any_of("or|to|in|with|without|when|if|vs|against") + r"|/ ?\d|, \d++\s\[)", FLAGS)
_ASIDE = re.compile(r"\s?\([^()]*+\)")
# A label in the middle of a phrase is one of its words: "breath weapon 3d6", "poison save +2", "2 attacks 1d6".
_MID_PHRASE = re.compile(
    r"(?:breath (?:attack|damage)|[\w×] weapons?|(?<![\d/])\d attacks?):? [\dd]\Z|[a-z]{4} saves? [+-]\Z"
    r"|\d[d-]\d++ [a-z]++ dmg\W?\Z",
    FLAGS,
)
_COUNT_THEN_BLOWS = re.compile(r"[,;] \d attacks: [a-z]++ \d++[d-]\d++(?: each)? \+ \d", FLAGS)
_LOOK_BACK = 20


class Passage(NamedTuple):
    text: str
    label: str = ""  # Goes before it in the note.
    kind: str = WORDS
    field: Field | None = None  # The value that it follows.
    field_text: str = ""

    def with_field(self) -> "Passage":
        """For when that value wasn't used, and so belongs in the note."""
        return self._replace(label=self.field_text, kind=AFTER_UNUSED)


def passages_of(text: str, fields: Sequence[Field], between: Sequence[str]) -> list[Passage]:
    """`between` has the words after each field."""
    groups: list[tuple[Field, list[str]]] = []
    for field, words in zip(fields, between, strict=True):
        if groups and field.kind == OTHER and _continues(text, groups[-1][0], field):
            groups[-1][1].append(text[field.start : field.end] + words)
        else:
            groups.append((field, [words]))
    return [_passage(text, field, "".join(words)) for field, words in groups]


def _continues(text: str, last: Field, field: Field) -> bool:
    if text[field.start - 1] == "\n" and text[field.start].isupper():
        return False
    if _COUNT_THEN_BLOWS.match(text, max(field.start - 4, 0)):
        return True
    around = text[max(field.start - _LOOK_BACK, 0) : field.end - len(field.value) + 1]
    # The number in "HD 4 attacks 2" belongs to the label before it.
    return bool(_MID_PHRASE.search(around)) and (field.start > last.end + 1 or _kind(_label(text, last)) == ATTACKS)


def _label(text: str, field: Field) -> str:
    return " ".join(text[field.start : field.end - len(field.value)].split()).rstrip(" |=")


@lru_cache(maxsize=256)
def _kind(label: str) -> str:
    found = _KIND.fullmatch(label.rstrip(" :.-"))
    return (found and found.lastgroup) or WORDS


def _passage(text: str, field: Field, words: str) -> Passage:
    if field.kind in (OTHER, IN_WORDS):
        label = _label(text, field) + (":" if words.startswith(":") and not field.value else "")
        return Passage(field.value + words, label, _kind(label))
    written = " ".join(text[field.start : field.end].split())
    if field.kind in (AC, AAC) and (other := _OTHER_AC.match(words)):
        written, words = f"{written} {other[0].strip()}", words[other.end() :]
    words = _EACH.sub("", words)
    bare = written.replace(field.value, "").partition("[")[0].strip(" :=|")
    written += "," if words.startswith(",") and _QUALIFIES.match(words) else ""
    label = written if _QUALIFIES.match(words) else bare if _ASIDE.match(words) else ""
    return Passage(words, label, AFTER_VALUE, field=field, field_text=written)
