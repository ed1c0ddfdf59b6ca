"""An exchange: one roll, then damage, riposte, stun, harm and wear. Attacks, defences and escapes all end here."""

from rules.characters.character import Character
from rules.combat.system import Outcome
from rules.dice.contest import Trial
from rules.events.base import who
from rules.events.combat import Exchanged, Move, Remarked, Tested
from rules.fight import Fight
from rules.gear.catalogue import Trait
from rules.gear.item import Item
from rules.monsters.monster import Monster
from rules.monsters.stat_block import SIZES
from rules.play.conditions import FROM_EFFECT, afflict_character, afflict_monster
from rules.play.exchanges.exchange import Counterblow, Exchange
from rules.play.exchanges.modifiers import plain_blow
from rules.play.harm.monsters import hurt_monster
from rules.play.harm.wearing import wear
from rules.play.harm.wounds import hurt
from rules.play.turns import stun
from rules.table import Table

DEFENCES: tuple[Move, ...] = ("defence", "counter", "charge")
RIPOSTE_ON = 5
WIELDER_SIZE = SIZES.index("human")


def resolve(table: Table, fight: Fight, exchange: Exchange) -> Outcome:
    trial = exchange.contest.roll(table.dice) if exchange.contest else None
    outcome = judge(table, exchange, trial)
    table.emit(_event(exchange, trial, outcome))
    if outcome.success:
        _strike(table, fight, exchange, outcome)
        _riposte(table, fight, exchange, outcome)
        _stun(table, fight, exchange)
    elif exchange.answer:
        _suffer(table, exchange.character, exchange.answer)
    for item in worn_by(table, exchange, outcome):
        wear(table, exchange.character, item)
    return outcome


def judge(table: Table, exchange: Exchange, trial: Trial | None) -> Outcome:
    defending = exchange.move in DEFENCES
    return table.systems.combat.judge(trial, defending=defending) if trial else Outcome(not defending)


def _event(exchange: Exchange, trial: Trial | None, outcome: Outcome) -> Exchanged:
    target = exchange.target
    return Exchanged(
        exchange.move,
        who(exchange.character),
        who(target),
        outcome.success,
        trial,
        exchange.mode,
        exchange.weapon.name if exchange.strike else None,
        exchange.gang,
        struck=exchange.answer is not None and not outcome.success,
        overkill=outcome.overkill and exchange.strike is not None and not exchange.effect,
        threat=target.threat if isinstance(target, Monster) and not target.tracked else None,
    )


def _strike(table: Table, fight: Fight, exchange: Exchange, outcome: Outcome) -> None:
    target = exchange.target
    if exchange.strike is None:
        return
    if isinstance(target, Character):
        hurt(table, target, exchange.strike.roll(table.dice, overkill=outcome.overkill))
    elif exchange.effect:
        afflict_monster(table, fight, target, FROM_EFFECT[exchange.effect])
    else:
        hurt_monster(table, fight, target, exchange.strike.roll(table.dice, overkill=outcome.overkill))
        if Trait.DESTROYS in exchange.weapon.traits and target.hp:
            table.emit(Remarked("destroys", who(exchange.character), who(target)))


def ripostes(exchange: Exchange, outcome: Outcome) -> bool:
    opening = outcome.enemy_natural is not None and outcome.enemy_natural <= RIPOSTE_ON
    return opening and outcome.success and exchange.mode == "melee" and Trait.RIPOSTE in exchange.weapon.traits


def _riposte(table: Table, fight: Fight, exchange: Exchange, outcome: Outcome) -> None:
    answer = exchange.answer
    if answer and answer.foe.hp and ripostes(exchange, outcome):
        hurt_monster(table, fight, answer.foe, plain_blow(table, answer.foe).roll(table.dice), "riposte")


def _stun(table: Table, fight: Fight, exchange: Exchange) -> None:
    foe = exchange.target
    if Trait.STUN not in exchange.weapon.traits or exchange.strike is None or exchange.effect:
        return
    if isinstance(foe, Monster) and foe.tracked and foe.standing and SIZES.index(foe.size) <= WIELDER_SIZE:
        save = foe.saving_throw().roll(table.dice)
        table.emit(Tested("stun", who(foe), save))
        if not save.success:
            stun(fight, foe)


def _suffer(table: Table, character: Character, answer: Counterblow) -> None:
    if answer.effect:
        afflict_character(table, character, FROM_EFFECT[answer.effect], answer.foe)
    else:
        hurt(table, character, answer.blow.roll(table.dice))


def worn_by(table: Table, exchange: Exchange, outcome: Outcome) -> list[Item]:
    """The weapon wears on its wielder's low natural, and armour on the enemy's high one."""
    weapon = exchange.weapon.item if exchange.strike else None
    armour = exchange.answer.wears if exchange.answer else None
    worn = []
    if weapon and outcome.natural is not None and outcome.natural <= weapon.rank:
        worn.append(weapon)
    if armour and outcome.enemy_natural is not None and outcome.enemy_natural >= 21 - armour.rank:
        worn.append(armour)
    return worn if table.systems.wear.automatic else []
