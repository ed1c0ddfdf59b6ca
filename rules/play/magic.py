"""A spell taking effect, and the saves against it."""

from msgspec import structs

from rules.characters.abilities import ability_check, saving_throw
from rules.characters.character import Character
from rules.characters.stance import Casting
from rules.combat.combat_roll import against_threat
from rules.dice.blow import Blow, Damage
from rules.dice.contest import Modifier
from rules.events.base import who
from rules.events.combat import SpellWorked, Tested
from rules.lookup import Combatant, present
from rules.monsters.monster import Monster
from rules.play.conditions import use_up_spell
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


def resolve_spell(table: Table, caster: Character, casting: Casting) -> None:
    if caster.injured("skull"):
        ready_to_roll(table, caster)
        check = ability_check(caster, "wis" if caster.vocation == "cleric" else "int").roll(table.dice)
        table.emit(Tested("casting", who(caster), check, casting.spell))
        if not check.success:
            return
    if casting.prepared:
        use_up_spell(caster, casting.spell)
    targets = targets_of(table, casting)
    if not targets and (casting.monsters or casting.characters):
        table.emit(SpellWorked("lost its target", who(caster), casting.spell, maleficence=casting.maleficence))
        return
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
    found: list[Combatant] = [m for m in monsters if m.id in casting.monsters and present(m)]
    characters = table.state.characters
    return found + [characters[number] for number in casting.characters if number in characters]


def _resists(table: Table, caster: Character, target: Combatant) -> bool:
    if not living(target):
        return False
    if table.settings.magic == "save" or isinstance(target, Character):
        return saves(table, target)
    ready_to_roll(table, caster)
    trial = against_threat("magic", target.threat // 2, (Modifier("level", caster.level),)).roll(table.dice)
    table.emit(Tested("magic", who(target), trial))
    return not trial.success
