"""No wound table: whoever would roll on it dies."""

from rules.dice.source import Dice
from rules.falling.system import Wound


class Death:
    summary = "any wound die is death"

    def wound(self, wound_dice: int, helmet: bool, dice: Dice) -> Wound:
        return Wound("dead")
