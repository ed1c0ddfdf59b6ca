"""Necropraxis's first wear rules: six notches, and a chance of ruin from the third on."""

from rules.dice.contest import Contest, Trial
from rules.dice.source import Dice
from rules.gear.item import RUINED, Item
from rules.wear.by_the_notch import RepairedByTheNotch
from rules.wear.system import Use


class Notches(RepairedByTheNotch):
    summary = "gear takes notches: damaged at 3, ruined at 6"
    automatic = True
    penalised: tuple[Use, ...] = ("attack", "protection")

    def wear(self, item: Item, dice: Dice) -> Trial | None:
        at_risk = item.state == "damaged" and item.notches + 1 < RUINED
        ruin = Contest("ruin", item.rank, "quality", under=True, sides=6).roll(dice) if at_risk else None
        item.notches = RUINED if ruin and ruin.success else item.notches + 1
        return ruin
