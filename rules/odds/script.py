"""Dice that fall as they are told to."""

from rules.dice.source import Roll

Faces = tuple[int, ...]
Script = tuple[Faces, ...]  # One entry for each roll.


class RollWanted(Exception):
    """The rule asked for a roll past the end of the script. Its arguments are the count and the sides."""


class ScriptedDice:
    def __init__(self, script: Script) -> None:
        self._rolls = iter(script)

    def roll(self, count: int, sides: int, purpose: str) -> Roll:
        faces = next(self._rolls, None)
        return Roll(purpose, sides, self.unscripted(count, sides) if faces is None else faces)

    def unscripted(self, count: int, sides: int) -> Faces:
        raise RollWanted(count, sides)


class ScriptThenOnes(ScriptedDice):
    """For when the later rolls don't matter."""

    def unscripted(self, count: int, sides: int) -> Faces:
        return (1,) * count
