"""The buttons under public messages. The service knows this module as its `Layout`."""

from bot.buttons import game
from bot.buttons.controls import Stamp
from bot.buttons.offers import camp_buttons, defence_buttons, next_moves
from bot.buttons.player_panel import MY_MOVES
from bot.buttons.referee_panel import REFEREE
from bot.message import Button, Row
from bot.render.menus import menu, rows
from bot.storage.records import StoredCampaign
from rules.characters.character import Character
from rules.events.bookkeeping import SheetChanged
from rules.events.combat import Exchanged, FightEnded, FightOpened, MoraleOffered, Remarked, RoundBegan, RoundEnded
from rules.events.harm import PoolThrown
from rules.fight import Fight
from rules.table import Table


def tracker_rows(table: Table, fight: Fight, stored: StoredCampaign) -> tuple[Row, ...]:
    stamp = Stamp.of(stored)
    buttons = [move.button(stamp) for move in (game.ROLL_HD, game.ATTACK, game.DEFEND, MY_MOVES, REFEREE)]
    targets = [game.ATTACK.choice(game.ATTACK.control(stamp, target=f"m{foe.id}"), foe.name) for foe in fight.foes]
    others = menu("Attack a target…", "targets", targets, turn=lambda page: MY_MOVES.control(stamp, page=page))
    return rows(buttons, others if len(targets) > 1 else ())


def call_buttons(table: Table, stored: StoredCampaign, character: Character) -> list[Button]:
    return defence_buttons(table, table.require_fight(), character, Stamp.of(stored))


def result_buttons(table: Table, stored: StoredCampaign) -> list[Button]:
    """What follows from it."""
    stamp = Stamp.of(stored)
    for event in reversed(table.events):
        if isinstance(event, FightEnded):
            return camp_buttons(stamp)
        if isinstance(event, MoraleOffered):
            return [game.MORALE.button(stamp, "Check morale"), game.ATTACK.button(stamp), MY_MOVES.button(stamp)]
        if isinstance(event, RoundBegan):
            return [game.ATTACK.button(stamp), MY_MOVES.button(stamp)]
        if isinstance(event, RoundEnded):
            return [game.NEXT_ROUND.button(stamp), MY_MOVES.button(stamp)]
        if isinstance(event, SheetChanged) and event.change == "created" and table.fight:
            return [game.ROLL_HD.button(game.ROLL_HD.control(stamp, character=event.who.character or 0))]
        if isinstance(event, FightOpened):
            return _own_buttons(table, stamp) or [game.ROLL_HD.button(stamp)]
    return _own_buttons(table, stamp)


def _own_buttons(table: Table, stamp: Stamp) -> list[Button]:
    for event in reversed(table.events):
        if isinstance(event, Exchanged | PoolThrown | Remarked) and event.who.character in table.state.characters:
            character = table.state.characters[event.who.character]
            attacked = isinstance(event, Exchanged) and event.move in ("attack", "cleave")
            threat = event.threat if isinstance(event, Exchanged) else None
            return next_moves(table, character, stamp, again=attacked, threat=threat)
    return []
