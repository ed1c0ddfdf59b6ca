"""The buttons under public messages. The service knows this module as its `Layout`."""

from bot.buttons.camp import wandering_buttons
from bot.buttons.card import PLAYERS_SLOTS, REFEREES_SLOTS, Slot
from bot.buttons.controls import Stamp
from bot.buttons.offers import players_camp_buttons, referees_camp_buttons
from bot.buttons.player_panel import MY_MOVES
from bot.buttons.referee_panel import REFEREE
from bot.buttons.welcome import offer_a_character, offer_gear
from bot.message import Row
from bot.render.card.stage import Stage, stage_of
from bot.render.menus import rows, wrapped
from bot.storage.records import Card, StoredCampaign
from rules.play.calls import awaited
from rules.table import Table

__all__ = ["card_rows", "card_slots", "offer_a_character", "offer_a_fight", "offer_gear"]

_ROWS = (
    (*PLAYERS_SLOTS, Slot(MY_MOVES)),
    (*REFEREES_SLOTS, Slot(REFEREE, wanted=(Stage.NO_MONSTERS, Stage.WON, Stage.LOST, Stage.HELPLESS))),
)


def card_slots(table: Table, *, tracker: bool) -> tuple[str, ...]:
    fight = table.require_fight()
    slots = (slot for row in _ROWS for slot in row if (slot.on_tracker if tracker else slot.possible)(table, fight))
    return tuple(slot.move.label for slot in slots)


def card_rows(table: Table, card: Card, stored: StoredCampaign) -> tuple[Row, ...]:
    stamp, fight = Stamp.of(stored)._replace(step=card.stamp), table.fight
    if fight is None:
        return _camp_rows(table, stamp)
    stage = stage_of(table, fight, awaited(table, fight))
    slots = (
        [slot.button(table, fight, stamp, stage) for slot in row if slot.move.label in card.slots] for row in _ROWS
    )
    return tuple(part for row in slots for part in wrapped(row))


def _camp_rows(table: Table, stamp: Stamp) -> tuple[Row, ...]:
    return rows(
        players_camp_buttons(table, stamp, MY_MOVES.button(stamp)),
        referees_camp_buttons(table, stamp, REFEREE.button(stamp)),
    )


def offer_a_fight(table: Table, stored: StoredCampaign) -> tuple[Row, ...]:
    return rows(wandering_buttons(table, Stamp.of(stored, REFEREE.name)))
