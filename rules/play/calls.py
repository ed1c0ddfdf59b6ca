"""Whom the table is waiting for. Nothing here rolls or changes anything."""

from typing import NamedTuple

from rules.characters.character import Character
from rules.fight import Fight
from rules.play.conditions import able
from rules.play.tactic import foes_left, hangs_back
from rules.play.targeting import monsters_can_act
from rules.play.turns import has_action
from rules.table import Table


class Awaited(NamedTuple):
    """Each in the order of joining. A character may be in both."""

    defending: list[Character]
    acting: list[Character]


def monsters_done(table: Table, fight: Fight) -> bool:
    """Whether those who act after the monsters have their turn."""
    return fight.phase == "open" and (fight.monsters_acted or not monsters_can_act(table, fight))


def awaited(table: Table, fight: Fight) -> Awaited:
    party, attacked = table.combatants(fight), {pending.target for pending in fight.waiting}
    defending = [hero for hero in party if hero.id in attacked]
    if fight.phase != "open" or not foes_left(fight):
        return Awaited(defending, [])
    done = monsters_done(table, fight)
    called = [hero for hero in party if (hero.stance.ahead or done) and able(hero) and has_action(fight, hero)]
    return Awaited(defending, [hero for hero in called if hero.orders != "fight" and not hangs_back(table, hero)])
