"""A spell taking effect, and the saves against it."""

from msgspec import structs

from rules.characters.abilities import ability_check, saving_throw
from rules.characters.character import Character
from rules.characters.stance import Casting
from rules.combat.combat_roll import against_threat
from rules.dice.blow import Blow, Damage
from rules.dice.contest import Modifier
from rules.events.base import who
from rules.events.combat import SpellWorked, Stage, Tested
from rules.lookup import Combatant, present
from rules.monsters.monster import Monster
from rules.play.conditions import able, use_up_spell
from rules.play.engagement import melee_around
from rules.play.harm.monsters import hurt_monster
from rules.play.harm.wounds import hurt
from rules.play.joining import join_if_on_hand, ready_to_roll
from rules.table import Table

MALEFICENCE = Blow(dice=2)


def living(one: Combatant) -> bool:
    return one.hp > 0 if isinstance(one, Monster) else one.status != "dead"


def saves(table: Table, one: Combatant) -> bool:
    if isinstance(one, Character):
        join_if_on_hand(table, one)
        ready_to_roll(table, one)
    trial = (one.saving_throw() if isinstance(one, Monster) else saving_throw(one)).roll(table.dice)
    table.emit(Tested("save", who(one), trial))
    return trial.success


def damage(table: Table, one: Combatant, dealt: Damage) -> None:
    if isinstance(one, Monster):
        hurt_monster(table, table.require_fight(), one, dealt)
    else:
        hurt(table, one, dealt)


def halved(dealt: Damage) -> Damage:
    half = dealt.dealt // 2
    return structs.replace(dealt, dealt=half, modifiers=(*dealt.modifiers, Modifier("saved", half - dealt.dealt)))


def tell_spell(
    table: Table, stage: Stage, caster: Character, casting: Casting, *, replaces: Casting | None = None
) -> None:
    """That it is declared, or that it came to nothing and is kept."""
    table.emit(
        SpellWorked(
            stage,
            who(caster),
            casting.spell,
            targets=tuple(map(who, targets_of(table, casting))),
            maleficence=casting.maleficence,
            item=casting.item,
            replaces=replaces.spell if replaces else None,
            kept=stage in ("lapsed", "lost its target"),
        )
    )


def begin_spell(table: Table, caster: Character) -> None:
    """As a round begins, for what was declared in the last one."""
    stance = caster.stance
    casting, stance.next_casting = stance.next_casting, None
    if casting is None:
        return
    if able(caster) and not stance.grappled and _still_has(caster, casting):
        stance.casting, stance.acted, stance.hidden = casting, True, False
        tell_spell(table, "declared", caster, casting)
    else:
        tell_spell(table, "lapsed", caster, casting)


def _still_has(caster: Character, casting: Casting) -> bool:
    if casting.prepared:
        return any(spell.name == casting.spell and not spell.spent for spell in caster.spells)
    return not any(item.name == casting.item and item.state == "ruined" for item in caster.gear)


def resolve_spell(table: Table, caster: Character, casting: Casting) -> None:
    targets = targets_of(table, casting)
    if not targets and (casting.monsters or casting.characters):
        tell_spell(table, "lost its target", caster, casting)
        return
    if caster.injured("skull"):
        ready_to_roll(table, caster)
        check = ability_check(caster, "wis" if caster.vocation == "cleric" else "int").roll(table.dice)
        table.emit(Tested("casting", who(caster), check, casting.spell))
        if not check.success:
            return
    if casting.prepared:
        use_up_spell(caster, casting.spell)
    if casting.area and table.fight:
        targets = melee_around(table, table.fight, targets[0])
    table.emit(
        SpellWorked(
            "cast",
            who(caster),
            casting.spell,
            targets=tuple(map(who, targets)),
            maleficence=casting.maleficence,
            item=casting.item,
        )
    )
    resisted = [casting.save and _resists(table, caster, target) for target in targets]
    if casting.maleficence:
        dealt = MALEFICENCE.roll(table.dice)
        for target, saved in zip(targets, resisted, strict=True):
            damage(table, target, halved(dealt) if saved else dealt)


def targets_of(table: Table, casting: Casting) -> list[Combatant]:
    """Those who are still there to be affected."""
    monsters = table.monsters
    casting = passed_on(monsters, casting)
    found: list[Combatant] = [m for m in monsters if m.id in casting.monsters and present(m)]
    characters = table.state.characters
    return found + [characters[number] for number in casting.characters if number in characters]


def passed_on(monsters: list[Monster], casting: Casting) -> Casting:
    """Each target that is gone gives way to the next standing member of its group, on its side, that isn't one yet."""
    aimed_at = list(casting.monsters)
    for index, gone in enumerate(monsters):
        if gone.id in aimed_at and not present(gone):
            fellows = [m for m in monsters[index:] + monsters[:index] if (m.group, m.ally) == (gone.group, gone.ally)]
            successor = next((m for m in fellows if m.standing and m.id not in aimed_at), gone)
            aimed_at[aimed_at.index(gone.id)] = successor.id
    return structs.replace(casting, monsters=tuple(aimed_at))


def _resists(table: Table, caster: Character, target: Combatant) -> bool:
    if not living(target):
        return False
    if table.settings.magic == "save" or isinstance(target, Character):
        return saves(table, target)
    ready_to_roll(table, caster)
    trial = against_threat("magic", target.threat // 2, (Modifier("level", caster.level),)).roll(table.dice)
    table.emit(Tested("magic", who(target), trial))
    return not trial.success
