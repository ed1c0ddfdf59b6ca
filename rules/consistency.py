"""What must hold between documents. Undo and import check it, since they bring in state that no action made."""

from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec import structs

from rules import limits
from rules.campaign import Prepared, State
from rules.characters.character import Character
from rules.characters.injury import ROW_OF
from rules.characters.stance import Casting, Stance
from rules.dice.expression import read_amount
from rules.dice.hit_dice import character_hd, read_hit_dice
from rules.effects.effect import Effect
from rules.effects.powers import POWERS
from rules.fight import Fight
from rules.gear.catalogue import LIST_PRICES, WEAPONS
from rules.gear.item import Item
from rules.house_rules import SETTINGS, fight_systems
from rules.monsters.monster import Monster
from rules.monsters.stat_block import StatBlock
from rules.monsters.traits import MONSTER_TRAITS, OWN_FIELDS, more_traits
from rules.reading.effects import read_effect
from rules.refusal import Refusal
from rules.words import names


def first_problem(state: State) -> str | None:
    return _first(chain(_within_documents(state), _between_documents(state), *map(_of_monsters, state.fights.values())))


def first_conflict(state: State) -> str | None:
    """For a state whose documents were each made by actions, though not together. It reads few of them."""
    return _first(_between_documents(state))


def _first(problems: Iterator[str]) -> str | None:
    try:
        return next(problems, None)
    except Refusal as refusal:  # Something that isn't written as the readers would have left it.
        return str(refusal)


def _within_documents(state: State) -> Iterator[str]:
    for name, value in structs.asdict(state.campaign.settings).items():
        if value not in SETTINGS[name]:
            yield f"{names.quoted(value)} isn't a value of {name}."
    yield from _bad_names(spell.name for spell in state.campaign.spellbook)
    for spell in state.campaign.spellbook:
        _check_effect(spell.effect)
    for character in state.characters.values():
        yield from _of_sheet(character)
    for block in state.bestiary.values():
        yield from _of_block(block)
    for encounter in state.prepared.values():
        yield from _of_prepared(encounter)
    yield from _bad_names({light.name for light in state.campaign.lights})
    if any(light.until <= state.campaign.clock for light in state.campaign.lights):
        yield "A light would be burning after its time."


def _between_documents(state: State) -> Iterator[str]:
    limits.room_for(len(state.characters), limits.CHARACTERS_PER_CAMPAIGN, "characters per campaign", "")
    limits.room_for(len(state.bestiary), limits.BESTIARY, "monsters in a bestiary", "")
    limits.room_for(len(state.prepared), limits.PREPARED, "prepared encounters", "")
    yield from _bad_names(character.name for character in state.characters.values())
    for character in state.characters.values():
        employer = state.characters.get(character.employer or 0)
        if character.employer is not None and (employer is None or employer.employer is not None):
            yield f"{character.name}'s employer would be missing, or a retainer."
        fight = None if character.fight is None else state.fights.get(character.fight)
        if fight and character.id in fight.characters:
            yield from _of_stance(fight, character.name, character.stance)
        elif character.fight is not None or character.stance != Stance():
            yield f"{character.name} would be in a fight that doesn't have them."
    for place, fight in state.fights.items():
        yield from _of_fight(state, place, fight)


def _of_block(block: StatBlock) -> Iterator[str]:
    read_hit_dice(block.hd)
    yield from _bad_names([block.name])
    yield from _of_traits(block)
    read_amount(block.appearing or "1")


def _of_prepared(encounter: Prepared) -> Iterator[str]:
    yield from _bad_names([encounter.name])
    for line in encounter.lines:
        yield from _of_block(line.block)
        dice = read_amount(line.count_dice or "1")
        if not 1 <= dice.least <= dice.most <= limits.MONSTERS_PER_FIGHT:
            yield f"{encounter.name} could have under 1 {line.block.name}, or over {limits.MONSTERS_PER_FIGHT}."


def _bad_names(given: Iterable[str]) -> Iterator[str]:
    seen = set()
    for name in given:
        if names.clean(name) != name:
            yield f"The name {names.quoted(name)} has stray spaces or control characters."
        if names.fold(name) in seen:
            yield f"There would be two called {name}."
        seen.add(names.fold(name))


def _of_sheet(character: Character) -> Iterator[str]:
    if character.hd is not None:
        character_hd(character.hd)
    yield from _bad_names(item.name for item in character.gear)
    if not all(map(_of_known_kind, character.gear)) or character.skills.keys() - WEAPONS.keys():
        yield f"{character.name} has a kind of item or weapon that I don't know."
    if any(item.kind and item.count > 1 for item in character.gear):
        yield f"{character.name} has a count of a weapon or armour, which must be listed one by one."
    injuries = [(injury.kind, injury.side) for injury in character.injuries]
    if len(set(injuries)) < len(injuries) or any(ROW_OF[kind].sided != bool(side) for kind, side in injuries):
        yield f"{character.name} has an injury twice, or on a side that it can't have."
    if len(character.lost_static) > character.fatigue:
        yield f"{character.name} has lost more static dice than their fatigue."
    if character.knocked_out and character.status != "down":
        yield f"{character.name} would be knocked out, yet not down."


