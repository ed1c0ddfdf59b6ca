"""Dice as they are written: 2d6+1, 4d6kh3, d%, 3d6x10."""

import re

from msgspec import Struct

from rules import limits
from rules.dice.source import Dice, Roll
from rules.refusal import Refusal
from rules.words.names import quoted, tidy
from rules.words.printed import FLAGS, plain, whole

LONGEST_LABEL = 100
_LARGEST_NUMBER = 1_000_000
_NUMBER = r"\d++(?:,\d{3}(?!\d))*+"
_TERM = re.compile(
    rf" ?(?P<sign>[+-])? ?(?:(?P<times>{_NUMBER}) ?[*×] ?)?"
    r"(?:(?P<count>\d*+) ?d(?P<sides>\d++|%)(?: ?(?P<choice>k[hl]?|d[hl])(?P<chosen>\d*+)(?![a-wyz]))?"
    rf"|(?P<number>{_NUMBER}))(?: ?[*x×] ?(?P<factor>{_NUMBER}))?",
    FLAGS,
)
_LABEL = re.compile(r"(?: ?[#:] ?|,? )(.*)|", FLAGS)
# Taken for a label, any of these would leave the roll silently different from the one that was meant.
_MORE_NOTATION = re.compile(
    r"[(\[]? ?(?:[-+*×/÷^=<>!%.]|\d++(?!st|nd|rd|th)|d[\d%]|(?:x|k[hl]?|d[hl]?|r[or]?|e|times|plus|minus) ?\d|x\Z"
    r"|(?:keep|drop) (?:the )?(?:\d|high|low|best|worst))",
    FLAGS,
)


class Term(Struct, frozen=True):
    sign: int
    roll: Roll
    dropped: tuple[int, ...]  # Indexes of the faces that don't count.
    factor: int = 1

    @property
    def value(self) -> int:
        return self.sign * self.factor * (self.roll.total - sum(self.roll.faces[index] for index in self.dropped))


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
        keep = f"k{'h' if self.highest else 'l'}{self.kept}" if self.kept < self.count else ""
        factor = f"×{self.factor}" if self.factor > 1 else ""
        return f"{'-' if self.sign < 0 else '+'}{self.count}d{self.sides}{keep}{factor}"

    @property
    def extremes(self) -> tuple[int, int]:
        ones = self.sign * self.factor * self.kept
        return ones, ones * self.sides

    def roll(self, dice: Dice, purpose: str) -> Term:
        roll = dice.roll(self.count, self.sides, purpose)
        ranked = sorted(range(self.count), key=roll.faces.__getitem__, reverse=self.highest)
        return Term(self.sign, roll, tuple(sorted(ranked[self.kept :])), self.factor)


class Expression(Struct, frozen=True):
    throws: tuple[Throw, ...]
    constant: int = 0
    label: str = ""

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


def read_expression(text: str) -> Expression:
    throws, constant, rest = _read_terms(text)
    label = _LABEL.fullmatch(rest)
    if not label or (rest.lstrip()[:1] not in "#:" and _MORE_NOTATION.match(label[1])):
        raise _unreadable(text, "Write them like 2d6+1, 4d6kh3 or 3d6x10, with any label after a space or a #.")
    words = label[1] or ""
    return Expression(throws, constant, words if len(words) <= LONGEST_LABEL else words[: LONGEST_LABEL - 1] + "…")


def read_amount(text: str) -> Expression:
    """A number or dice, with no label."""
    throws, constant, rest = _read_terms(text)
    if rest:
        raise _unreadable(text, "Give only a number or dice, like 7 or 2d6+1.")
    return Expression(throws, constant)


def _read_terms(text: str) -> tuple[tuple[Throw, ...], int, str]:
    """The dice, the constant, and whatever follows them."""
    written = tidy(plain(text))
    throws: list[Throw] = []
    constant = end = count = 0
    while (term := _TERM.match(written, end)) and (term["sign"] or not end):
        end = term.end()
        sign = -1 if term["sign"] == "-" else 1
        factor = whole(term["times"] or "1") * whole(term["factor"] or "1")
        limits.within(factor, 1, _LARGEST_NUMBER, "A multiplier")
        if term["number"]:
            constant += sign * factor * whole(term["number"])
            limits.within(constant, -_LARGEST_NUMBER, _LARGEST_NUMBER, "A number in a roll")
        else:
            throws.append(_throw(term, sign, factor))
            count += throws[-1].count
            limits.room_for(count, limits.DICE, "dice in one roll", "Roll fewer at a time.")
    if not end:
        raise _unreadable(text, "Write them like 2d6+1, 4d6kh3 or d%.")
    return tuple(throws), constant, written[end:]


def _throw(term: re.Match[str], sign: int, factor: int) -> Throw:
    count = whole(term["count"] or "1")
    sides = 100 if term["sides"] in ("%", "00") else whole(term["sides"])
    if not (1 <= count <= limits.DICE and 1 <= sides <= limits.SIDES):
        raise Refusal(
            f"A roll can have 1 to {limits.DICE} dice, of 1 to {limits.SIDES:,} sides. Try again within that."
        )
    choice, chosen = (term["choice"] or "").lower(), whole(term["chosen"] or "1")
    kept = count - chosen if choice.startswith("d") else chosen if choice else count
    limits.within(kept, 1, count, "The number of dice kept")
    return Throw(sign, count, sides, kept, highest=choice not in ("kl", "dh"), factor=factor)


def _unreadable(text: str, advice: str) -> Refusal:
    return Refusal(f"I can't read {quoted(text)} as dice. {advice}")
