"""Names as people type them: any case, accent, apostrophe or spacing."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeVar, runtime_checkable

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rules import limits
from rules.refusal import Refusal

_IGNORED = re.compile("[\\s'‘’ʼ`´\"“”\\-‐-―_\u0300-\u036f\u200b-\u200f\ufe0f]")
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_JOINER = "\u200d"  # Invisible, but emoji and some scripts are spelled with it.
_LISTED = 8
_ONE_SLIP_FROM, _TWO_SLIPS_FROM = 5, 12  # Letters. A shorter name is a slip away from too many words.


class Named(Protocol):
    @property
    def name(self) -> str: ...


class Word(NamedTuple):
    """A bare name, to be looked for like anything else."""

    name: str


@runtime_checkable
class Indexed(Protocol):
    """A collection that can tell its members' names more cheaply than it can give the members."""

    def names(self) -> list[str]: ...


N = TypeVar("N", bound=Named)


def names_in(kept: Mapping[str, Named]) -> list[str]:
    return kept.names() if isinstance(kept, Indexed) else [one.name for one in kept.values()]


def words_in(kept: Mapping[str, Named]) -> list[Word]:
    return list(map(Word, names_in(kept)))


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """The form in which two names are the same name."""
    return _IGNORED.sub("", unicodedata.normalize("NFKD", name).casefold()).translate(_UNACCENTED)


def tidy(text: str) -> str:
    """One line, single-spaced, without control or direction characters."""
    if text.isprintable():  # As nearly all is, and far quicker to ask.
        return " ".join(text.split())
    seen = (c for c in text if c.isspace() or c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(seen).split())


def clean(text: str, what: str = "A name") -> str:
    """A new name, tidied, or a refusal."""
    name = tidy(text)
    if not fold(name):
        raise Refusal(f"{what} can't be blank. Type at least one letter.")
    if len(name) > limits.NAME:
        raise Refusal(f"{what} can have at most {limits.NAME} characters. Shorten {quoted(name)}.")
    return name


def quoted(text: str) -> str:
    """Typed text, cut short enough to repeat in a refusal."""
    text = tidy(text[:200])
    return f"“{text[: limits.NAME]}{'…' if len(text) > limits.NAME else ''}”"


def listed(names: Sequence[str]) -> str:
    more = len(names) - _LISTED
    return ", ".join(names[:_LISTED]) + (f" and {more} more" if more > 0 else "")


def numbered(name: str, number: int) -> str:
    suffix = f" {number}"
    return name[: limits.NAME - len(suffix)].rstrip() + suffix


def unused(name: str, taken: Iterable[str]) -> str:
    """`name`, or the first of `name 2`, `name 3`… that is free."""
    folded = {fold(other) for other in taken}
    candidate, number = name, 1
    while fold(candidate) in folded:
        number += 1
        candidate = numbered(name, number)
    return candidate


def exactly(text: str, candidates: Iterable[N]) -> list[N]:
    return [candidate for candidate in candidates if fold(candidate.name) == fold(text)]


def matches(text: str, candidates: Sequence[N]) -> list[N]:
    """Whatever has that very name, else begins with it, else has a word that does."""
    typed = fold(text)
    if not typed:
        return []
    holding = [c for c in candidates if typed in fold(c.name)]  # Few, even of a whole bestiary.
    return (
        exactly(text, holding)
        or [c for c in holding if fold(c.name).startswith(typed)]
        or [c for c in holding if any(fold(word).startswith(typed) for word in c.name.split())]
    )


def find(text: str, candidates: Sequence[N], what: str, remedy: str) -> N:
    """The one candidate that `text` means. `remedy` is the advice when there are none at all."""
    found = matches(text, candidates)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{quoted(text)} could be {listed([c.name for c in found])}. Type more of the name.")
    raise unknown(text, candidates, what, remedy)


def unknown(text: str, candidates: Sequence[Named], what: str, remedy: str) -> Refusal:
    near = nearest(text, [c.name for c in candidates], 3)
    advice = f"Did you mean {' or '.join(near)}?" if near else remedy
    return Refusal(f"There is no {what} called {quoted(text)}. {advice}")


def nearest(text: str, names: Sequence[str], count: int, least_score: int = 0) -> list[str]:
    """The names most like `text`, best first."""
    typed = text[: 2 * limits.NAME]
    ranked = process.extract(typed, names, scorer=fuzz.WRatio, processor=fold, limit=count, score_cutoff=least_score)
    return [name for name, _, _ in ranked]


def misspelt(text: str, names: Iterable[str]) -> str | None:
    """The name that `text` is but for a slip or two after its first letter. None if it is that very name."""
    typed = fold(text)
    alike = (name for name in names if fold(name)[:1] == typed[:1] and len(fold(name)) >= _ONE_SLIP_FROM)
    slips, name = min(((OSA.distance(typed, fold(name)), name) for name in alike), default=(0, ""))
    return name if 0 < slips <= (2 if len(fold(name)) >= _TWO_SLIPS_FROM else 1) else None