def _of_known_kind(item: Item) -> bool:
    return item.kind is None or item.kind in LIST_PRICES


def _check_effect(effect: Effect) -> None:
    read_effect(
        save=effect.save,
        damage=effect.damage,
        heal=effect.heal,
        condition=effect.condition,
        rounds=effect.rounds,
        turns=effect.turns,
    )


def _of_traits(monster: Monster | StatBlock) -> Iterator[str]:
    if len(monster.powers) != len(POWERS.keys() & monster.powers):
        yield f"{monster.name} has a power twice, or one that I don't know. There are: {', '.join(POWERS)}."
    for amount in (*monster.printed, *(strength.amount for strength in monster.strengths.values())):
        limits.within(read_amount(amount or "1").most, 0, limits.HP, f"{monster.name}'s damage")
    listed = more_traits(monster)
    if listed and len(listed) != len(MONSTER_TRAITS.keys() & set(listed).difference(OWN_FIELDS)):
        yield f"{monster.name}'s more_traits has one twice, one with a field of its own, or one that I don't know."


def _of_stance(fight: Fight, name: str, stance: Stance) -> Iterator[str]:
    standing = {monster.id for monster in fight.monsters if monster.standing}
    if not standing.issuperset(stance.engaged) or stance.grappler not in (None, *standing):
        yield f"{name} would be engaged with a monster that isn't standing in the fight."
    if stance.aim not in (None, *(monster.id for monster in fight.monsters)):
        yield f"{name} would be aiming at a monster that isn't in the fight."
    if stance.pool and any(die.face > die.rolled for die in stance.pool.dice):
        yield f"{name} has a die above the face that it rolled."
    yield from _of_castings(name, stance.casting, stance.next_casting)
    if stance.next_casting and (not fight.in_rounds or (stance.casting and fight.phase != "open")):
        yield f"{name} would have a spell for the next round in a free-form fight, or two for one round."


def _of_castings(name: str, *castings: Casting | None) -> Iterator[str]:
    for casting in filter(None, castings):
        if casting.area and not (casting.monsters or casting.characters):
            yield f"{name} is casting on an area with no target."


def _of_fight(state: State, place: int, fight: Fight) -> Iterator[str]:
    if fight.systems != fight_systems(state.campaign.settings):
        yield "A fight would be under other hit dice or combat rules than it began with."
    if fight.monsters_acted and fight.phase != "open":
        yield "The monsters would have acted in a round that isn't open."
    for number in fight.characters:
        character = state.characters.get(number)
        if character is None or fight.characters.count(number) > 1:
            yield "A fight would have a character who is missing, or listed twice."
        elif character.fight != place:
            yield f"{character.name} would be in two fights."
    for stance in fight.departed.values():
        yield from _of_stance(fight, "Someone who left a fight", stance)
    if not all(_of_known_kind(dropped.item) for dropped in fight.dropped):
        yield "A kind of item that I don't know would have been put down in a fight."
    yield from _of_grapples(fight)


def _of_grapples(fight: Fight) -> Iterator[str]:
    standing = {monster.id for monster in fight.monsters if monster.standing}
    for monster in fight.monsters:
        if monster.grappler not in (None, *fight.characters) or monster.monster_grappler not in (None, *standing):
            yield f"{monster.name} would be held by someone who isn't in the fight."
        if (monster.grappler or monster.monster_grappler) and "grappled" not in monster.conditions:
            yield f"{monster.name} would have a grappler, yet not be grappled."


def _of_monsters(fight: Fight) -> Iterator[str]:
    yield from _bad_names(monster.name for monster in fight.monsters)
    numbers = [monster.id for monster in fight.monsters] + [pending.number for pending in fight.waiting]
    if len(set(numbers)) < len(numbers) or not all(0 < number <= fight.numbered for number in numbers):
        yield "A fight's monsters and waiting attacks aren't each numbered once."
    for monster in fight.monsters:
        read_hit_dice(monster.hd)
        yield from _of_traits(monster)
        yield from _of_castings(monster.name, monster.casting)
        limits.within(monster.hp, 0, monster.max_hp, f"{monster.name}'s HP")
        limits.within(read_amount(monster.damage or "1").most, 0, limits.HP, f"{monster.name}'s damage")
    standing = {monster.id for monster in fight.monsters if monster.standing}
    for pending in fight.waiting:
        if pending.target not in fight.characters or not pending.attackers or set(pending.attackers) - standing:
            yield "An attack would be waiting on, or made by, someone who isn't in the fight."
