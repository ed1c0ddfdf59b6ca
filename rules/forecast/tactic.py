"""A round of a forecast: the monsters choose their own targets, and every character follows the plain tactic."""

from rules.fight import Fight
from rules.play.exchanges.waiting import oldest_first
from rules.play.monster_turn import attacks_by
from rules.play.tactic import fight_back, take_turn
from rules.table import Table


def play_round(table: Table, fight: Fight) -> None:
    """Whatever is left of the open round."""
    party = table.combatants(fight)
    for hero in party:
        if hero.stance.ahead:
            take_turn(table, fight, hero)
    for incoming in attacks_by(table, fight, fight.monsters):
        fight_back(table, fight, incoming)
    for hero in party:
        take_turn(table, fight, hero)


def answer_waiting(table: Table, fight: Fight) -> None:
    for incoming in oldest_first(fight, table.combatants(fight)):
        fight_back(table, fight, incoming)
