"""What a button or menu choice means, packed into Discord's 100 characters, and when it has gone stale."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple, Self

import msgspec
from msgspec import Struct

from bot.message import Button, Choice, Style
from bot.storage.documents import all_within, decode_events
from bot.storage.journal import PAGE
from bot.storage.records import Entry, StoredCampaign
from rules.events.base import Who
from rules.refusal import Refusal

_ONCE_FOR_EVERYONE = ("time rest",)


class Stale(Refusal):
    """The control was drawn for a moment that has passed."""


class Control(Struct, frozen=True, array_like=True):
    name: str  # The command that it stands for, or the panel that it opens.
    campaign: int = 0  # Enough of the id to tell a deleted campaign's buttons from its successor's.
    stamp: int = 0  # The journal's step when it was drawn.
    character: int = 0  # 0: the presser's own.
    target: str = ""  # m5 is a monster, g5 its group, c2 a character, t3 a threat, w7 a waiting attack.
    source: str = ""  # An attacking monster or group, or the `mark` of a weapon or spell.
    how: str = ""
    page: int = 0
    panel: str = ""  # The panel that it is on, to be drawn again afterwards.

    def __str__(self) -> str:
        return "|".join(map(str, msgspec.structs.astuple(self)))

    def button(self, label: str, style: Style = "secondary") -> Button:
        return Button(label, str(self), style)

    def choice(self, label: str, description: str | None = None) -> Choice:
        return Choice(label, str(self), description)


def read_control(text: str) -> Control:
    try:
        return msgspec.convert(text.split("|"), Control, strict=False)
    except msgspec.ValidationError:
        raise Refusal("I don't know that control. Use /status for fresh ones.") from None


class Controls(NamedTuple):
    """Makes controls that are stamped with one moment of one campaign."""

    campaign: int
    stamp: int
    panel: str = ""

    @classmethod
    def of(cls, stored: StoredCampaign) -> Self:
        return cls(stored.id % 1_000_000, stored.step)

    def make(
        self, name: str, *, character: int = 0, target: str = "", source: str = "", how: str = "", page: int = 0
    ) -> Control:
        return Control(name, self.campaign, self.stamp, character, target, source, how, page, self.panel)


def require_fresh(control: Control, stored: StoredCampaign, entries: Sequence[Entry], seat: int) -> None:
    """`entries` are this place's, from the control's stamp on."""
    if why := _staleness(control, stored, entries, seat):
        raise Stale(f"That button {why}. Use the pinned tracker, or /status for fresh buttons.")


def _staleness(control: Control, stored: StoredCampaign, entries: Sequence[Entry], seat: int) -> str | None:
    since = [entry for entry in entries if entry.step > control.stamp and entry.turn != "aside"]
    turns = {entry.turn for entry in since}
    if control.campaign != Controls.of(stored).campaign or control.stamp > stored.step or "fight" in turns:
        return "is left over from before this fight began or ended"
    if control.name == "rollhd" or control.target.startswith("w"):
        # These outlast other moves: the rules themselves refuse a second throw, or a second answer.
        undone = any(entry.step == control.stamp and entry.undone for entry in entries)
        return "is left over from a step that was undone" if undone else None
    if "undo" in turns:
        return "is left over from before an undo"
    if "round" in turns:
        return "is left over from an earlier round"
    if len(entries) == PAGE or (control.name == "undo" and since):
        return "is out of date: more has happened since"
    again = [entry for entry in since if entry.command == control.name]
    return "has already been used" if any(_used_by(entry, control, seat) for entry in again) else None


def _used_by(entry: Entry, control: Control, seat: int) -> bool:
    """A button for one character is used up by that character's move, and any other by its presser's."""
    if control.character:
        return any(one.character == control.character for one in all_within(decode_events(entry.events), Who))
    return entry.seat == seat or control.name in _ONCE_FOR_EVERYONE


def mark(kind: str, name: str) -> str:
    """Stands for an item's or a spell's name, which may be too long for a control."""
    return f"{kind}{zlib.crc32(name.encode())}"
