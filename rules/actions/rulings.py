"""What a referee rules has happened."""

from msgspec import structs

from rules import limits
from rules.actions.sheets import require_room
from rules.characters.character import Character
from rules.characters.injury import Injury
from rules.characters.inventory import find_item
from rules.dice.blow import Damage, roll_amount
from rules.dice.expression import read_amount
from rules.events.base import who
from rules.events.bookkeeping import SheetChanged
from rules.events.harm import Died, VigourChanged, Woke
from rules.gear.item import RUINED
from rules.lookup import Combatant, find_characters, find_combatants
from rules.monsters.monster import Monster
from rules.play import conditions, magic
from rules.play.exchanges.modifiers import armour_of
from rules.play.harm import recovery
from rules.play.harm.injuring import cure as cure_injury
from rules.play.harm.monsters import heal_monster, set_hp
from rules.play.harm.wearing import set_notches
from rules.play.harm.wounds import die
from rules.play.joining import join_if_on_hand, throw_pool, withdraw
from rules.refusal import Refusal
from rules.table import Table
from rules.words import names

_STATUSES = ("up", "down", "dying", "dead")


def _living(table: Table, named: str, doing: str) -> list[Combatant]:
    table.referee_only(doing)
    found = find_combatants(table, named)
    if dead := next((one for one in found if not magic.living(one)), None):
        raise Refusal(f"{dead.name} is dead. Only /ref revive changes that.")
    return found


def _amount(table: Table, text: str, purpose: str, most: int = limits.HP) -> Damage:
    expression = read_amount(text)
    limits.within(expression.most, 1, most, f"The amount of {purpose}")
    return roll_amount(expression, table.dice, purpose)


def damage(table: Table, named: str, amount: str, armour_applies: bool = False) -> None:
    targets = _living(table, named, "deal damage")
    for one in targets:
        if isinstance(one, Character) and one.up:  # Pools come before the damage in the order of dice.
            join_if_on_hand(table, one)
            throw_pool(table, one)
    dealt = _amount(table, amount, "damage")
    for one in targets:
        armour = table.systems.combat.soak(one.armour) if isinstance(one, Monster) else armour_of(table, one)
        magic.damage(table, one, structs.replace(dealt, armour=armour) if armour_applies else dealt)


def heal(table: Table, named: str, amount: str) -> None:
    targets = _living(table, named, "heal")
    healing = _amount(table, amount, "healing")
    for one in targets:
        if isinstance(one, Monster):
            heal_monster(table, one, healing)
        else:
            recovery.heal(table, one, healing)


def fatigue(table: Table, named: str, amount: str) -> None:
    """A negative amount removes fatigue."""
    table.referee_only("give or remove fatigue")
    characters, unsigned = find_characters(table, named), amount.strip().lstrip("-−–")
    rolled = _amount(table, unsigned, "fatigue", limits.FATIGUE)
    for character in characters:
        before = table.vigour(character)
        table.systems.hit_dice.tire(character, rolled.amount if unsigned == amount.strip() else -rolled.amount)
        table.emit(VigourChanged("fatigue", who(character), before, after=table.vigour(character), rolls=rolled.rolls))


def save(table: Table, named: str, amount: str | None = None, half: bool = False, condition: str | None = None) -> None:
    targets = _living(table, named, "call for saves")
    if half and not amount:
        raise Refusal("Half of what? Give the damage too, like damage:2d6.")
    passed = [magic.saves(table, one) for one in targets]
    dealt = _amount(table, amount, "damage") if amount and (half or not all(passed)) else None
    for one, saved in zip(targets, passed, strict=True):
        if dealt and (half or not saved):
            magic.damage(table, one, magic.halved(dealt) if saved else dealt)
        if condition and not saved and magic.living(one):
            _afflict(table, one, condition)


