"""Dice are asked for by purpose, so that random, entered and enumerated dice all serve the same rules."""

from collections import deque
from collections.abc import Iterable
from typing import Protocol

from msgspec import Struct

from rules.refusal import Refusal
from rules.words.names import quoted

MONSTER_HP = "monster HP"
SECRET_ROLL = "secret roll"


class Roll(Struct, frozen=True):
    purpose: str
    sides: int
    faces: tuple[int, ...]
    entered: int = 0  # How many of the first faces came from real dice.

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def secret(self) -> bool:
        return self.purpose in (MONSTER_HP, SECRET_ROLL)


class Dice(Protocol):
    def roll(self, count: int, sides: int, purpose: str) -> Roll: ...


class Generator(Protocol):
    def randrange(self, stop: int, /) -> int: ...


class RandomDice:
    def __init__(self, generator: Generator) -> None:
        self._below = generator.randrange

    def roll(self, count: int, sides: int, purpose: str) -> Roll:
        return Roll(purpose, sides, tuple([self._below(sides) + 1 for _ in range(count)]))


class EnteredDice:
    """Faces from real dice for as long as they last, then other dice. Remembers all that it rolled."""

    def __init__(self, faces: Iterable[int], then: Dice) -> None:
        self.unused = deque(faces)
        self.rolls: list[Roll] = []
        self._then = then

    def roll(self, count: int, sides: int, purpose: str) -> Roll:
        entered = tuple(self.unused.popleft() for _ in range(min(count, len(self.unused))))
        for face in entered:
            if not 1 <= face <= sides:
                raise Refusal(
                    f"A d{sides} has no {face} (it was next in line, for {quoted(purpose)}). "
                    "Check the faces and their order: /help topic:dice."
                )
        rest = self._then.roll(count - len(entered), sides, purpose).faces
        self.rolls.append(Roll(purpose, sides, entered + rest, len(entered)))
        return self.rolls[-1]
