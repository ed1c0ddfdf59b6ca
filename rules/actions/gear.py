"""Carrying, wearing out and repairing gear."""

from copy import copy
from itertools import groupby

from rules import limits
from rules.actions.sheets import between_fights
from rules.characters.character import Character, Class, Skill
from rules.characters.inventory import drop
from rules.characters.item_lists import find_items, find_only_item, item_names, with_its_like
from rules.dice.contest import Contest
from rules.events.base import Difference, who
from rules.events.bookkeeping import GearChange, GearChanged, Repaired, SheetChanged
from rules.events.combat import Tested
from rules.gear.catalogue import WEAPONS
from rules.gear.item import RUINED, Item
from rules.gear.kinds import kind_of
from rules.lookup import any_character, own_character
from rules.play.dropping import pick_up, put_down
from rules.play.harm.wearing import wear
from rules.play.sheet import tell_reading
from rules.play.supplies import as_counted, some_of, stow
from rules.reading.counts import split_count
from rules.reading.gear_list import read_gear_list
from rules.refusal import Refusal
from rules.table import Table
from rules.words import names

ALL = "all"
BASIC_GEAR: dict[Class, str] = {"magic-user": "dagger", "cleric": "mace, leather", "other": "short sword, leather"}


def _emit(table: Table, change: GearChange, hero: Character, *items: Item, to: Character | None = None) -> None:
    table.emit(GearChanged(change, who(hero), tuple(map(copy, items)), who(to) if to else None))


def _rank(quality: int) -> int:
    """Armour's quality is also written from 20 down to 16."""
    if not (1 <= quality <= 5 or 16 <= quality <= 20):
        raise Refusal("Quality runs from 1 (best) to 5, or as armour's is written, 20 to 16. Give one of those.")
    return min(quality, 21 - quality)


def add(
    table: Table,
    item: str,
    quality: int | None = None,
    price: int | None = None,
    notches: int = 0,
    character: str | None = None,
) -> None:
    hero = own_character(table, character)
    listed, ignored, silver = read_gear_list(item, purse=True)
    items = list(map(as_counted, listed))
    if not items and silver is None:
        raise Refusal("Name the item, like long sword +1 or rope.")
    for new in items:
        new.notches = limits.within(notches, 0, RUINED, "Notches")
        new.rank = new.rank if quality is None else _rank(quality)
        new.list_price = price if price is None else limits.within(price, 0, limits.SILVER, "A price")
    again = [pick_up(table, hero, new) for new in items]
    for was_dropped, some in groupby(zip(items, again, strict=True), key=lambda pair: pair[1]):
        _emit(table, "picked up" if was_dropped else "added", hero, *(new for new, _ in some))
    if silver is not None:
        before, hero.silver = hero.silver, limits.within((hero.silver or 0) + silver, 0, limits.SILVER, "Silver")
        change = Difference("silver", "none" if before is None else f"{before:,}", f"{hero.silver:,}")
        table.emit(SheetChanged("edited", who(hero), (change,)))
    tell_reading(table, ignored, items=items)


def take_basic_gear(table: Table, character: str | None = None) -> None:
    hero = own_character(table, character)
    if hero.gear:
        raise Refusal(f"{hero.name} already has gear. Add more with /gear add.")
    add(table, BASIC_GEAR.get(hero.vocation, BASIC_GEAR["other"]), character=hero.name)


def remove(table: Table, item: str, character: str | None = None, count: int | None = None) -> None:
    hero = own_character(table, character)
    for found in _items(hero, item, count):
        put_down(table, hero, found)
        _emit(table, "removed", hero, found)


def _items(hero: Character, text: str, count: int | None) -> list[Item]:
    number, name = split_count(text)
    if (number or 0) > 1 and not names.matches(text, hero.gear) and len(item_names(hero, text)) == 1:
        raise Refusal(f"Give the item as {names.quoted(name)}, and how many in the count option: count:{number}.")
    if count is None:
        return find_items(hero, text)
    found = find_only_item(hero, text)
    if not found.kind:
        return [some_of(hero, found, count)]
    alike = with_its_like(hero, found)  # Weapons and armour are held one by one.
    if not 1 <= count <= len(alike):
        raise Refusal(f"{hero.name} has {len(alike)} of {found.name}. Give a count from 1 to that.")
    return alike[:count]


def equip(table: Table, item: str, character: str | None = None) -> None:
    hero = own_character(table, character)
    items = find_items(hero, item)
    for found in items:
        _equip(table, hero, found)
    if displaced := next((found for found in items if not found.equipped), None):
        raise Refusal(f"{displaced.name} can't be equipped along with the rest. Name one {displaced.slot}.")


def _equip(table: Table, hero: Character, found: Item) -> None:
    if found.slot == "other":
        raise Refusal(f"{found.name} is simply carried. Only weapons, armour, shields and helmets are equipped.")
    if found.state == "ruined":
        raise Refusal(f"{found.name} is ruined, and does nothing. Equip something else.")
    if found.name in hero.stance.thrown:
        table.referee_only("give back a thrown weapon before the fight ends")
        hero.stance.thrown.remove(found.name)
    hero.equip(found)
    _emit(table, "equipped", hero, found)


