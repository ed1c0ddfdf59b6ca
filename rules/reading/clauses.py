"""Divides words at their punctuation, leaving whatever is in brackets whole."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.words.printed import FLAGS

_BRACKET = re.compile(r"[()\[\]]")
_PLAINLY_PAIRED = re.compile(r"(?:[^()\[\]]++|[(\[][^()\[\]]*+[)\]])*+")
_SENTENCE_END = re.compile(r"[;|\n]|(?<=[a-z]{3}[.!?]) |(?<=[\d)\]][.!?]) |(?<=[a-z]) - (?=[a-z])", FLAGS)
_COMMA = re.compile(r"(?<!\d),|,(?!\d{3})", FLAGS)
_HAS_WORD = re.compile(r"\w")


class Clause(NamedTuple):
    text: str
    opens: bool = True  # It starts a sentence, so no list runs on into it.


@lru_cache(maxsize=8192)  # Books say the same few things of most monsters.
def clauses_of(text: str) -> tuple[Clause, ...]:
    clauses = []
    for sentence in split_outside(_SENTENCE_END, balanced(text)):
        parts = [trimmed(part) for part in split_outside(_COMMA, sentence) if _HAS_WORD.search(part)]
        clauses += [Clause(part, not index) for index, part in enumerate(parts)]
    return tuple(clauses)


def trimmed(text: str) -> str:
    """Single-spaced, and without the marks that joined it to its neighbours."""
    return single_spaced(text).lstrip(" ,:=/.").removeprefix("- ").rstrip(" ,:=/-")


def single_spaced(text: str) -> str:
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def balanced(text: str) -> str:
    """With a space for each bracket that has no partner."""
    if _PLAINLY_PAIRED.fullmatch(text):
        return text
    paired = {index for pair in _pairs(text) for index in pair}
    return _BRACKET.sub(lambda bracket: bracket[0] if bracket.start() in paired else " ", text)


def outside(text: str) -> str:
    """The same length, with what is in brackets blanked."""
    if "(" not in text and "[" not in text:
        return text
    parts, done = [], 0
    for start, end in sorted(_pairs(text)):
        if start >= done:
            parts += [text[done : start + 1], "".ljust(end - start - 1, "_")]
            done = end
    return "".join(parts) + text[done:]


def split_outside(mark: re.Pattern[str], text: str) -> list[str]:
    if not mark.search(text):
        return [text]
    edges = [0, *(edge for found in mark.finditer(outside(text)) for edge in found.span()), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _pairs(text: str) -> list[tuple[int, int]]:
    opened, pairs = [], []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif opened:
            pairs.append((opened.pop(), bracket.start()))
    return pairs
