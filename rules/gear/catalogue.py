"""The weapon and armour tables."""

from enum import StrEnum
from typing import NamedTuple


class Trait(StrEnum):
    """What a weapon can have. The value is how a sheet names it. Each has a row in `WEAPON_TRAITS`."""

    MISSILE = "missile"
    REACH = "reach"
    HEAVY = "heavy"
    TWO_HANDED = "two-handed"
    BLUDGEON = "bludgeon"
    UNENCUMBERING = "unencumbering"
    VERSATILE_AMMUNITION = "versatile ammunition"
    THROWABLE = "throwable"
    RELOAD = "an action to reload"
    AT_LEAST_TWO = "die counts at least 2"
    TWO_DICE = "2DTH"
    AGAINST_ARMOUR = "+2 against armour"
    AGAINST_HEAVY = "+4 against heavy armour"
    GUARD = "+1 AC"
    PARRY = "parry"
    FORMATION = "+2 in formation"
    AIMED = "+2 after aiming"
    MASTERED = "+1 damage"
    STUN = "stun"
    GRAPPLE_HIT = "hits a grappled foe with no roll"
    INTERPOSING = "interposing"
    DESTROYS = "a hit destroys an item"
    RIPOSTE = "riposte"
    VOLLEY = "volley"


class Weapon(NamedTuple):
    price: int
    always: tuple[Trait, ...] = ()
    trained: tuple[Trait, ...] = ()
    mastered: tuple[Trait, ...] | None = ()  # None: it can't be mastered.
    needs_training: bool = True


class Armour(NamedTuple):
    price: int
    value: int


T = Trait
_CRUSHING = Weapon(50, (T.HEAVY, T.BLUDGEON, T.AGAINST_ARMOUR), mastered=(T.AGAINST_HEAVY,))

WEAPONS = {
    "club": Weapon(30, (T.BLUDGEON,), mastered=(T.STUN,)),
    "dagger": Weapon(30, trained=(T.THROWABLE,), mastered=(T.GRAPPLE_HIT,)),
    "spear": Weapon(10, (T.REACH,), (T.THROWABLE,), (T.INTERPOSING,)),
    "staff": Weapon(20, (T.TWO_HANDED, T.BLUDGEON), (T.GUARD,), (T.PARRY,)),
    "short sword": Weapon(70, mastered=(T.FORMATION,)),
    "short bow": Weapon(250, (T.MISSILE, T.TWO_HANDED), mastered=(T.AIMED,)),
    "sling": Weapon(20, (T.MISSILE, T.UNENCUMBERING, T.VERSATILE_AMMUNITION), mastered=None),
    "axe": Weapon(70, (T.HEAVY, T.AT_LEAST_TWO), mastered=(T.DESTROYS,)),
    "mace": _CRUSHING,
    "war hammer": _CRUSHING,
    "long sword": Weapon(150, (T.HEAVY,), mastered=(T.RIPOSTE,)),
    "pole arm": Weapon(70, (T.HEAVY, T.TWO_HANDED, T.REACH, T.TWO_DICE), mastered=(T.INTERPOSING,)),
    "two-handed sword": Weapon(300, (T.HEAVY, T.TWO_HANDED, T.TWO_DICE), mastered=(T.RIPOSTE,)),
    "long bow": Weapon(400, (T.HEAVY, T.MISSILE, T.TWO_HANDED), mastered=(T.VOLLEY,)),
    "crossbow": Weapon(
        150,
        (T.MISSILE, T.TWO_HANDED, T.AGAINST_ARMOUR, T.AGAINST_HEAVY, T.RELOAD),
        mastered=None,
        needs_training=False,
    ),
}
ARMOURS = {"leather": Armour(150, 1), "chain": Armour(300, 2), "plate": Armour(500, 3)}
SHIELD, HELMET = "shield", "helmet"
HEAVY_ARMOUR = 3

LIST_PRICES = {
    **{kind: weapon.price for kind, weapon in WEAPONS.items()},
    **{kind: armour.price for kind, armour in ARMOURS.items()},
    SHIELD: 100,
    HELMET: 100,
}
