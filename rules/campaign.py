"""All that a campaign remembers."""

from collections.abc import MutableMapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from msgspec import Meta, Struct

from rules import limits
from rules.characters.character import Character
from rules.effects.spells import BookSpell
from rules.fields import Name
from rules.fight import Fight
from rules.monsters.stat_block import StatBlock, StatLine
from rules.settings import Settings

Time = Annotated[int, Meta(ge=0, le=2**54)]
Wanderers = Annotated[str, Meta(min_length=1, max_length=limits.NOTE)]  # As they would be typed to start a fight.


class Light(Struct, frozen=True):
    name: Name
    until: Time


class Wandering(Struct, kw_only=True):
    entries: Annotated[list[Wanderers], Meta(max_length=limits.WANDERERS)] = []
    chance: Annotated[int, Meta(ge=0, le=6)] = 1  # In 6.
    every: Annotated[int, Meta(ge=1, le=limits.TURNS)] = 2  # Turns.
    turns: Annotated[int, Meta(ge=0, le=limits.TURNS)] = 0  # Since the last check.
    coming: Wanderers | None = None


class Prepared(Struct, frozen=True):
    """An encounter, with its monsters as they were read."""

    name: Name
    lines: Annotated[tuple[StatLine, ...], Meta(min_length=1, max_length=limits.MONSTERS_PER_FIGHT)]


class Campaign(Struct, kw_only=True):
    settings: Settings = Settings()
    clock: Annotated[int, Meta(ge=0, le=2**53)] = 0
    spellbook: Annotated[list[BookSpell], Meta(max_length=limits.SPELLBOOK)] = []
    lights: Annotated[list[Light], Meta(max_length=limits.LIGHTS)] = []  # Those burning.
    wandering: Wandering | None = None


def as_it_was_played(stored: dict[str, Any]) -> dict[str, Any]:
    """A campaign's fields, ready to convert. One that was stored before there were effects has them by hand."""
    settings = stored.get("settings", {})
    return stored | {"settings": {"effects": "by-hand"} | settings} if isinstance(settings, dict) else stored


@dataclass
class State:
    campaign: Campaign = field(default_factory=Campaign)
    characters: dict[int, Character] = field(default_factory=dict)  # By id, oldest first.
    fights: MutableMapping[int, Fight] = field(default_factory=dict)  # By place.
    bestiary: MutableMapping[str, StatBlock] = field(default_factory=dict)  # By folded name.
    prepared: MutableMapping[str, Prepared] = field(default_factory=dict)  # Likewise.
    freed_character: int = field(default=0, compare=False)  # The highest id of any that is gone. No document holds it.

    def unused_character_id(self) -> int:
        return max([self.freed_character, *self.characters]) + 1
