"""The targets that a panel offers for a spell."""

from typing import NamedTuple

from bot.buttons.references import reference_to
from bot.render.audience import Audience
from bot.render.panels import target_description
from rules.actions.spell_choice import each_fit, fit_targets
from rules.effects.spells import SpellRule
from rules.lookup import Combatant
from rules.monsters.monster import Monster
from rules.play.magic import BY_HAND
from rules.play.spell_targets import default_targets, is_enemy
from rules.table import Table


class Target(NamedTuple):
    reference: str  # Empty for whomever the spell goes to by itself.
    label: str
    about: str = ""


def spell_targets(table: Table, caster: Combatant, rule: SpellRule | None, audience: Audience) -> list[Target]:
    named = [
        Target(reference_to(one), one.name, target_description(one, audience, None) if isinstance(one, Monster) else "")
        for one in fit_targets(table, caster, rule or BY_HAND)
    ]
    if rule is None or rule.default == "no target":
        return [*named, Target("", "No target")]
    if rule.default in (None, "the caster") or not default_targets(table, caster, rule):
        return sorted(named, key=lambda one: rule.helps and one.reference != reference_to(caster))
    return [Target("", "Its side" if rule.helps and is_enemy(caster) else str(rule.default).capitalize()), *named]


def has_targets(table: Table, caster: Combatant, rule: SpellRule | None) -> bool:
    """Whether `spell_targets` has anything that the rules would take."""
    return rule is None or rule.default == "no target" or any(each_fit(table, caster, rule))


def most_targets(rule: SpellRule | None, most: int) -> int:
    return min(most, rule.most_targets or most) if rule else most
