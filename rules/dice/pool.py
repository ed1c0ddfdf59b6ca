"""The dice in front of a character, and how they look from outside."""

from typing import Annotated

from msgspec import Meta, Struct

from rules import limits

Face = Annotated[int, Meta(ge=0, le=limits.HP)]
MOST_DICE = 200


class Die(Struct):
    face: Face  # 0: lost.
    rolled: Face  # Healing stops here.
    static: bool = False
    tired: bool = False  # Losing it cost a fatigue, which healing it takes away.


class Pool(Struct):
    dice: Annotated[list[Die], Meta(max_length=MOST_DICE)] = []
    sides: Annotated[int, Meta(ge=2, le=20)] = 6
    fresh: bool = True  # No blow has landed on it yet.

    @property
    def standing(self) -> list[Die]:
        """In the order that they are hit: highest first, and static before rolled."""
        return sorted([die for die in self.dice if die.face], key=lambda die: (die.face, die.static), reverse=True)


class Vigour(Struct, frozen=True, omit_defaults=True):
    """What a character has left, in the terms of whichever system is in play."""

    faces: tuple[int, ...] = ()  # Highest first. Plain HP are one face.
    static: tuple[int, ...] = ()
    sides: int = 6
    unthrown: int | None = None
    max_hp: int | None = None
    fatigue: int = 0
    thrown: bool = True

    @property
    def pool(self) -> list[int]:
        return sorted(self.faces + self.static, reverse=True)
