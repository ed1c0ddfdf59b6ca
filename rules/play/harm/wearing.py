"""Wear and ruin befalling a character's gear."""

from rules.characters.character import Character
from rules.dice.contest import Trial
from rules.events.base import who
from rules.events.harm import Worn
from rules.gear.item import Item, State
from rules.table import Table


def wear(table: Table, character: Character, item: Item) -> None:
    before, state = item.notches, item.state
    _emit(table, character, item, before, was=state, ruin=table.systems.wear.wear(item, table.dice))


def set_notches(table: Table, character: Character, item: Item, notches: int) -> None:
    before, state = item.notches, item.state
    item.notches = notches
    _emit(table, character, item, before, was=state, ruin=None)


def _emit(table: Table, character: Character, item: Item, before: int, was: State, ruin: Trial | None) -> None:
    table.emit(
        Worn(
            who(character),
            item=item.name,
            before=before,
            after=item.notches,
            became=None if item.state == was else item.state,
            ruin=ruin,
        )
    )
