"""Which spell is meant, and at whom. For characters and monsters alike."""

from collections.abc import Iterator
from itertools import chain

from msgspec import structs

from rules.characters.stance import Casting
from rules.effects.spells import SpellRule, spell_key
from rules.lookup import Combatant, find_combatants, present, require_present
from rules.monsters.monster import Monster
from rules.play.spell_slots import spells_left, spells_of
from rules.play.spell_targets import default_targets, is_enemy, why_unfit
from rules.refusal import Refusal
from rules.table import Table
from rules.words import names


def prepared_spell(caster: Combatant, text: str, promised: Casting | None = None) -> str:
    """`promised` is declared for another round, and so has a copy set aside."""
    known = list({names.fold(name): names.Word(name) for name in spells_of(caster)}.values())
    same = [word for word in known if spell_key(word.name) == spell_key(text)]
    found = (names.exactly(text, known) or same or [names.find(text, known, f"spell prepared by {caster.name}", "")])[0]
    copies = [name for name in spells_left(caster) if names.fold(name) == names.fold(found.name)]
    if not copies and isinstance(caster, Monster):
        left = names.listed(spells_left(caster)) or "none"
        raise Refusal(
            f"{caster.name} has used that spell. It has left: {left}. Give it more with /monster edit powers."
        )
    if not copies:
        raise Refusal(
            f"{caster.name} has used that spell. It comes back with /time rest; from a wand or scroll, give item."
        )
    if promised and promised.prepared and promised.spell in copies:
        copies.remove(promised.spell)
        if not copies:
            raise Refusal(f"{caster.name}'s last {promised.spell} is declared for another round. Choose another spell.")
    return copies[0]


def named_targets(table: Table, text: str | None) -> list[Combatant]:
    targets = find_combatants(table, text, present) if text else []
    for one in targets:
        if isinstance(one, Monster):
            require_present(one)
    return targets


def fit_targets(table: Table, caster: Combatant, rule: SpellRule) -> list[Combatant]:
    """Whom it would make sense to name: the caster's own side first for help, and else the other side."""
    return sorted(each_fit(table, caster, rule), key=lambda one: (is_enemy(one) == is_enemy(caster)) != rule.helps)


def each_fit(table: Table, caster: Combatant, rule: SpellRule) -> Iterator[Combatant]:
    fight = table.fight
    near = (
        table.combatants(fight) if fight else [c for c in table.state.characters.values() if c.in_play and not c.away]
    )
    everyone: Iterator[Combatant] = chain((monster for monster in table.monsters if present(monster)), near)
    return (one for one in everyone if not why_unfit(table, caster, rule, one, knowing=False))


def require_fit(table: Table, caster: Combatant, spell: str, rule: SpellRule, *, named: list[Combatant]) -> None:
    targets = named or default_targets(table, caster, rule)
    if rule.most_targets and len(targets) > rule.most_targets:
        some = names.listed([one.name for one in targets[: rule.most_targets]])
        count = "one target" if rule.most_targets == 1 else f"up to {rule.most_targets} targets"
        raise Refusal(f"{names.quoted(spell)} takes {count}, such as {some}. Name fewer.")
    reasons = [why_unfit(table, caster, rule, one, knowing=False) for one in targets]
    if not all(reasons) or (not targets and rule.default == "no target"):
        return
    side = [one for one in fit_targets(table, caster, rule) if (is_enemy(one) == is_enemy(caster)) == rule.helps]
    advice = f"It could go to {names.listed([one.name for one in side])}." if side else "Choose another spell."
    if not side and not table.monsters:
        advice = "A referee adds foes with /monster add."
    why = f"has no fit target: {'; '.join(filter(None, reasons[:3]))}" if targets else "needs a target"
    raise Refusal(f"{names.quoted(spell)} {why}. {advice}")


def aimed(casting: Casting, targets: list[Combatant]) -> Casting:
    monsters = tuple(one.id for one in targets if isinstance(one, Monster))
    characters = tuple(one.id for one in targets if not isinstance(one, Monster))
    return structs.replace(casting, monsters=monsters, characters=characters)
