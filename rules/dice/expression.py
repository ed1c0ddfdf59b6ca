"""Amounts as they are written: a sum of dice, like 2d6+1, 4d6kh3, d% or 3d6x10."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from rules import limits
from rules.dice.source import Dice, Roll
from rules.refusal import Refusal
from rules.words.names import quoted, tidy
from rules.words.printed import FLAGS, plain, whole

LARGEST_NUMBER = 1_000_000
NUMBER = r"\d++(?:,\d{3}(?!\d))*+"
# A bare "d" drops, but after a space it is more likely another die: only "4d6 d1" can't be.
THROW = (
    r"(?P<count>\d*+) ?d ?(?P<sides>\d++|%)(?P<explodes>!)?"
    r"(?:(?P<choice> ?k[hl]?| ?d[hl]|d(?=\d)| d(?=1(?!\d)))(?P<chosen>\d*+)(?![a-wyz]))?"
)
_TERM = re.compile(
    rf" ?(?P<sign>[+-])? ?(?:(?P<times>{NUMBER}) ?[*×] ?)?"
    rf"(?:{THROW}|(?P<number>{NUMBER}))(?: ?[*x×] ?(?P<factor>{NUMBER}))?",
    FLAGS,
)


class Term(Struct, frozen=True):
    sign: int
    roll: Roll
    dropped: tuple[int, ...]  # Indexes of the faces that don't count.
    factor: int = 1
    extra: tuple[Roll, ...] = ()  # From explosions. Their faces are indexed after the first roll's.
    explodes: bool = False
    digits: bool = False  # The faces are tens and units.

    @property
    def faces(self) -> tuple[int, ...]:
        return sum((roll.faces for roll in self.extra), self.roll.faces)

    @property
    def value(self) -> int:
        faces = self.faces
        if self.digits:
            return 10 * faces[0] + faces[1]
        return self.sign * self.factor * (sum(faces) - sum(faces[index] for index in self.dropped))


class Total(Struct, frozen=True):
    value: int
    constant: int
    terms: tuple[Term, ...]


class Throw(Struct, frozen=True):
    """Some dice of one size, not yet rolled."""

    sign: int
    count: int
    sides: int
    kept: int
    highest: bool
    factor: int

    def __str__(self) -> str:
        factor = f"×{self.factor}" if self.factor > 1 else ""
        return f"{'-' if self.sign < 0 else '+'}{self.count}d{self.sides}{self.keeping}{factor}"

    @property
    def keeping(self) -> str:
        return f"k{'h' if self.highest else 'l'}{self.kept}" if self.kept < self.count else ""

    @property
    def extremes(self) -> tuple[int, int]:
        ones = self.sign * self.factor * self.kept
        return ones, ones * self.sides

    def roll(self, dice: Dice, purpose: str) -> Term:
        roll = dice.roll(self.count, self.sides, purpose)
        return Term(self.sign, roll, dropped_among(roll.faces, self.kept, self.highest), self.factor)


def dropped_among(faces: Sequence[int], kept: int, highest: bool) -> tuple[int, ...]:
    ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=highest)
    return tuple(sorted(ranked[kept:]))


class Expression(Struct, frozen=True):
    throws: tuple[Throw, ...]
    constant: int = 0

    def __str__(self) -> str:
        constant = f"{self.constant:+}" if self.constant or not self.throws else ""
        dice = "".join(map(str, self.throws))
        return (constant + dice if dice.startswith("-") else dice + constant).removeprefix("+")

    @property
    def least(self) -> int:
        return self.constant + sum(min(throw.extremes) for throw in self.throws)

    @property
    def most(self) -> int:
        return self.constant + sum(max(throw.extremes) for throw in self.throws)

    def roll(self, dice: Dice, purpose: str) -> Total:
        terms = tuple(throw.roll(dice, purpose) for throw in self.throws)
        return Total(self.constant + sum(term.value for term in terms), self.constant, terms)


@lru_cache(maxsize=512)
def read_amount(text: str) -> Expression:
    """A number or a sum of dice, with no label."""
    written = tidy(plain(text))
    throws: list[Throw] = []
    constant = end = count = 0
    while (term := _TERM.match(written, end)) and (term["sign"] or not end):
        end = term.end()
        sign = -1 if term["sign"] == "-" else 1
        factor = whole(term["times"] or "1") * whole(term["factor"] or "1")
        limits.within(factor, 1, LARGEST_NUMBER, "A multiplier")
        if term["number"]:
            constant += sign * factor * whole(term["number"])
            limits.within(constant, -LARGEST_NUMBER, LARGEST_NUMBER, "A number in a roll")
        elif term["explodes"] or is_d66(term):
            raise Refusal(f"Only /roll can roll {quoted(term[0])}. Roll it there, and give the number here.")
        else:
            throws.append(read_throw(term, sign, factor))
            count += throws[-1].count
            limits.room_for(count, limits.DICE, "dice in one roll", "Roll fewer at a time.")
    if not end:
        raise unreadable(text, "Write them like 2d6+1, 4d6kh3 or d%.")
    if written[end:]:
        raise unreadable(text, "Give only a number or dice, like 7 or 2d6+1.")
    return Expression(tuple(throws), constant)


def is_d66(term: re.Match[str]) -> bool:
    """With a count, as in 1d66, it is a die like any other."""
    return term["sides"] == "66" and not term["count"]


def read_throw(term: re.Match[str], sign: int = 1, factor: int = 1) -> Throw:
    """From a match of THROW."""
    count = whole(term["count"] or "1")
    sides = 100 if term["sides"] in ("%", "00") else whole(term["sides"])
    if not (1 <= count <= limits.DICE and 1 <= sides <= limits.SIDES):
        raise Refusal(
            f"A roll can have 1 to {limits.DICE} dice, of 1 to {limits.SIDES:,} sides. Try again within that."
        )
    choice, chosen = (term["choice"] or "").strip().lower(), whole(term["chosen"] or "1")
    kept = count - chosen if choice.startswith("d") else chosen if choice else count
    limits.within(kept, 1, count, "The number of dice kept")
    return Throw(sign, count, sides, kept, highest=choice not in ("kl", "dh"), factor=factor)


def unreadable(text: str, advice: str) -> Refusal:
    return Refusal(f"I can't read {quoted(text)} as dice. {advice}")
