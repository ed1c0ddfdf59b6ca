"""Events between fights: supplies, light, encounters, treasure and levels."""

from typing import ClassVar

from msgspec import Struct

from rules.dice.source import Roll
from rules.events.base import Event, Who
from rules.monsters.stat_block import StatLine


class CharacterRolled(Event, frozen=True):
    who: Who
    rolls: tuple[Roll, ...]


class ItemUsed(Event, frozen=True):
    who: Who
    item: str
    left: int
    fuel: str | None = None  # What was used up in its place, and so is what is left.
    target: Who | None = None


class LightLit(Event, frozen=True):
    light: str
    turns: int


class LightBurned(Event, frozen=True):
    out: tuple[str, ...]
    turns_left: int  # Of the light that will last longest. 0 is the dark.


class EncounterChanged(Event, frozen=True):
    for_referees: ClassVar[bool] = True

    name: str
    lines: tuple[StatLine, ...] = ()  # With none, it was removed.
    replaces: bool = False
    wandered: bool = False  # So it has left the wandering monsters too.


class WanderingChanged(Event, frozen=True):
    for_referees: ClassVar[bool] = True

    entries: tuple[str, ...]
    chance: int
    every: int


class WanderingChecked(Event, frozen=True):
    rolls: tuple[Roll, ...]
    met: bool


class WanderersChosen(Event, frozen=True):
    for_referees: ClassVar[bool] = True

    entry: str
    rolls: tuple[Roll, ...]


class WanderersPassed(Event, frozen=True):
    for_referees: ClassVar[bool] = True

    entry: str


class WanderersWaiting(Event, frozen=True):
    """Time has passed, and the referee has yet to deal with them."""

    for_referees: ClassVar[bool] = True

    entry: str


class Share(Struct, frozen=True):
    who: Who
    amount: int
    xp: int  # Afterwards.
    purse: int | None = None  # Afterwards, if it was silver.
    new_purse: bool = False


class Awarded(Event, frozen=True):
    shares: tuple[Share, ...]
    silver: int | None = None  # In all. None: it is only XP.
    left_over: int = 0


class LevelReached(Event, frozen=True):
    who: Who
    level: int