def unequip(table: Table, item: str, character: str | None = None) -> None:
    hero = own_character(table, character)
    for found in find_items(hero, item):
        if not found.equipped:
            raise Refusal(f"{found.name} isn't equipped. See what is with /wear.")
        found.equipped = False
        _emit(table, "unequipped", hero, found)


def give(table: Table, item: str, to: str, character: str | None = None, count: int | None = None) -> None:
    hero, friend = own_character(table, character), any_character(table, to)
    for found in _items(hero, item, count):
        _give(table, hero, friend, found)


def _give(table: Table, hero: Character, friend: Character, found: Item) -> None:
    if friend is hero:
        raise Refusal(f"{hero.name} already has {found.name}. Name someone else.")
    if found.name in hero.stance.thrown:
        raise Refusal(f"{found.name} was thrown, and is gone until the fight ends. Give it then.")
    unloaded = found.name in hero.stance.unloaded
    drop(hero, found)
    stow(friend, found)
    if unloaded and friend.fight is not None:
        friend.stance.unloaded.append(found.name)
    _emit(table, "given", hero, found, to=friend)


def set_price(table: Table, item: str, list_price: int, character: str | None = None) -> None:
    hero = own_character(table, character)
    found = find_only_item(hero, item)
    found.list_price = limits.within(list_price, 0, limits.SILVER, "A price")
    _emit(table, "priced", hero, found)


def repair_cost(table: Table, item: Item, notches: int | None = None) -> int | None:
    """None for what has no price."""
    system = table.systems.wear
    return None if item.price is None else system.repair_cost(item.price, system.mendable(item, notches))


def needs_repair(table: Table, item: Item) -> bool:
    return item.state != "ruined" and table.systems.wear.mendable(item, None) > 0


def repair(table: Table, item: str, notches: int | None = None, character: str | None = None) -> None:
    hero = between_fights(table, character, "repair gear")
    if notches is not None:
        limits.within(notches, 1, RUINED, "The notches to repair")
    everything = names.fold(item) == ALL and not names.exactly(item, hero.gear)
    chosen = hero.gear if everything else find_items(hero, item)
    if not everything and (ruined := next((found for found in chosen if found.state == "ruined"), None)):
        raise Refusal(f"{ruined.name} is ruined, and can't be repaired. Replace it with /gear add.")
    items = [found for found in chosen if needs_repair(table, found)]
    if not items:
        raise Refusal("There is nothing there to repair. See the notches with /wear.")
    if not everything and (sound := next((found for found in chosen if found not in items), None)):
        raise Refusal(f"{sound.name} needs no repair. Leave it out.")
    costs = [repair_cost(table, found, notches) for found in items]
    bill = sum(cost or 0 for cost in costs)
    if hero.silver is not None and bill > hero.silver:
        raise Refusal(f"That costs {bill:,} sp, and {hero.name} has {hero.silver:,}. Repair less, or find more silver.")
    for found, cost in zip(items, costs, strict=True):
        before = found.notches
        found.notches -= table.systems.wear.mendable(found, notches)
        if hero.silver is not None:
            hero.silver -= cost or 0
        table.emit(
            Repaired(who(hero), item=found.name, before=before, after=found.notches, cost=cost, purse=hero.silver)
        )


def train(table: Table, weapon: str, skill: Skill, character: str | None = None) -> None:
    hero = between_fights(table, character, "change training")
    if len(item_names(hero, weapon)) > 1:
        raise Refusal(f"{names.quoted(weapon)} is more than one weapon. Name one at a time.")
    carried = names.matches(weapon, hero.gear)
    kind = carried[0].kind if len(carried) == 1 else kind_of(weapon)
    if kind is None or kind not in WEAPONS:
        near = " or ".join(names.nearest(weapon, list(WEAPONS), 3))
        raise Refusal(f"{names.quoted(weapon)} isn't a weapon that I know. Did you mean {near}?")
    if skill == "mastered" and WEAPONS[kind].mastered is None and WEAPONS[kind].needs_training:
        raise Refusal(f"A {kind} can't be mastered. Choose trained or untrained.")
    change = Difference(kind, hero.skills.get(kind, "trained"), skill)
    hero.skills = {other: had for other, had in (hero.skills | {kind: skill}).items() if had != "trained"}
    table.emit(SheetChanged("edited", who(hero), (change,)))


def mark_wear(table: Table, notch: str | None = None, check: str | None = None, character: str | None = None) -> None:
    hero = own_character(table, character)
    for item in _wearable(hero, notch):
        wear(table, hero, item)
    for item in _wearable(hero, check):
        trial = Contest("wear", item.rank, "quality", under=True).roll(table.dice)
        table.emit(Tested("wear", who(hero), trial, item.name))
        if trial.success:
            wear(table, hero, item)


def _wearable(hero: Character, text: str | None) -> list[Item]:
    items = find_items(hero, text) if text else []
    for item in items:
        if item.state == "ruined":
            raise Refusal(f"{item.name} is already ruined. Drop it with /gear remove.")
    return items
