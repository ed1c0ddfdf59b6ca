"""Declaring and casting spells."""

from rules.characters.character import Character
from rules.characters.stance import Casting
from rules.fight import Fight
from rules.lookup import Combatant, find_combatants, own_character, present, require_present
from rules.monsters.monster import Monster
from rules.play.joining import join_fight, require_up
from rules.play.magic import living, resolve_spell, tell_spell
from rules.play.turns import spend_action
from rules.refusal import Refusal
from rules.table import Table
from rules.words import names


def cast(
    table: Table,
    spell: str,
    target: str | None = None,
    maleficence: bool = False,
    area: bool = False,
    save: bool = True,
    item: str | None = None,
    character: str | None = None,
) -> None:
    caster = own_character(table, character)
    require_up(caster)
    fight = join_fight(table, caster) if table.fight or caster.fight is not None else None
    if caster.stance.grappled:
        raise Refusal(f"{caster.name} is grappled, and can't cast. Break free with /act stand first.")
    targets = _targets(table, target, maleficence, area)
    prepared = bool(caster.spells) and item is None
    promised = _for_another_round(table, fight, caster)
    casting = Casting(
        spell=_prepared_spell(caster, spell, promised) if prepared else names.clean(spell, "A spell's name"),
        prepared=prepared,
        item=item and _source(caster, item),
        monsters=tuple(one.id for one in targets if isinstance(one, Monster)),
        characters=tuple(one.id for one in targets if isinstance(one, Character)),
        maleficence=maleficence,
        area=area,
        save=save,
    )
    if fight and fight.in_rounds:
        _declare(table, fight, caster, casting)
    else:
        caster.stance.hidden, caster.stance.kills = False, 0
        resolve_spell(table, caster, casting)


def _targets(table: Table, text: str | None, maleficence: bool, area: bool) -> list[Combatant]:
    targets = find_combatants(table, text, present) if text else []
    if (maleficence or area) and not targets:
        raise Refusal("That needs a target. Name one; area:true then takes in everyone in its melee.")
    for one in targets:
        if isinstance(one, Monster):
            require_present(one)
        elif maleficence and not living(one):  # Another spell may be meant to raise them.
            raise Refusal(f"{one.name} is dead. Choose another target.")
    if area and len({one.group if isinstance(one, Monster) else one.id for one in targets}) == 1:
        return targets[:1]  # Any of a group will do to mark the spot.
    if (maleficence or area) and len(targets) > 1:
        raise Refusal(f"That has one target, such as {targets[0].name}. With area:true it takes in that one's melee.")
    return targets


def _prepared_spell(caster: Character, text: str, promised: Casting | None) -> str:
    known = list({names.fold(spell.name): spell for spell in caster.spells}.values())
    name = names.fold(names.find(text, known, f"spell prepared by {caster.name}", "").name)
    copies = [spell.name for spell in caster.spells if names.fold(spell.name) == name and not spell.spent]
    if not copies:
        raise Refusal(
            f"{caster.name} has used that spell. It comes back with /time rest; from a wand or scroll, give item."
        )
    if promised and promised.prepared and promised.spell in copies:
        copies.remove(promised.spell)
        if not copies:
            raise Refusal(f"{caster.name}'s last {promised.spell} is declared for another round. Choose another spell.")
    return copies[0]


def _source(caster: Character, text: str) -> str:
    """A wand or scroll needn't be on the sheet."""
    carried = names.matches(text, caster.gear)
    if len(carried) != 1:
        return names.clean(text, "An item's name")
    if carried[0].state == "ruined":
        raise Refusal(f"{carried[0].name} is ruined, and does nothing. Name another item.")
    return carried[0].name


def _for_another_round(table: Table, fight: Fight | None, caster: Character) -> Casting | None:
    """The declaration that a new one would leave standing."""
    if fight is None or fight.phase != "open":
        return None
    return caster.stance.next_casting if table.actor.referee else caster.stance.casting


def _declare(table: Table, fight: Fight, caster: Character, casting: Casting) -> None:
    """It replaces any other for the same round."""
    stance = caster.stance
    if fight.phase == "open" and not table.actor.referee:
        tell_spell(table, "declared ahead", caster, casting, replaces=stance.next_casting)
        stance.next_casting = casting
        return
    replaced = stance.casting
    if fight.phase == "declaring":
        if not fight.round and "party" in fight.surprised and not table.actor.referee:
            raise Refusal(f"{caster.name} is surprised, and has no action in round 1. Declare the spell after it.")
        replaced, stance.next_casting = replaced or stance.next_casting, None
    elif not replaced:
        spend_action(table, fight, caster)
    stance.casting, stance.hidden = casting, False
    tell_spell(table, "declared", caster, casting, replaces=replaced)
