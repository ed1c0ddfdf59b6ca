"""The id on a button or menu choice: which move it is and for whom, packed into Discord's 100 characters."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple, Self

import msgspec
from msgspec import Struct, structs

from bot.storage.records import StoredCampaign
from rules.refusal import Refusal

UNKNOWN = "I don't know that control. Use /fight card or /status for fresh ones."
_LISTS = ("target", "source")


class Control(Struct, frozen=True, array_like=True):
    """Posted buttons outlive a release, so fields are only ever added, and at the end."""

    name: str  # Its move's.
    campaign: int = 0  # Enough of the id to tell a deleted campaign's buttons from its successor's.
    stamp: int = 0  # The journal's step when it was drawn.
    character: int = 0  # 0: the presser's own.
    target: str = ""  # m5 is a monster, g5 its group, c2 a character, t3 a threat, w7 a waiting attack.
    source: str = ""  # An attacking monster or group, or the `mark` of a weapon or spell.
    how: str = ""
    page: int = 0  # Of a menu. For Next round, the round that it ends.
    panel: str = ""  # The panel that it is on, to be drawn again afterwards.

    def __str__(self) -> str:
        return "|".join(map(str, structs.astuple(self)))


def read_control(text: str) -> Control:
    try:
        return msgspec.convert(text.split("|"), Control, strict=False)
    except msgspec.ValidationError:
        raise Refusal(UNKNOWN) from None


def read_choices(texts: Sequence[str]) -> Control:
    """Several choices from one menu, as one control whose target or source lists them."""
    first, *others = controls = [read_control(text) for text in texts]
    if any(structs.replace(other, target=first.target, source=first.source) != first for other in others):
        raise Refusal("More… turns the page, so choose it by itself. For many at once, choose their group.")
    target, source = (",".join(dict.fromkeys(filter(None, (getattr(c, part) for c in controls)))) for part in _LISTS)
    return structs.replace(first, target=target, source=source)


class Stamp(NamedTuple):
    """When and where controls are drawn."""

    campaign: int
    step: int
    panel: str = ""

    @classmethod
    def of(cls, stored: StoredCampaign, panel: str = "") -> Self:
        return cls(stored.id % 1_000_000, stored.step, panel)


def mark(kind: str, name: str) -> str:
    """Stands for an item's or a spell's name, which may be too long for a control."""
    return f"{kind}{zlib.crc32(name.encode())}"
