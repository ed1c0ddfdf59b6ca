"""The terminal's part as Discord: it hands commands, presses and forms to the bot, and takes its messages."""

import itertools
import time
from collections.abc import Mapping
from typing import Any, Protocol, cast, get_args

from discord import app_commands

from bot.buttons import forms, layout, presses
from bot.buttons.controls import read_control
from bot.buttons.move import Press
from bot.caller import Caller, ChannelRef, Reply
from bot.delivery.timing import Timing
from bot.delivery.transport import ChannelBlocked
from bot.frontend import Respond, load_commands
from bot.message import Message
from bot.service.service import Service
from bot.storage.store import Store
from bot.terminal.fakes import Interaction, NameRegistry
from bot.terminal.reading import Typed, arguments, every_command, read_line
from rules.dice.source import Dice

_TIMING = Timing(requests_per_second=None)


class Display(Protocol):
    def reply(self, reply: Reply) -> None: ...

    def post(self, channel_id: int, message: Message) -> None: ...

    def tracker(self, channel_id: int, message: Message) -> None: ...


class TerminalFrontend:
    def __init__(self, store: Store, dice: Dice, registry: NameRegistry, display: Display) -> None:
        self.service = Service(store, self, layout, dice=dice, timing=_TIMING)
        self.commands = list(every_command(load_commands()))
        self.registry, self._display = registry, display
        self.speaker = "ref"
        self.guild_id: int | None = 1
        self.channel = ChannelRef(registry.id_of("table"))
        self._ids = itertools.count(time.time_ns())
        self._sent: dict[int, tuple[int, Message]] = {}
        self._trackers: dict[int, Message] = {}

    async def type(self, line: str) -> None:
        typed = read_line(line, self.commands)
        callback = cast(Any, typed.command.callback)
        await callback(self._interaction(typed.command.qualified_name), **arguments(typed, self.registry))

    async def press(self, text: str) -> None:
        control = read_control(text)
        await self.answer(
            self._interaction(control.name),
            lambda caller: presses.answer_press(Press(self.service, caller, control, self.is_member)),
        )

    async def submit(self, form: str, answers: Mapping[str, str]) -> None:
        await self.answer(self._interaction(form), lambda caller: forms.submit(self.service, caller, form, answers))

    async def suggest(
        self, typed: Typed, parameter: app_commands.Parameter, text: str, speaker: str | None = None
    ) -> list[str]:
        interaction = cast(Any, self._interaction(typed.command.qualified_name, speaker))
        vars(interaction.namespace).update(typed.options)
        annotation = typed.command.callback.__annotations__[parameter.name]
        for part in (annotation, *get_args(annotation)):
            if isinstance(part, app_commands.Transformer) and parameter.autocomplete:
                return [choice.name for choice in await part.autocomplete(interaction, text)]
        return []

    def _interaction(self, command: str, speaker: str | None = None) -> Interaction:
        name = speaker or self.speaker
        caller = Caller(
            interaction_id=next(self._ids),
            command=command,
            user_id=self.registry.id_of(name),
            name=name,
            guild_id=self.guild_id,
            channel=self.channel,
        )
        return Interaction(self, caller)

    # As the cogs' Frontend

    def caller(self, interaction: Interaction) -> Caller:
        return interaction.caller

    async def answer(self, interaction: Interaction, respond: Respond, *, private: bool = True) -> None:
        reply = await self.service.answer(self.caller(interaction), respond)
        self._display.reply(reply)
        self.service.answered(reply, True)
        await self.settle()

    async def is_member(self, guild_id: int, user_id: int) -> bool | None:
        return self.registry.is_own(user_id)

    async def settle(self) -> None:
        """Shows all that is waiting to be posted. A new tracker is known from other posts by being pinned."""
        await self.service.dispatcher.drain()
        sent, self._sent = self._sent, {}
        for channel_id, message in sent.values():
            self._display.post(channel_id, message)
        trackers, self._trackers = self._trackers, {}
        for channel_id, message in trackers.items():
            self._display.tracker(channel_id, message)

    # As the dispatcher's Transport

    async def send(self, channel_id: int, message: Message, nonce: str) -> int:
        self._require_ours(channel_id)
        message_id = next(self._ids)
        self._sent[message_id] = channel_id, message
        return message_id

    async def edit(self, channel_id: int, message_id: int, message: Message) -> None:
        self._require_ours(channel_id)
        self._trackers[channel_id] = message

    async def pin(self, channel_id: int, message_id: int) -> None:
        self._require_ours(channel_id)
        if message_id in self._sent:
            self._trackers[channel_id] = self._sent.pop(message_id)[1]

    async def unpin(self, channel_id: int, message_id: int) -> None:
        self._require_ours(channel_id)

    def _require_ours(self, channel_id: int) -> None:
        """Opened on the bot's own database, the terminal must leave its posts for Discord."""
        if not self.registry.is_own(channel_id):
            raise ChannelBlocked("That channel isn't at this terminal.")
