"""A roll against a number, with every modifier named."""

from typing import NamedTuple

from msgspec import Struct

from rules.dice.source import Dice, Roll


class Modifier(NamedTuple):
    name: str
    value: int
    secret: bool = False  # It gives away one of a monster's numbers.


Modifiers = tuple[Modifier, ...]


def total(modifiers: Modifiers) -> int:
    return sum([modifier.value for modifier in modifiers])


def counting(*modifiers: Modifier) -> Modifiers:
    """Those that make a difference."""
    return tuple([modifier for modifier in modifiers if modifier.value])


class Contest(Struct, frozen=True, omit_defaults=True):
    purpose: str
    target: int
    against: str = ""  # What the table calls the target: TN, AC, STR.
    modifiers: Modifiers = ()
    target_parts: Modifiers = ()  # Already counted in `target`.
    under: bool = False
    naturals: bool = False  # A natural 20 succeeds and a natural 1 fails.
    secret: bool = False  # The target gives away one of a monster's numbers.
    count: int = 1
    sides: int = 20

    def roll(self, dice: Dice) -> "Trial":
        roll = dice.roll(self.count, self.sides, self.purpose)
        natural = roll.total
        result = natural + total(self.modifiers)
        if self.naturals and natural in (1, 20):
            success = natural == 20
        else:
            success = result <= self.target if self.under else result >= self.target
        return Trial(self, roll, result, success)


class Trial(Struct, frozen=True):
    contest: Contest
    roll: Roll
    total: int
    success: bool

    @property
    def natural(self) -> int:
        return self.roll.total