def kill(table: Table, named: str) -> None:
    for one in _living(table, named, "kill"):
        if isinstance(one, Monster):
            set_hp(table, table.require_fight(), one, 0)
            table.emit(Died(who(one)))
        else:
            die(table, one)


def revive(table: Table, named: str) -> None:
    table.referee_only("revive")
    found = find_combatants(table, named, lambda _: True)
    fallen = [one for one in found if not (one.hp if isinstance(one, Monster) else one.up)]
    if not fallen:
        raise Refusal("Nobody named is down, dying or dead. To mend the standing, use /ref heal.")
    for one in fallen:
        if isinstance(one, Monster):
            one.hp = 1
            table.emit(Woke(who(one), revived=True))
        else:
            recovery.revive(table, one)


def cure(table: Table, named: str, injury: str) -> None:
    table.referee_only("cure injuries")
    characters = find_characters(table, named)
    cured = [(c, old) for c in characters for old in c.injuries if names.fold(injury) == "all" or _is(old, injury)]
    have = names.listed([old.name for character in characters for old in character.injuries])
    if not have:
        raise Refusal("Nobody named has an injury. For lost dice or HP, use /ref heal.")
    if not cured:
        raise Refusal(f"No injury matches {names.quoted(injury)}. Name one that they have: {have}.")
    if names.fold(injury) != "all" and len({character.id for character, _ in cured}) < len(cured):
        raise Refusal(f"That could be {names.listed([old.name for _, old in cured])}. Say which, or all.")
    for character, old in cured:
        cure_injury(table, character, old)


def _is(injury: Injury, text: str) -> bool:
    typed = [word for word in map(names.fold, text.replace("(", " ").replace(")", " ").split()) if word]
    return bool(typed) and all(any(word.startswith(part) for word in injury.name.split()) for part in typed)


def condition(table: Table, named: str, name: str, remove: bool = False) -> None:
    table.referee_only("set conditions")
    targets = find_combatants(table, named)
    if not remove:
        for one in targets:
            _afflict(table, one, name)
        return
    held = [(one, had) for one in targets for had in conditions_of(one) if names.fold(had) == names.fold(name)]
    if not held:
        have = names.listed(sorted({had for one in targets for had in conditions_of(one)})) or "none"
        raise Refusal(f"Nobody named is {names.quoted(name)}. Remove one that they have: {have}.")
    for one, had in held:
        if isinstance(one, Monster):
            conditions.relieve_monster(table, table.require_fight(), one, had)
        else:
            conditions.relieve_character(table, one, had)
            recovery.come_round(table, one)


def conditions_of(one: Combatant) -> list[str]:
    return conditions.of_monster(one) if isinstance(one, Monster) else conditions.of_character(one)


def _afflict(table: Table, one: Combatant, text: str) -> None:
    name = names.clean(text, "A condition").lower()
    if name in _STATUSES:
        raise Refusal(f"Being {name} isn't a condition. Use /ref kill, /ref revive or /ref set status.")
    if isinstance(one, Monster):
        conditions.afflict_monster(table, table.require_fight(), one, name)
        return
    fight = table.fight_of(one)
    if name == "away" and fight:
        withdraw(fight, one)
    elif name in conditions.IN_A_FIGHT:
        join_if_on_hand(table, one)
    conditions.afflict_character(table, one, name)


def ruin(table: Table, named: str, item: str) -> None:
    table.referee_only("ruin gear")
    for character in find_characters(table, named):
        found = find_item(character, item)
        if found.state == "ruined":
            raise Refusal(f"{found.name} is already ruined. To mend it, use /ref set with item and notches.")
        set_notches(table, character, found, RUINED)


def assign(table: Table, named: str, seat: int) -> None:
    table.referee_only("hand a character to a player")
    for character in find_characters(table, named):
        if character.player != seat:
            require_room(table, seat)
        character.player, character.employer, character.chosen = seat, None, False
        table.emit(SheetChanged("assigned", who(character)))
