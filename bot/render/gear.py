"""Gear: what it was read as, its notches, and what it costs."""

from msgspec import structs

from bot.render import dice
from bot.render.markup import bold, escape
from bot.render.text import dotted, signed, small
from rules.actions.gear import needs_repair, repair_cost
from rules.characters.character import Character
from rules.characters.wielding import wield
from rules.gear.catalogue import Trait
from rules.gear.item import USUAL_RANK, Item
from rules.table import Table


def item_name(item: Item) -> str:
    return escape(item.name) + (f" {signed(item.plus)}" if item.plus else "")


def wear_of(item: Item) -> str | None:
    return (
        f"{dice.notches(item.notches)} {'' if item.state == 'sound' else item.state}".strip() if item.notches else None
    )


def item_line(item: Item) -> str:
    return dotted(
        f"**{item_name(item)}**" + (f" ({item.kind})" if item.kind not in (None, item.name) else ""),
        f"armour {item.armour_value}" if item.armour_value else None,
        f"quality {item.rank}" if item.rank != USUAL_RANK else None,
        ("in hand" if item.slot == "weapon" else "worn") if item.equipped else None,
        f"notches {wear_of(item)}" if item.notches else None,
    )


def weapon_traits(table: Table, character: Character, item: Item) -> str | None:
    if item.slot != "weapon":
        return None
    weapon = wield(character, item, table.settings)
    skill = "untrained −4" if weapon.untrained else "mastered" if Trait.MASTERED in weapon.traits else None
    return ", ".join(filter(None, (skill, *(trait for trait in Trait if trait in weapon.traits))))


def wear_lines(table: Table, character: Character) -> list[str]:
    lines = [f"🔧 {bold(character.name)}'s gear" + ("" if character.silver is None else f" · {character.silver:,} sp")]
    for item in character.gear:
        cost = repair_cost(table, item) if needs_repair(table, item) else None
        repair = "beyond repair" if item.state == "ruined" else cost and f"repair {cost:,} sp"
        lines.append(dotted(item_line(item), "sound" if item.state == "sound" else "", repair or None))
    return lines if character.gear else [*lines, small("Nothing yet. Add some with /gear add.")]


def price_lines(item: Item) -> list[str]:
    prices = [f"{rank}: **{structs.replace(item, rank=rank).price:,} sp**" for rank in range(1, 6)]
    return [
        f"💰 {bold(item.name)}, by quality",
        dotted(*prices),
        small("1 is best, and 3 the list price. 10 sp are 1 gp."),
    ]
