"""Answering one Discord interaction: in time, with the right visibility, whatever fails on the way."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import discord

from bot.caller import Reply
from bot.discord.clock import DEADLINE, DiscordClock
from bot.discord.menus import is_choice, same_controls
from bot.discord.payload import payload
from bot.message import Form, Message
from bot.render.replies import refusal

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5  # Of Discord's 3 seconds, which begin before the interaction gets here.
LEAST_WAIT = 0.2  # Even a late one gets time to open a form, which can't follow a defer.
ALREADY_ACKNOWLEDGED = 40060
_ATTEMPTS = 3


class Responder:
    """A defer fixes who will see the reply, so it is put off until the deadline nears."""

    def __init__(self, interaction: discord.Interaction, clock: DiscordClock, *, private: bool) -> None:
        self._interaction, self._clock, self._private = interaction, clock, private
        self._updates = interaction.message is not None  # A slow answer then leaves that message as it is.
        self._arrived, self._age = time.time(), clock.age(interaction.id)
        self.message_id: int | None = None  # Of the interaction's own message, once it has been drawn.
        self.can_follow_up = False  # Until it is answered, a follow-up is refused or takes the placeholder's place.
        self._deferral: asyncio.Task[bool] | None = None
        self._timer = asyncio.get_running_loop().call_later(max(LEAST_WAIT, DEFER_AFTER - self._age), self._defer)

    async def in_time(self) -> bool:
        """Whether Discord is still waiting. When in doubt it is asked, so a wrong clock never loses a command."""
        if self._deferral is None and self._age < DEFER_AFTER:
            return True
        deferral = self._defer()
        await asyncio.wait([deferral], timeout=DEADLINE)
        return deferral.done() and deferral.result()

    def _defer(self) -> asyncio.Task[bool]:
        if self._deferral is None:
            response = self._interaction.response
            options = {} if self._updates else {"ephemeral": self._private, "thinking": True}
            self._deferral = asyncio.create_task(self._respond(lambda: response.defer(**options)))
        return self._deferral

    async def _respond(self, call: Callable[[], Awaitable[Any]]) -> bool:
        """Makes the first response."""

        async def accepted() -> None:
            await call()
            self._clock.answered(self._interaction.id, arrived=self._arrived, age=self._age)

        # A late one that is acknowledged already may have been answered by an earlier process.
        return await _request(accepted, fresh=self._age < DEFER_AFTER)

    async def begin(self, reply: Reply) -> bool:
        """Shows the reply's first message or its form, and says whether that arrived."""
        self._timer.cancel()
        if reply.form and self._deferral:
            reply = refusal("I was too slow to open that form. Try again.")
        if form := reply.form:
            return await self._respond(lambda: self._interaction.response.send_modal(_modal(form)))
        if not reply.messages:
            return True
        if reply.messages[0].card:
            return await self._begin_with_card(reply.messages[0])
        self.can_follow_up = await self._show(reply, reply.messages[0])
        return self.can_follow_up

    async def _show(self, reply: Reply, first: Message) -> bool:
        if is_choice(self._interaction) and not reply.replaces:
            return await self.update(None) and await self._follow_up(first, private=reply.private)
        if first.files and not self._deferral:  # An upload may outlast the deadline.
            self._updates, self._private = reply.replaces, reply.private
            self._defer()
        if self._deferral:
            return await self._deferral and await self._finish_deferred(reply, first)
        if reply.replaces:
            return await self._edit(lambda: payload(first, editing=True))
        return await self._send(first, private=reply.private)

    async def update(self, card: Message | None) -> bool:
        """Answers a press by redrawing its message, or with none by leaving that as it is."""
        self._timer.cancel()
        pressed = self._interaction.message
        if card:
            self.can_follow_up = await self._edit(lambda: payload(card, editing=True))
        elif pressed and is_choice(self._interaction):
            self.can_follow_up = await self._edit(lambda: {"view": same_controls(pressed)})
        else:
            self.can_follow_up = await self._defer()
        return self.can_follow_up

    async def _send(self, message: Message, *, private: bool) -> bool:
        async def send() -> None:
            sent = await self._interaction.response.send_message(ephemeral=private, **payload(message))
            self.message_id = sent.message_id

        return await self._respond(send)

    async def _edit(self, arguments: Callable[[], dict[str, Any]]) -> bool:
        """The message that was pressed, or a defer's placeholder."""
        interaction = self._interaction

        async def edit_later() -> None:
            self.message_id = (await interaction.edit_original_response(**arguments())).id

        if self._deferral:
            return await self._deferral and await _request(edit_later)
        self.message_id = interaction.message.id if interaction.message else None
        return await self._respond(lambda: interaction.response.edit_message(**arguments()))

    async def _begin_with_card(self, card: Message) -> bool:
        """A mention in a deferred reply notifies nobody, so then the card is left to be posted."""
        if self._deferral:
            self.can_follow_up = await self._deferral and (
                self._updates or await _request(self._interaction.delete_original_response)
            )
            return False
        self.can_follow_up = await self._send(card, private=False)
        return self.can_follow_up

    async def finish(self, reply: Reply) -> None:
        for message in reply.messages[1:]:
            await self._follow_up(message, private=reply.private)

    async def add_private_followups(self, reply: Reply) -> None:
        for message in reply.private_followups:
            await self._follow_up(message, private=True)

    async def _finish_deferred(self, reply: Reply, first: Message) -> bool:
        if reply.replaces if self._updates else reply.private == self._private:
            return await self._edit(lambda: payload(first, editing=True))
        if self._updates:
            return await self._follow_up(first, private=reply.private)
        # A follow-up to a bare placeholder would take its place, and its visibility.
        if not await _request(lambda: self._interaction.edit_original_response(content="…")):
            return False
        delivered = await self._follow_up(first, private=reply.private)
        await _request(self._interaction.delete_original_response)
        return delivered

    async def _follow_up(self, message: Message, *, private: bool) -> bool:
        return await _request(lambda: self._interaction.followup.send(ephemeral=private, **payload(message)))


async def _request(call: Callable[[], Awaitable[Any]], *, fresh: bool = True) -> bool:
    """discord.py retries server errors by itself, but not a dropped connection."""
    for attempt in range(_ATTEMPTS):
        try:
            await call()
        except discord.HTTPException as error:
            if error.code == ALREADY_ACKNOWLEDGED:  # An earlier try went through, and its answer was lost.
                return fresh or attempt > 0
            log.warning("Discord refused an answer: %s", error)
            if error.status < 500:
                return False
        except (aiohttp.ClientError, OSError) as error:
            log.warning("An answer was cut off: %r", error)
        else:
            return True
    return False


def _modal(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=form.title, custom_id=form.control)
    for field in form.fields:
        style = discord.TextStyle.paragraph if field.long else discord.TextStyle.short
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=field.name, style=style, placeholder=field.placeholder, required=field.required
        )
        modal.add_item(discord.ui.Label(text=field.label, component=box))
    modal.stop()  # So that it isn't kept in memory: its answers are routed by id, and outlast a restart.
    return modal
