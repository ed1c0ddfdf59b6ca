"""A move is one kind of button: its label, who may press it, what it does, and when it goes stale."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.admin.importing import IsMember
from bot.buttons import staleness
from bot.buttons.controls import Control, Stamp
from bot.buttons.references import character_of
from bot.caller import Caller, Reply
from bot.message import Button, Choice, Field, Style
from bot.service.context import CommandContext
from bot.service.service import Service, Work
from rules.table import Table


class May(Enum):
    ANYONE = auto()
    PLAYER = auto()  # Of the character that it is for; or a referee.
    REFEREE = auto()
    REFEREE_IF_ANY = auto()


class Press(NamedTuple):
    service: Service
    caller: Caller
    control: Control
    is_member: IsMember
    answers: Mapping[str, str] | None = None  # From the move's form.


class Play(NamedTuple):
    """Plays one of the rules' actions."""

    run: Callable[[Table, Control], None]


class Ask(NamedTuple):
    """Shows a form, and plays an action with its answers."""

    fields: tuple[Field, ...]
    run: Callable[[Table, Control, Mapping[str, str]], None]


class Change(NamedTuple):
    """Makes a change that needs more than the table, such as an undo."""

    work: Work


class Panel(NamedTuple):
    """Shows a private panel, with any note atop it. It is drawn again after each move made on it."""

    draw: Callable[[CommandContext, Control, str | None], Reply]


class Respond(NamedTuple):
    """Anything else, answered privately."""

    reply: Callable[[Press], Awaitable[Reply]]


@dataclass(frozen=True, kw_only=True)
class Move:
    name: str  # The command that it stands for. Posted buttons and the journal hold it, so it never changes.
    how: str = ""  # Tells apart the moves of one command.
    label: str
    style: Style = "secondary"
    may: May
    action: Play | Ask | Change | Panel | Respond
    stale: staleness.Rule
    stale_on_a_panel: staleness.Rule | None = None  # During a fight, if that differs.
    anywhere: bool = False  # It needs no campaign, so it works in a direct message.

    def control(
        self, stamp: Stamp, *, character: int = 0, target: str = "", source: str = "", how: str = "", page: int = 0
    ) -> Control:
        return Control(
            self.name,
            campaign=stamp.campaign,
            stamp=stamp.step,
            character=character,
            target=target,
            source=source,
            how=how or self.how,
            page=page,
            panel=stamp.panel,
        )

    def button(
        self, at: Stamp | Control, label: str | None = None, *, style: Style | None = None, disabled: bool = False
    ) -> Button:
        return Button(label or self.label, self._id(at), style or self.style, disabled)

    def choice(self, at: Stamp | Control, label: str | None = None, description: str | None = None) -> Choice:
        return Choice(label or self.label, self._id(at), description or None)

    def _id(self, at: Stamp | Control) -> str:
        return str(at if isinstance(at, Control) else self.control(at))

    def allowed(self, context: CommandContext, control: Control) -> bool:
        """Whether the rules would let a player make it."""
        action = self.action
        return not isinstance(action, Play) or context.allows(lambda table: action.run(table, control))

    async def guard(self, control: Control, context: CommandContext) -> None:
        on_a_panel = self.stale_on_a_panel if self.stale_on_a_panel and control.panel and context.table.fight else None
        await staleness.require_fresh(on_a_panel or self.stale, control, context)
        if self.may is May.REFEREE:
            context.blank_table().referee_only(f"press {self.label}")
        elif self.may is May.REFEREE_IF_ANY:
            context.blank_table().referee_if_any(f"press {self.label}")
        elif self.may is May.PLAYER and control.character:
            character_of(context.table, control)
