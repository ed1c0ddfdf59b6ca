"""The terminal's part as Discord: it hands commands, presses and forms to the bot, and takes its messages."""

import itertools
import time
from collections.abc import Mapping
from typing import Any, Protocol, cast, get_args

from discord import app_commands

from bot.buttons import layout, presses
from bot.buttons.controls import read_choices
from bot.buttons.move import Press
from bot.caller import Caller, ChannelRef, Reply
from bot.delivery.timing import Timing
from bot.delivery.transport import ChannelBlocked, PermanentError
from bot.frontend import Respond, load_commands
from bot.message import Message
from bot.render.replies import say
from bot.service.service import Service
from bot.storage.store import Store
from bot.terminal.fakes import Interaction, NameRegistry
from bot.terminal.reading import Typed, arguments, every_command, read_line
from rules.dice.source import Dice

_TIMING = Timing(requests_per_second=None, writes_seconds=0, card_seconds=0, tracker_seconds=0)
_NO_TOKENS = "A terminal hands out no tokens."


class Display(Protocol):
    def reply(self, reply: Reply) -> None: ...

    def post(self, channel_id: int, message: Message) -> None: ...

    def card(self, channel_id: int, message: Message) -> None:
        """A card that is new, or has been edited."""

    def card_deleted(self, channel_id: int, card_id: int) -> None: ...


class TerminalFrontend:
    def __init__(self, store: Store, dice: Dice, registry: NameRegistry, display: Display) -> None:
        self.service = Service(store, self, layout, dice=dice, timing=_TIMING)
        self.commands = list(every_command(load_commands()))
        self.registry, self._display = registry, display
        self.speaker = "ref"
        self.guild_id: int | None = 1
        self.channel = ChannelRef(registry.id_of("table"))
        self._ids = itertools.count(time.time_ns())
        self._pending: dict[int, tuple[int, Message]] = {}  # By message id: what is new or edited, and its channel.
        self._cards: dict[int, Message] = {}  # By message id.

    async def type(self, line: str) -> None:
        typed = read_line(line, self.commands)
        callback = cast(Any, typed.command.callback)
        await callback(self._interaction(typed.command.qualified_name), **arguments(typed, self.registry))

    async def press(self, *texts: str) -> None:
        control = read_choices(texts)
        await self.answer(
            self._interaction(control.name),
            lambda caller: presses.answer_press(Press(self.service, caller, control, self.is_member)),
        )

    async def submit(self, form: str, answers: Mapping[str, str]) -> None:
        await self.answer(
            self._interaction(form),
            lambda caller: presses.answer_form(self.service, caller, form, answers, is_member=self.is_member),
        )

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
        message_id = next(self._ids)
        for message in reply.messages[:1]:
            self._keep(message_id, message)
        self.service.answered(reply, True, message_id=message_id)
        await self.settle()

    async def is_member(self, guild_id: int, user_id: int) -> bool | None:
        return self.registry.is_own(user_id)

    async def check_channel(self, interaction: Interaction) -> Reply:
        return say(["This is a terminal, so there is nothing of Discord's to try. Type it in a channel there."])

    async def require_posting(self, channel: ChannelRef) -> None:
        """Any channel here takes posts."""

    async def settle(self) -> None:
        """Shows all that is waiting to be posted or edited, in the channel's order."""
        await self.service.dispatcher.drain()
        pending, self._pending = self._pending, {}
        for _, (channel_id, message) in sorted(pending.items()):
            if message.card:
                self._display.card(channel_id, message)
            else:
                self._display.post(channel_id, message)

    # As the dispatcher's Transport

    async def send(self, channel_id: int, message: Message, nonce: str) -> int:
        message_id = next(self._ids)
        await self.edit(channel_id, message_id, message)
        return message_id

    async def edit(self, channel_id: int, message_id: int, message: Message) -> None:
        self._require_ours(channel_id)
        self._pending[message_id] = channel_id, message
        self._keep(message_id, message)

    async def find_reply(self, token: str) -> int | None:
        return None

    async def follow_up(self, token: str, message: Message) -> int:
        raise PermanentError(_NO_TOKENS)

    async def edit_by_token(self, token: str, message_id: int | None, message: Message) -> None:
        raise PermanentError(_NO_TOKENS)

    async def delete_by_token(self, token: str, message_id: int | None) -> None:
        raise PermanentError(_NO_TOKENS)

    async def remove_buttons(self, channel_id: int, message_id: int) -> None:
        await self.delete(channel_id, message_id)

    async def delete(self, channel_id: int, message_id: int) -> None:
        self._require_ours(channel_id)
        self._pending.pop(message_id, None)
        if (message := self._cards.pop(message_id, None)) and message.card:
            self._display.card_deleted(channel_id, message.card)

    async def pin(self, channel_id: int, message_id: int) -> None:
        self._require_ours(channel_id)

    async def unpin(self, channel_id: int, message_id: int) -> None:
        self._require_ours(channel_id)

    def _keep(self, message_id: int, message: Message) -> None:
        if message.card:
            self._cards[message_id] = message

    def _require_ours(self, channel_id: int) -> None:
        """Opened on the bot's own database, the terminal must leave its posts for Discord."""
        if not self.registry.is_own(channel_id):
            raise ChannelBlocked("That channel isn't at this terminal.")
