"""A kind of monster, as read from its stat line and kept in a bestiary."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from rules.fields import HitPoints, Name
from rules.gear.armour_class import LEAST_AC, MOST_AC

Size = Literal["small", "human", "large", "huge"]
SIZES: tuple[Size, ...] = get_args(Size)
ArmourValue = Annotated[int, Meta(ge=0, le=3)]
ArmourClass = Annotated[int, Meta(ge=LEAST_AC, le=MOST_AC)]
Morale = Annotated[int, Meta(ge=2, le=12)]
USUAL_MORALE = 7


class StatBlock(Struct, frozen=True, kw_only=True):
    name: Name  # Singular.
    hd: str  # As `HitDice` prints it.
    hp: tuple[HitPoints, ...] = ()  # None given: rolled. One: the same for all. Else one for each.
    armour: ArmourValue = 0
    ac: ArmourClass = 10  # Ascending.
    morale: Morale = USUAL_MORALE
    size: Size = "human"
    shooter: bool = False
    reach: bool = False
    leader: bool = False


class StatLine(Struct, frozen=True):
    block: StatBlock
    count: int | None = None  # None: the line gave no number.
