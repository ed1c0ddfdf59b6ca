"""Things that come in numbers: torches, arrows, rations."""

import re
from copy import copy

from rules import limits
from rules.characters.character import Character
from rules.characters.inventory import drop, plain_name, take
from rules.gear.item import Item
from rules.reading.gear_supplies import number_in
from rules.refusal import Refusal
from rules.words import names
from rules.words.plurals import singular
from rules.words.printed import FLAGS

_TOO_MANY = "of an item", "Keep the rest under another name."
_VESSEL_LAST = re.compile(r"\A(.+)(potion|scroll)\Z")  # Folded. A healing potion is a potion of healing.
_ARTICLE = re.compile("an? ", FLAGS)


def as_counted(item: Item) -> Item:
    """A copy, with any number in its name made its count. Gear from before there were counts is stored so."""
    item = copy(item)
    number, rest = (None, "") if item.kind or item.counted else number_in(item.name)
    if number is not None and number > 0 and names.fold(rest):
        limits.room_for(number * item.count, limits.OF_AN_ITEM, *_TOO_MANY)
        item.counted = number > 1 or not _ARTICLE.match(item.name)
        item.name, item.count = singular(rest) if number > 1 else rest, number * item.count
    return item


def count_up(character: Character, item: Item) -> None:
    """For one that is about to be used or counted."""
    counted, others = as_counted(item), [other.name for other in character.gear if other is not item]
    item.name, item.count, item.counted = names.unused(counted.name, others), counted.count, counted.counted


def same_sort(one: Item, other: Item) -> bool:
    """Weapons and armour wear one by one, so each is of a sort of its own."""
    if one.kind or other.kind or (one.plus, one.rank, one.notches) != (other.plus, other.rank, other.notches):
        return False
    return not _names_of(one).isdisjoint(_names_of(other))


def _names_of(item: Item) -> set[str]:
    """Beside arrows +1, plain ones are "arrow 2". But "key 1" and "key 2" are different keys."""
    own = {names.fold(singular(item.name)), *([plain_name(item.name)] if item.counted else [])}
    return {_VESSEL_LAST.sub(r"\2of\1", name) for name in own}


def stow(character: Character, item: Item) -> None:
    """Take it, adding it to any of the same. `item` gets the name that it is then held under."""
    new = if_countable(item)
    held = next((one for one in character.gear if same_sort(if_countable(one), new)), None)
    if held is None:
        held = item if item.kind else copy(item)  # More may be added to it before `item` is reported.
        take(character, held)
    else:
        count_up(character, held)
        limits.room_for(held.count + new.count, limits.OF_AN_ITEM, *_TOO_MANY)
        held.count, held.counted, item.count = held.count + new.count, True, new.count
        held.list_price = held.list_price if item.list_price is None else item.list_price
    item.name = held.name


def if_countable(item: Item) -> Item:
    try:
        return as_counted(item)
    except Refusal:
        return item


def is_counted(item: Item) -> bool:
    return if_countable(item).counted


def some_of(character: Character, item: Item, count: int) -> Item:
    """That many of them, set apart as an item of their own. With the whole count, the item itself."""
    count_up(character, item)
    if not 1 <= count <= item.count:
        raise Refusal(f"{character.name} has {item.count:,} of {item.name}. Give a count from 1 to that.")
    if count == item.count:
        return item
    part = copy(item)
    part.count, item.count = count, item.count - count
    return part


def use_one(character: Character, item: Item) -> int:
    """Returns how many are left."""
    if some_of(character, item, 1) is item:
        drop(character, item)
        return 0
    return item.count
