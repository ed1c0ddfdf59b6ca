"""What every combat system provides: the rolls of an exchange, and how to read them."""

from typing import NamedTuple, Protocol

from msgspec import Struct

from rules.characters.character import Character
from rules.characters.wielding import Wielded
from rules.dice.contest import Contest, Modifiers, Trial
from rules.fight import Mode
from rules.gear.item import Item
from rules.monsters.monster import Monster


class Guard(Struct, frozen=True):
    """What protects a character just now."""

    armour: Item | None = None
    armour_value: int = 0  # As listed.
    armour_penalty: int = 0  # From wear.
    shield: Item | None = None
    shield_penalty: int = 0
    modifiers: Modifiers = ()  # To AC.


class Defence(NamedTuple):
    contest: Contest
    wears: Item | None  # What takes the wear, should there be any.


class Outcome(NamedTuple):
    """An exchange's roll, from the character's side."""

    success: bool
    overkill: bool = False
    natural: int | None = None
    enemy_natural: int | None = None


class CombatSystem(Protocol):
    summary: str
    # The player's roll stands for both sides. So foes answer a failure, may gang up and be countered or charged,
    # their attacks wait for the player, and breaking free or seizing the initiative is a combat roll.
    single_roll: bool
    tiers: bool  # Damage tiers apply, unless the campaign says otherwise.

    def skill(self, character: Character, weapon: Wielded, mode: Mode) -> Modifiers:
        """What the character's own prowess adds to an attack."""

    def attack(self, foe: Monster, modifiers: Modifiers) -> Contest: ...

    def stray_shot(self, friend: Guard, modifiers: Modifiers) -> Contest: ...

    def defence(self, character: Character, guard: Guard, foe: Monster, gang: int, mode: Mode) -> Defence: ...

    def duel(self, attacker: Monster, target: Monster) -> Contest: ...

    def judge(self, trial: Trial, *, defending: bool) -> Outcome: ...

    def soak(self, armour: int) -> int:
        """What that much armour takes off a blow."""

    def sheet(self, character: Character, guard: Guard) -> dict[str, str]:
        """The numbers that a sheet shows under this system."""
