"""What a stat line says besides its numbers: traits, size, powers, attacks, how many appear, and the rest as a note."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from rules import limits
from rules.effects.powers import power_fields
from rules.monsters.traits import trait_fields
from rules.reading.amounts import AMOUNT, printed_amount
from rules.reading.attack_lists import Attack, unlabelled_attacks
from rules.reading.attack_runs import attacks_in_run, joined_runs
from rules.reading.clauses import Clause, balanced, clauses_of, outside, single_spaced, trimmed
from rules.reading.power_clauses import PowerReader, only_powers
from rules.reading.power_phrases import PHRASE, may_name_power
from rules.reading.stat_attacks import Listed, add_printed, list_attacks, list_damage, paired
from rules.reading.stat_passages import (
    AFTER_UNUSED,
    AFTER_VALUE,
    APPEARING,
    ATTACKS,
    DAMAGE,
    DESCRIPTION,
    SAVES,
    UNREAD,
    Passage,
)
from rules.reading.stat_traits import FLAG_WORDS, read_traits, without_traits
from rules.words.names import tidy
from rules.words.printed import FLAGS, any_of

_FLAG = re.compile(rf"({any_of(FLAG_WORDS)}) ", FLAGS)
_RUNS_ON = re.compile(rf"(?:[,:/×+&-]|{any_of('or|and|by|with|of|as|to|be|vs|against|from|not|no')})\Z", FLAGS)
_NEW_SENTENCE = re.compile(r"[A-Z][a-z]|spells:|immune |\Z")
_A_SAVE = re.compile(r"(?:poison|paraly\w++|petrif\w++|stone|breath|spells?):? \d++(?!d)", FLAGS)
_NUMBER_MET = re.compile(rf"(?>{AMOUNT})(?= ?\(|\.?\Z| [a-z])", FLAGS)
_SAYS_NOTHING = re.compile(any_of("and|with|none|nil") + r"|\W", FLAGS)
_ONLY_FIGURES = re.compile(r"(?:[^A-Za-z]++|[A-Za-z](?![A-Za-z]))++")
_BEFORE_DAMAGE = re.compile(r"mv|move|thac", FLAGS)
_KEPT_WHOLE = (UNREAD, DESCRIPTION)
_FULL_STOP = re.compile(r"[.!?] ")
_NOTHING = Listed([], [], [], 0)


def remark_fields(name: str, passages: Sequence[Passage], size: str | None, hd: int) -> dict[str, Any]:
    """The fields of a stat block that come from its words. `size` is the value labelled as one."""
    remarks = _Remarks(name, passages, size, hd)
    remarks.read(passages)
    return {
        **trait_fields(remarks.traits),
        **power_fields(remarks.reader.powers),
        "size": remarks.size,
        "printed": tuple(remarks.printed),
        "appearing": remarks.appearing,
        "note": _note(remarks.kept),
    }


class _Remarks:
    def __init__(self, name: str, passages: Sequence[Passage], size: str | None, hd: int) -> None:
        read = (passage.text for passage in passages if passage.kind not in _KEPT_WHOLE)
        words = ",".join(text for text in read if not _ONLY_FIGURES.fullmatch(text))
        self.traits, self.size = read_traits(name, _FLAG.sub(_apart_from_power, words), size)
        self.reader = PowerReader(max(hd, 1))
        self.printed: list[str] = []
        self.appearing: str | None = None
        self.kept: list[str] = []

    def read(self, passages: Sequence[Passage]) -> None:
        divided = [(one, () if one.kind in _KEPT_WHOLE else clauses_of(_unwrapped(one.text))) for one in passages]
        # The first list of attacks and the first of damage are read together, where the earlier of them stands.
        places = {one.kind: index for index, (one, _) in reversed(list(enumerate(divided)))}
        lists = {
            places[kind]: read(divided[places[kind]][1])
            for kind, read in ((ATTACKS, list_attacks), (DAMAGE, list_damage))
            if kind in places
        }
        earlier = min(lists, default=None)
        for index, (passage, clauses) in enumerate(divided):
            if index == earlier:
                self._attacks(*paired(*(lists.get(places.get(kind, -1), _NOTHING) for kind in (ATTACKS, DAMAGE))))
            if index in lists:
                self._passage(Passage(""), clauses[lists[index].length :], find_attacks=True)
            elif passage.kind in _KEPT_WHOLE:
                self._unread(passage)
            elif clauses or passage.kind == AFTER_UNUSED:
                self._passage(passage, self._number_met(passage, clauses), find_attacks=not lists)

    def _unread(self, passage: Passage) -> None:
        text = trimmed(balanced(passage.text).replace("|", " "))
        if any(map(str.isalnum, text)):
            self.kept.append(f"{passage.label} {text}")
        if passage.kind == DESCRIPTION:
            for sentence in filter(may_name_power, _FULL_STOP.split(text)):
                for clause in clauses_of(sentence):
                    self.reader.read(clause)

    def _number_met(self, passage: Passage, clauses: Sequence[Clause]) -> Sequence[Clause]:
        """Takes the number appearing, and returns the clauses without it."""
        found = _NUMBER_MET.match(clauses[0].text) if passage.kind == APPEARING and clauses else None
        amount = printed_amount(found[0]) if found and not self.appearing else None
        if not found or not amount or amount.least < 1:
            return clauses
        self.appearing = str(amount)
        return [Clause(trimmed(clauses[0].text[found.end() :])), *clauses[1:]]

    def _passage(self, passage: Passage, clauses: Sequence[Clause], *, find_attacks: bool) -> None:
        label = passage.label
        if passage.kind == AFTER_UNUSED:
            self.kept.append(label)
            label = ""
        may_have_run = find_attacks and (passage.field or _BEFORE_DAMAGE.match(label))
        for at, clause in enumerate(joined_runs(clauses) if may_have_run else clauses):
            if may_have_run and not self.printed and (run := attacks_in_run(clause.text, is_first=not at)):
                for attack in run:
                    add_printed(self.printed, attack)
                kept = self._unsaid(clause)
            elif passage.kind == SAVES and _A_SAVE.search(clause.text):
                kept = [clause.text]
            else:
                kept = self._clause(clause, find_attacks=find_attacks)
            self.kept += [f"{label} {text}" for text in kept[:1]] + kept[1:]
            if kept or passage.kind in (AFTER_VALUE, APPEARING):
                label = ""

    def _clause(self, clause: Clause, *, find_attacks: bool) -> list[str]:
        if clause.opens and _ONLY_FIGURES.fullmatch(clause.text):  # As most of a stat line is.
            return [clause.text]
        attacks, rest = unlabelled_attacks(clause.text) if find_attacks else ([], "")
        if not attacks:
            return self._unsaid(clause)
        unsaid = [text for attack in attacks for text in self._attack(attack)]
        # The "rusty" of "rusty sword (1d6)" makes no sense alone.
        return [clause.text] if self._unsaid(Clause(trimmed(rest))) else unsaid

    def _attacks(self, attacks: Sequence[Attack], others: Sequence[str]) -> None:
        self.kept += [text for attack in attacks for text in self._attack(attack)]
        self.kept += [text for other in others for text in self._unsaid(Clause(other))]

    def _attack(self, attack: Attack) -> list[str]:
        if attack.is_blow:
            self.reader.read(Clause(attack.name))
        return [kept for text in add_printed(self.printed, attack) for kept in self._unsaid(Clause(text))]

    def _unsaid(self, clause: Clause) -> list[str]:
        """Takes the clause's powers. Part of a clause would be hard to follow, so it is kept whole or not at all."""
        left = without_traits(self.reader.read(clause), self.traits, self.size)
        return [clause.text] if _SAYS_NOTHING.sub("", left) else []


def _apart_from_power(flag: re.Match[str]) -> str:
    return f"{flag[1]}," if PHRASE.match(flag.string, flag.end()) else flag[0]


def _unwrapped(text: str) -> str:
    """With a space for each line break that only wraps a sentence."""
    if "\n" not in text[:-1]:
        return text
    text = balanced(text)
    lines, at = text.split("\n"), 0
    flat, parts = outside(text), [lines[0]]
    for above, line in pairwise(lines):
        at += len(above) + 1
        starts = not above or _NEW_SENTENCE.match(line) or only_powers(line) or only_powers(above)
        ends = starts and flat[at - 1] == "\n" and not _RUNS_ON.search(above[-10:])
        parts += ["\n" if ends else " ", line]
    return "".join(parts)


def _note(kept: Iterable[str]) -> str:
    note = ""
    for part in dict.fromkeys(single_spaced(part) if part.isprintable() else tidy(part) for part in kept):
        note += (" " if note.endswith((".", "!", "?")) else ", ") + part if note else part
        if len(note) > limits.NOTE:
            return note[: limits.NOTE - 1].rstrip(" ,") + "…"
    return note
