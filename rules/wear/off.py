"""No wear, though notches can still be marked by hand."""

from rules.dice.contest import Trial
from rules.dice.source import Dice
from rules.gear.item import Item
from rules.wear.by_the_notch import RepairedByTheNotch
from rules.wear.system import Use


class Off(RepairedByTheNotch):
    summary = "gear never wears by itself, and damaged gear works as well as ever"
    automatic = False
    penalised: tuple[Use, ...] = ()

    def wear(self, item: Item, dice: Dice) -> Trial | None:
        item.notches += 1
        return None
