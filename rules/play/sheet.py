"""Writing what a player typed onto a sheet, and describing a sheet so that two can be compared."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from rules import limits
from rules.characters.character import ABILITIES, Ability, Character, Class, Rank, Spell
from rules.characters.classes import combat_bonus, save_number
from rules.characters.inventory import forget_missing
from rules.dice.hit_dice import character_hd
from rules.effects.spells import rule_of, spell_meant
from rules.events.bookkeeping import Interpreted
from rules.gear.item import USUAL_RANK, Item
from rules.gear.kinds import arms_meant
from rules.lookup import MONSTERS, PARTY, own_character
from rules.play.supplies import as_counted, stow
from rules.reading.abilities import in_order, read_abilities
from rules.reading.gear_list import Ignored, read_gear_list
from rules.reading.spell_names import read_spell_names
from rules.refusal import Refusal
from rules.table import Table
from rules.words import names

AUTO = "auto"
NOTHING = ("none", "nothing", "nobody", "")  # The last is what a lone dash folds to.


@dataclass(frozen=True)
class Entries:
    """What was typed. None leaves a thing as it is."""

    name: str | None = None
    vocation: Class | None = None
    level: int | None = None
    hd: str | None = None
    hp: int | None = None
    abilities: str | None = None
    gear: str | None = None
    spells: str | None = None
    silver: int | None = None
    employer: str | None = None
    combat_bonus: int | None = None
    save: int | None = None
    rank: Rank | None = None


def fill_in(table: Table, character: Character, entries: Entries) -> None:
    earned = character.xp > character.least_xp
    ignored: Ignored = ()
    if entries.name is not None:
        character.name = _free_name(table, character, entries.name)
    character.vocation = entries.vocation or character.vocation
    character.rank = entries.rank or character.rank
    if entries.hd is not None:
        character.hd = None if names.fold(entries.hd) == AUTO else character_hd(entries.hd)
    _fill_in_numbers(character, entries)
    # With none earned, XP follow the level down too, so that a mistyped level can be put right.
    character.xp = max(character.xp if earned else 0, character.least_xp)
    if entries.abilities is not None:
        character.abilities |= cast("dict[Ability, int]", read_abilities(entries.abilities))
    if entries.gear is not None:
        ignored = _fill_in_gear(character, entries.gear, has_silver=entries.silver is not None)
    if entries.spells is not None:
        character.spells = (
            [] if names.fold(entries.spells) in NOTHING else list(map(Spell, read_spell_names(entries.spells)))
        )
    if entries.employer is not None:
        character.employer = (
            None if names.fold(entries.employer) in NOTHING else _employer(table, character, entries.employer)
        )
    tell_reading(
        table,
        ignored,
        items=character.gear if entries.gear else (),
        spells=character.spells if entries.spells and table.applies_effects else (),
        scores_in_order=in_order(entries.abilities or ""),
    )


def tell_reading(
    table: Table,
    ignored: Ignored,
    *,
    items: Sequence[Item],
    spells: Sequence[Spell] = (),
    scores_in_order: bool = False,
) -> None:
    book = table.state.campaign.spellbook
    misspelt = tuple((item.name, meant) for item in items if not item.kind and (meant := arms_meant(item.name)))
    prepared = dict.fromkeys(spell.name for spell in spells)
    unapplied = tuple((name, spell_meant(name, book)) for name in prepared if not rule_of(name, book))
    if ignored or scores_in_order or misspelt or unapplied:
        table.emit(Interpreted(ignored, scores_in_order, misspelt, unapplied))


def _fill_in_gear(character: Character, text: str, *, has_silver: bool) -> Ignored:
    items, ignored, silver = read_gear_list("" if names.fold(text) in NOTHING else text, purse=True)
    if silver is not None:
        if has_silver:
            raise Refusal(f"The gear has {silver:,} sp in it, and silver is given too. Give the money in one of them.")
        character.silver = limits.within(silver, 0, limits.SILVER, "Silver")
    _replace_gear(character, items)
    return ignored


def _fill_in_numbers(character: Character, entries: Entries) -> None:
    if entries.level is not None:
        character.level = limits.within(entries.level, 0, limits.LEVEL, "The level")
    if entries.hp is not None:
        character.max_hp = limits.within(entries.hp, 1, limits.HP, "HP")
    if entries.silver is not None:
        character.silver = limits.within(entries.silver, 0, limits.SILVER, "Silver")
    if entries.combat_bonus is not None:
        character.combat_bonus = limits.within(entries.combat_bonus, -limits.BONUS, limits.BONUS, "The combat bonus")
    if entries.save is not None:
        character.save = limits.within(entries.save, 1, 30, "The save")


def taken_names(table: Table, by: Character | None = None) -> list[str]:
    """Those that already mean something to `who`, other than this character."""
    monsters = [name for m in table.monsters for name in (m.name, m.group)]
    return [PARTY, MONSTERS, *monsters, *(other.name for other in table.state.characters.values() if other is not by)]


def _free_name(table: Table, character: Character, text: str) -> str:
    name = names.clean(text)
    if names.unused(name, taken_names(table, character)) != name:
        raise Refusal(f"The name {names.quoted(name)} is taken. Choose another.")
    return name


def _replace_gear(character: Character, items: list[Item]) -> None:
    """Listing an item again keeps what has happened to it."""
    old = {names.fold(item.name): item for item in character.gear}
    character.gear = []
    for item in items:
        stow(character, as_counted(item))
    for item in character.gear:
        if was := old.get(names.fold(item.name)):
            item.notches, item.list_price, item.kind = was.notches, was.list_price, item.kind or was.kind
            item.rank = was.rank if item.rank == USUAL_RANK else item.rank
            if was.equipped and was.slot == item.slot:
                character.equip(item)
    forget_missing(character)


def _employer(table: Table, retainer: Character, text: str) -> int:
    employer = own_character(table, text)
    employs = any(other.employer == retainer.id for other in table.state.characters.values())
    if employer is retainer or employer.employer is not None or employs:
        raise Refusal("A retainer can't employ anyone, themselves included. Name a character who isn't a retainer.")
    return employer.id


def describe_item(item: Item) -> str:
    """As it could be typed."""
    plus, quality = f" {item.plus:+}" if item.plus else "", f" q{item.rank}" if item.rank != USUAL_RANK else ""
    count = f" ×{item.count}" if item.count > 1 else ""
    return f"{item.name}{count}{plus}{quality}" + (f" ({item.kind})" if item.kind not in (None, item.name) else "")


def describe(table: Table, character: Character) -> dict[str, str]:
    employer = table.state.characters.get(character.employer or 0)
    spells = [f"{spell.name} (used)" if spell.spent else spell.name for spell in character.spells]
    return {
        "name": character.name,
        "class": character.vocation,
        "level": str(character.level),
        "HD": str(table.build(character).hd),
        "HP": str(character.max_hp or "none"),
        "combat bonus": f"{combat_bonus(character):+}",
        "save": str(save_number(character)),
        **{ability.upper(): str(character.score(ability)) for ability in ABILITIES},
        "gear": ", ".join(map(describe_item, character.gear)) or "none",
        "spells": ", ".join(spells) or "none",
        "silver": "none" if character.silver is None else f"{character.silver:,}",
        "employer": employer.name if employer else "none",
        "rank": "back" if character.at_back else "front",
        "orders": character.orders,
    }
