"""Repairs that are paid for notch by notch."""

from rules.gear.item import RUINED, Item, rounded_up


class RepairedByTheNotch:
    def mendable(self, item: Item, notches: int | None) -> int:
        return min(item.notches, notches or RUINED)

    def repair_cost(self, price: int, notches: int) -> int:
        return rounded_up(price * notches, RUINED)
