"""What every wear system provides."""

from typing import Literal, Protocol

from rules.dice.contest import Trial
from rules.dice.source import Dice
from rules.gear.item import Item

Use = Literal["attack", "damage", "protection"]


class WearSystem(Protocol):
    summary: str
    automatic: bool  # Natural rolls wear gear.
    penalised: tuple[Use, ...]  # What a damaged item does 1 less of.

    def wear(self, item: Item, dice: Dice) -> Trial | None:
        """Give an item that isn't ruined one wear. Returns the roll to ruin it, if there was one."""

    def mendable(self, item: Item, notches: int | None) -> int:
        """How many notches a repair takes off, when `notches` are asked for (None: all)."""

    def repair_cost(self, price: int, notches: int) -> int: ...


def penalty(wear: WearSystem, item: Item, use: Use) -> int:
    return -1 if item.state == "damaged" and use in wear.penalised else 0
