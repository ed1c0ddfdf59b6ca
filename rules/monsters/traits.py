"""What a monster may be, besides its numbers. Reading, editing, storing, showing and the manual follow this table."""

from collections.abc import Collection
from typing import Any, NamedTuple

from msgspec import UNSET

from rules.monsters.monster import Monster
from rules.monsters.stat_block import StatBlock


class MonsterTrait(NamedTuple):
    """Its name, one word in small letters, is also its option, its spreadsheet column and its word in a stat line."""

    description: str  # For /monster edit and the manual.
    weapons: str = ""  # A pattern for the weapons that give it.
    names: str = ""  # A pattern for the last word of a monster's name that gives it.
    given_by: str = ""  # Those two in words, for the manual.


MONSTER_TRAITS = {
    "leader": MonsterTrait(
        "Sets the initiative threat, and shakes morale by falling",
        names=r"leaders?\)?",
        given_by="a name like Orc Leader",
    ),
    "shooter": MonsterTrait(
        "Has a missile weapon",
        weapons="(?:short|long|cross|x)?bows?|slings?|arbalests?",
        names="archers?|slingers?|(?:long|cross)?bow(?:wo)?m[ae]n|arbalestiers?",
        given_by="a bow, sling or crossbow, or a name like Archer",
    ),
    "reach": MonsterTrait(
        "Has a weapon with reach",
        weapons="(?:bull)?whips?|(?:long)?spears?|pole[ -]?(?:arm|axe)s?|pikes?|halberds?|glaives?|lances?|tridents?",
        names="(?:spear|pike)(?:wo)?m[ae]n|halberdiers?|lancers?",
        given_by="a spear, whip or pole arm, or a name like Pikeman",
    ),
}
# Stored documents have a field for each of these. Any other trait is listed in `more_traits`.
OWN_FIELDS = ("leader", "shooter", "reach")


def more_traits(monster: Monster | StatBlock) -> tuple[str, ...]:
    return () if monster.more_traits is UNSET else monster.more_traits


def has_trait(monster: Monster | StatBlock, trait: str) -> bool:
    return bool(getattr(monster, trait)) if trait in OWN_FIELDS else trait in more_traits(monster)


def traits_of(monster: Monster | StatBlock) -> list[str]:
    """In the table's order."""
    return [trait for trait in MONSTER_TRAITS if has_trait(monster, trait)]


def trait_fields(traits: Collection[str]) -> dict[str, Any]:
    """The fields of a monster or a stat block that has just these traits."""
    more = tuple(trait for trait in MONSTER_TRAITS if trait in traits and trait not in OWN_FIELDS)
    return {**{trait: trait in traits for trait in OWN_FIELDS}, "more_traits": more or UNSET}
