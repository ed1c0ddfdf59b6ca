"""What wound dice mean for someone who falls."""

from typing import NamedTuple, Protocol

from rules.characters.character import Status
from rules.dice.source import Dice, Roll


class Wound(NamedTuple):
    status: Status
    rolls: tuple[Roll, ...] = ()
    helmet_ruined: bool = False


class FallingSystem(Protocol):
    summary: str

    def wound(self, wound_dice: int, helmet: bool, dice: Dice) -> Wound:
        """The fate of someone with at least one wound die."""


class WoundTable:
    """Partholon's table, read by the highest die."""

    summary = "the fallen throw wound dice, and wake injured or lie dying"

    def wound(self, wound_dice: int, helmet: bool, dice: Dice) -> Wound:
        roll = dice.roll(wound_dice, 6, "wound dice")
        highest = max(roll.faces)
        saved_by_helmet = helmet and highest == 3
        return Wound("down" if highest <= 2 or saved_by_helmet else "dying", (roll,), saved_by_helmet)


class Death:
    summary = "any wound die is death"

    def wound(self, wound_dice: int, helmet: bool, dice: Dice) -> Wound:
        return Wound("dead")
