"""The one function that applies an effect, for powers, spells and the referee's saves alike."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from rules.characters.abilities import saving_throw
from rules.characters.character import Character
from rules.clock import TURN
from rules.dice.blow import Damage, roll_amount
from rules.dice.contest import Contest, Modifier
from rules.dice.expression import read_amount
from rules.dice.source import Roll
from rules.effects.conditions import Terms, condition_named
from rules.effects.effect import DEAD, DYING, Effect
from rules.effects.powers import UNDEAD
from rules.events.base import Who, who
from rules.events.combat import Remarked, Tested
from rules.events.effects import EffectRolled, PowerActed
from rules.events.harm import Died
from rules.lookup import Combatant, living
from rules.monsters.monster import Monster
from rules.play import conditions
from rules.play.harm import recovery
from rules.play.harm.draining import drain, has_nothing_to_drain
from rules.play.harm.monsters import heal_monster, hurt_monster, set_hp
from rules.play.harm.wounds import die, hurt, leave_dying
from rules.play.joining import join_if_on_hand, ready_to_roll
from rules.table import Table

Resists = Callable[[Combatant], bool]


def apply_effect(
    table: Table, effect: Effect, targets: list[Combatant], *, resists: Resists | None = None, spell: bool = False
) -> None:
    """The dice come in this order: each save, then damage, healing and duration once for all, then harm.

    `resists` takes the place of the usual save.
    """
    targets = [one for one in targets if touches(table, effect, one) and not _cured(table, effect, one)]
    resists = resists or partial(saves, table, bonus=effect.bonus)
    saved = [effect.save != "none" and resists(one) for one in targets]
    failed = [one for one, passed in zip(targets, saved, strict=True) if not passed]
    dealt = _roll(table, effect.damage, "damage") if (targets if effect.save == "half" else failed) else None
    healing = _roll(table, effect.heal, "healing") if failed else None
    terms, rolls = roll_terms(table, effect, spell=spell) if failed else (Terms(), ())
    for one, passed in zip(targets, saved, strict=True):
        if dealt and (effect.save == "half" or not passed):
            damage(table, one, _halved(dealt) if passed else dealt)
        if not passed and living(one):
            _befall(table, effect, one, healing=healing, terms=terms)
    tell_rolls(table, failed, rolls)


def tell_rolls(table: Table, targets: list[Combatant], rolls: tuple[Roll, ...]) -> None:
    if rolls:
        table.emit(EffectRolled(tuple(map(who, targets)), rolls))


def touches(table: Table, effect: Effect, one: Combatant) -> bool:
    """If it doesn't, the table is told."""
    if isinstance(one, Monster) and effect.spares_undead and UNDEAD in one.powers and one.hp:
        show_power(table, one, UNDEAD)
        return False
    if not living(one) or (isinstance(one, Character) and effect.harms and one.beyond_harm):
        table.emit(Remarked("unaffected", who(one)))
        return False
    return True


def show_power(
    table: Table, monster: Monster, power: str, targets: list[Combatant] | None = None, *, told_as: Who | None = None
) -> None:
    """It acts, and so players know it of all that monster's kind. A mere reminder teaches them nothing."""
    if table.applies_effects:
        mark_seen(table, monster, power)
    actor = told_as or who(monster)
    table.emit(PowerActed(actor, power, tuple(map(who, targets or ())), by_hand=not table.applies_effects))


def mark_seen(table: Table, monster: Monster, power: str) -> None:
    for kin in [] if monster.hidden else table.require_fight().monsters:
        if (kin.group, kin.powers) == (monster.group, monster.powers) and power in kin.powers and power not in kin.seen:
            kin.seen.append(power)


def save_of(one: Combatant, bonus: int = 0) -> Contest:
    modifier = Modifier("bonus", bonus)
    return one.saving_throw(modifier) if isinstance(one, Monster) else saving_throw(one, modifier)


def saves(table: Table, one: Combatant, bonus: int = 0) -> bool:
    if isinstance(one, Character):
        join_if_on_hand(table, one)
        ready_to_roll(table, one)
    trial = save_of(one, bonus).roll(table.dice)
    table.emit(Tested("save", who(one), trial))
    return trial.success


def damage(table: Table, one: Combatant, dealt: Damage) -> None:
    if isinstance(one, Monster):
        hurt_monster(table, table.require_fight(), one, dealt)
    else:
        hurt(table, one, dealt)


def heal(table: Table, one: Combatant, healing: Damage) -> None:
    if isinstance(one, Monster):
        heal_monster(table, one, healing)
    else:
        recovery.heal(table, one, healing)


def kill(table: Table, one: Combatant) -> None:
    if isinstance(one, Monster):
        set_hp(table, table.require_fight(), one, 0)
        table.emit(Died(who(one)))
    else:
        die(table, one)


def end_condition(table: Table, one: Combatant, condition: str) -> None:
    conditions.relieve(table, one, condition)
    if isinstance(one, Character):
        recovery.come_round(table, one)  # It may have kept them away.


def roll_terms(table: Table, effect: Effect, *, spell: bool = False) -> tuple[Terms, tuple[Roll, ...]]:
    terms, length = Terms(bonus=effect.modifier, spell=spell), _roll(table, effect.rounds or effect.turns, "duration")
    if length is None:
        return terms, ()
    if effect.rounds:
        return structs.replace(terms, rounds=length.amount), length.rolls
    return structs.replace(terms, until=table.state.campaign.clock + length.amount * TURN), length.rolls


def _roll(table: Table, amount: str | None, purpose: str) -> Damage | None:
    return roll_amount(read_amount(amount), table.dice, purpose) if amount else None


def _halved(dealt: Damage) -> Damage:
    half = dealt.dealt // 2
    return structs.replace(dealt, dealt=half, modifiers=(*dealt.modifiers, Modifier("saved", half - dealt.dealt)))


def _cured(table: Table, effect: Effect, one: Combatant) -> bool:
    """Whether the effect spends itself on ending conditions."""
    if not (effect.cures or effect.dispels):
        return False
    held = conditions.conditions_of(one)
    ended = [name for name in held if condition_named(name) in effect.cures]
    ended += [name for name, terms in one.terms.items() if effect.dispels and terms.spell and name in held]
    for name in ended:
        end_condition(table, one, name)
    if effect.dispels and not ended:
        table.emit(Remarked("unaffected", who(one)))
    return bool(ended)


def _befall(table: Table, effect: Effect, one: Combatant, healing: Damage | None, terms: Terms) -> None:
    if healing:
        heal(table, one, healing)
    if effect.condition == DYING and isinstance(one, Character):
        leave_dying(table, one)
    elif effect.condition in (DEAD, DYING) or (effect.drains and has_nothing_to_drain(one)):
        kill(table, one)
    elif effect.drains:
        drain(table, one)
    elif effect.condition and terms.spell and conditions.why_cannot_have(table, one, effect.condition):
        table.emit(Remarked("unaffected", who(one)))  # A refusal now would hold up the end of the round.
    elif effect.condition:
        conditions.afflict(table, one, effect.condition, terms)
