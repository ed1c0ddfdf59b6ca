"""Monsters' attack on a character, and the defence, counter or charge that answers it."""

from dataclasses import dataclass, replace

from msgspec import structs

from rules.characters.character import Character
from rules.characters.wielding import Wielded, empty_handed, in_hand, named_weapon, usable
from rules.dice.contest import Modifier
from rules.events.base import who
from rules.events.combat import Move, Remarked, Tested
from rules.fight import Effect, Fight, Mode
from rules.gear.catalogue import Trait
from rules.monsters.monster import Monster, strongest
from rules.play.engagement import engage, shoots
from rules.play.exchanges.attack import note_kill
from rules.play.exchanges.exchange import Answer, Exchange, resolve
from rules.play.exchanges.modifiers import (
    MOST_HELP,
    Swing,
    armour_of,
    character_blow,
    from_weapon,
    guard_of,
    monster_blow,
    plain_blow,
    worth_telling,
)
from rules.play.exchanges.weapon_choice import loose, require_clear_shot, take_in_hand
from rules.play.harm.monsters import hurt_monster
from rules.play.turns import count_combat_roll, has_combat_roll, shake_off_stun, spend_action, spend_monster_action
from rules.refusal import Refusal
from rules.table import Table


@dataclass(slots=True)
class Onset:
    """Monsters coming at a character, and how the character meets them."""

    character: Character
    attackers: list[Monster]
    mode: Mode
    effect: Effect | None = None
    split: bool = False
    bonus: int = 0
    counter: Wielded | None = None
    charge: bool = False


def usual_mode(table: Table, fight: Fight, attackers: list[Monster]) -> Mode:
    return "missile" if all(shoots(table, fight, monster) for monster in attackers) else "melee"


def launch(table: Table, fight: Fight, attackers: list[Monster]) -> list[Monster]:
    """The monsters spend their actions. Returns those who get to attack: the stunned don't."""
    able = []
    for monster in attackers:
        if monster.stunned:
            table.tell(Remarked("stunned", who(monster)))
            shake_off_stun(fight, monster)
            continue
        if fight.in_rounds and monster.acted and monster.attacks == 1:
            table.tell(Remarked("second action", who(monster)))
        spend_monster_action(fight, monster)
        able.append(monster)
    return able


def require_visible(character: Character) -> None:
    if character.stance.hidden:
        raise Refusal(
            f"{character.name} is hidden, and can't be attacked until they act. "
            "A referee can reveal them with /ref condition name:hidden remove:true."
        )


def counter_weapon(table: Table, onset: Onset, text: str | None = None) -> Wielded:
    """The weapon with which the character can reach the attacker, or a refusal."""
    character, foe = onset.character, strongest(onset.attackers)
    if not table.systems.combat.single_roll:
        raise Refusal("There is no counter in this campaign's combat. Use a plain /defend, and /attack on your turn.")
    weapons = [named_weapon(character, text, table.settings)] if text else usable(character, table.settings)
    adjacent = onset.mode == "melee" or foe.id in character.stance.engaged
    for weapon in weapons:
        if not weapon.missile and (adjacent or (onset.mode == "reach" and Trait.REACH in weapon.traits)):
            return weapon
    if adjacent and not text:
        return empty_handed(character)
    bow = next((weapon for weapon in weapons if weapon.missile), None)
    if bow is None or adjacent:
        way_out = (
            "Use a plain /defend, or charge:true to close in." if onset.mode == "missile" else "Use a plain /defend."
        )
        raise Refusal(f"A counter needs a weapon that can reach {foe.name}, and {character.name} has none. {way_out}")
    require_clear_shot(character, bow)
    return bow


def require_charge(table: Table, onset: Onset) -> None:
    character = onset.character
    if not table.systems.combat.single_roll:
        raise Refusal("There is no charge in this campaign's combat. Use a plain /defend, and /attack on your turn.")
    if onset.mode != "missile":
        raise Refusal("A charge closes on shooters, and this attack isn't a missile. Use /defend, or counter:true.")
    if character.stance.grappled:
        raise Refusal(f"{character.name} is grappled, and can't charge. Use a plain /defend, then /act stand.")
    if character.stance.engaged:
        raise Refusal(f"{character.name} is engaged, and can't charge. Use a plain /defend, then /act disengage.")


def meet(table: Table, fight: Fight, onset: Onset) -> None:
    """Play out a legal defence: one roll for the whole gang, or in classic combat one for each attacker."""
    if onset.counter:
        take_in_hand(onset.character, onset.counter)
    gangs = [onset.attackers] if table.systems.combat.single_roll else [[monster] for monster in onset.attackers]
    for gang in gangs:
        attackers = [monster for monster in gang if onset.character.up and _gets_past(table, fight, onset, monster)]
        if attackers:
            _exchange(table, fight, replace(onset, attackers=attackers))


def interposes(table: Table, onset: Onset, monster: Monster) -> bool:
    closing = onset.mode == "melee" and monster.tracked and monster.id not in onset.character.stance.engaged
    return closing and Trait.INTERPOSING in in_hand(onset.character, table.settings).traits


def _gets_past(table: Table, fight: Fight, onset: Onset, monster: Monster) -> bool:
    if not interposes(table, onset, monster):
        return monster.hp > 0
    save = monster.saving_throw().roll(table.dice)
    table.tell(Tested("interposing", who(monster), save))
    if not save.success:
        hurt_monster(table, fight, monster, plain_blow(table, monster).roll(table.dice), "interposing")
    return save.success


def _exchange(table: Table, fight: Fight, onset: Onset) -> None:
    character, counter = onset.character, onset.counter
    exchange = plan(table, fight, onset)
    if counter or onset.charge:
        spend_action(table, fight, character)
    if table.systems.combat.single_roll:
        count_combat_roll(fight, character)
    if onset.mode == "melee" or onset.charge:
        for monster in onset.attackers:
            engage(character, monster)
    resolve(table, fight, exchange)
    if counter and counter.missile:
        loose(character, counter)
    note_kill(character, strongest(onset.attackers), 0, in_melee=counter is not None and not counter.missile)


def plan(table: Table, fight: Fight, onset: Onset) -> Exchange:
    """The exchange that the defence makes. Rolls nothing and changes nothing."""
    character, combat, foe = onset.character, table.systems.combat, strongest(onset.attackers)
    weapon = onset.counter or in_hand(character, table.settings)
    gang = min(len(onset.attackers) - 1, MOST_HELP)
    guard = guard_of(table, character, weapon, onset.mode, engaging=onset.mode == "melee" or onset.charge)
    if onset.bonus:
        guard = guard._replace(modifiers=(*guard.modifiers, Modifier("bonus", onset.bonus)))
    contest, wears = combat.defence(character, guard, foe, gang, onset.mode)
    strike = None
    if onset.counter:
        swing = Swing(character, weapon, onset.mode, foe.armour)
        contest = structs.replace(contest, modifiers=contest.modifiers + worth_telling(from_weapon(table, swing)))
        strike = character_blow(table, swing, combat.soak(foe.armour))
    blow = monster_blow(table, foe, armour_of(table, character), gang=gang, split=onset.split)
    move: Move = "counter" if onset.counter else "charge" if onset.charge else "defence"
    roll = contest if onset.counter or has_combat_roll(table, fight, character) else None
    answer = Answer(foe, blow, wears, onset.effect)
    return Exchange(move, character, foe, weapon, onset.mode, roll, strike, answer=answer, gang=len(onset.attackers))
