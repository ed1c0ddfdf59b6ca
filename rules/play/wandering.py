"""The checks for wandering monsters, as turns go by."""

from rules.clock import TURN
from rules.dice.source import SECRET_ROLL, Roll
from rules.events.delving import WanderersChosen, WanderersPassed, WanderersWaiting, WanderingChecked
from rules.table import Table


class Checks:
    """Those of one stretch of time."""

    def __init__(self, table: Table, until: int) -> None:
        wandering = table.state.campaign.wandering
        self._table, self._until, self._counted_to = table, until, table.state.campaign.clock
        self._wandering = wandering if wandering and wandering.chance and wandering.entries else None
        self._waiting = wandering.coming if wandering else None
        self._rolls: list[Roll] = []
        self._chosen: WanderersChosen | None = None

    @property
    def met(self) -> bool:
        return self._chosen is not None

    def next_due(self) -> list[int]:
        """When the clock must next stop for them, if it must."""
        wandering = self._wandering
        if wandering is None or self._counted_to >= self._until:
            return []
        return [min(self._until, self._counted_to + max(1, wandering.every - wandering.turns) * TURN)]

    def catch_up(self) -> None:
        wandering, dice = self._wandering, self._table.dice
        if wandering is None or self._counted_to >= self._until:
            return
        now = self._table.state.campaign.clock
        wandering.turns, self._counted_to = wandering.turns + (now - self._counted_to) // TURN, now
        if wandering.turns < wandering.every:
            return
        wandering.turns = 0
        self._rolls.append(dice.roll(1, 6, "wandering"))
        if self._rolls[-1].total <= wandering.chance:
            picks = (dice.roll(1, len(wandering.entries), SECRET_ROLL),) if wandering.entries[1:] else ()
            wandering.coming = wandering.entries[picks[0].total - 1 if picks else 0]
            self._chosen = WanderersChosen(wandering.coming, picks)

    def tell(self) -> None:
        if self._rolls:
            self._table.emit(WanderingChecked(tuple(self._rolls), self.met))
        if self._waiting:
            self._table.emit(WanderersPassed(self._waiting) if self.met else WanderersWaiting(self._waiting))
        if self._chosen:
            self._table.emit(self._chosen)
