"""Necropraxis's later wear rules: sound, damaged, ruined."""

from rules.dice.contest import Trial
from rules.dice.source import Dice
from rules.gear.item import DAMAGED, RUINED, Item, rounded_up
from rules.refusal import Refusal
from rules.wear.system import Use


class Simple:
    summary = "one wear damages an item, and a second ruins it"
    automatic = True
    penalised: tuple[Use, ...] = ("damage", "protection")

    def wear(self, item: Item, dice: Dice) -> Trial | None:
        item.notches = DAMAGED if item.state == "sound" else RUINED
        return None

    def mendable(self, item: Item, notches: int | None) -> int:
        if notches is not None and notches < item.notches:
            raise Refusal("Under simple wear an item is repaired whole. Leave out notches.")
        return item.notches if item.state == "damaged" else 0

    def repair_cost(self, price: int, notches: int) -> int:
        return rounded_up(price, 2) if notches else 0
