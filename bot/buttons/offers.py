"""The buttons that a character's situation calls for."""

from bot.buttons import game
from bot.buttons.controls import Stamp
from bot.message import Button
from rules.actions.defending import incoming_of, may_charge, may_counter
from rules.characters.character import Character
from rules.characters.wielding import in_hand
from rules.fight import Fight
from rules.play.turns import has_action
from rules.table import Table


def defence_buttons(table: Table, fight: Fight, character: Character, stamp: Stamp) -> list[Button]:
    """For the oldest attack that waits on the character."""
    waiting = fight.waiting_on(character.id)
    if not waiting:
        return []
    incoming, moves = incoming_of(fight, character, waiting[0]), [game.DEFEND]
    if may_counter(table, fight, incoming):
        moves.append(game.COUNTER)
    if may_charge(table, fight, incoming):
        moves.append(game.CHARGE)
    return [move.button(move.control(stamp, target=f"w{waiting[0].number}")) for move in moves]


def next_moves(table: Table, character: Character, stamp: Stamp, *, again: bool, threat: int | None) -> list[Button]:
    """What follows from a result."""
    fight, stance, own = table.fight, character.stance, character.id
    if fight is None or character.fight != table.place or not character.up:
        return []
    buttons = defence_buttons(table, fight, character, stamp)
    if stance.kills and fight.foes:
        buttons.append(game.CLEAVE.button(game.CLEAVE.control(stamp, character=own)))
    if has_action(fight, character):
        if stance.prone or stance.grappled:
            buttons.append(game.STAND.button(game.STAND.control(stamp, character=own)))
        if in_hand(character, table.settings).name in stance.unloaded and not stance.engaged:
            buttons.append(game.RELOAD.button(game.RELOAD.control(stamp, character=own)))
        elif fight.foes or threat is not None:
            attack = game.ATTACK.control(stamp, character=own, target="" if threat is None else f"t{threat}")
            buttons.append(game.ATTACK.button(attack, "Attack again" if again else None))
    return buttons


def camp_buttons(stamp: Stamp) -> list[Button]:
    return [game.REPAIR.button(stamp), game.REST.button(stamp)]
