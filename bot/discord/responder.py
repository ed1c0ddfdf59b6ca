"""Answering one Discord interaction: in time, with the right visibility, whatever fails on the way."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import discord

from bot.caller import Reply
from bot.discord.clock import DEADLINE, DiscordClock, now
from bot.discord.menus import is_choice, same_controls
from bot.discord.payload import payload
from bot.message import Form, Message
from bot.render.replies import refusal

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5  # Of Discord's 3 seconds, which begin before the interaction gets here.
LEAST_WAIT = 0.2  # Even a late one gets time to open a form, which can't follow a defer.
ALREADY_ACKNOWLEDGED = 40060
# Seconds before each attempt. A first response has no time to lose.
_AT_ONCE, _PAUSES = (0, 0, 0), (0, 0, 1, 3)
_NOT_SENT = "Discord wouldn't take my answer. Try again, and if it changes anything, look at /log first."


class Responder:
    """A defer fixes who will see the reply, so it is put off until the deadline nears."""

    def __init__(self, interaction: discord.Interaction, clock: DiscordClock, *, private: bool) -> None:
        self._interaction, self._clock, self._private = interaction, clock, private
        self._updates = interaction.message is not None  # A slow answer then leaves that message as it is.
        self._arrived = now()
        self._age = clock.age(interaction.id, self._arrived)
        self.message_id: int | None = None  # Of the interaction's own message, once it has been drawn.
        self.can_follow_up = False  # Until it is answered, a follow-up is refused or takes the placeholder's place.
        self._thinking = False  # Discord shows a placeholder.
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
            self._thinking = not self._updates
            options = {} if self._updates else {"ephemeral": self._private, "thinking": True}
            self._deferral = asyncio.create_task(self._respond(lambda: response.defer(**options)))
        return self._deferral

    async def _deferred(self) -> bool:
        return await asyncio.shield(self._defer())  # A stop may cancel whoever waits.

    async def _respond(self, call: Callable[[], Awaitable[Any]]) -> bool:
        """Makes the first response."""

        async def accepted() -> None:
            await call()
            self._clock.answered(self._interaction.id, self._arrived)

        # A late one that is acknowledged already may have been answered by an earlier process.
        return await _request(accepted, _AT_ONCE, fresh=self._age < DEFER_AFTER)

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
        delivered = self.can_follow_up = await self._show(reply, reply.messages[0])
        if not delivered and self._thinking:
            # A public result is posted from the outbox instead.
            await (self._drop_placeholder() if reply.held else self.give_up(_NOT_SENT))
        return delivered

    async def give_up(self, why: str) -> None:
        """Says so in place of an answer that hasn't been given."""
        self._timer.cancel()
        message = refusal(why).messages[0]
        if self._thinking:
            await self._edit(lambda: payload(message, editing=True))
        elif self._deferral and not self.can_follow_up:
            if await self._deferred():
                await self._follow_up(message, private=True)
        elif not self._interaction.response.is_done():
            await self._send(message, private=True)

    async def _show(self, reply: Reply, first: Message) -> bool:
        if is_choice(self._interaction) and not reply.replaces:
            return await self.update(None) and await self._follow_up(first, private=reply.private)
        if first.files and not self._deferral:  # An upload may outlast the deadline.
            self._updates, self._private = reply.replaces, reply.private
            self._defer()
        if self._deferral:
            return await self._deferred() and await self._finish_deferred(reply, first)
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
            self.can_follow_up = await self._deferred()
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
            self._thinking = False

        if self._deferral:
            return await self._deferred() and await _request(edit_later, _PAUSES)
        self.message_id = interaction.message.id if interaction.message else None
        return await self._respond(lambda: interaction.response.edit_message(**arguments()))

    async def _begin_with_card(self, card: Message) -> bool:
        """A mention in a deferred reply notifies nobody, so then the card is left to be posted."""
        if self._deferral:
            await self._drop_placeholder()
            return False
        self.can_follow_up = await self._send(card, private=False)
        return self.can_follow_up

    async def _drop_placeholder(self) -> None:
        if await self._fill_placeholder():
            await _request(self._interaction.delete_original_response, _PAUSES)
            self.can_follow_up = True

    async def _fill_placeholder(self) -> bool:
        """A follow-up to a bare placeholder would take its place, and its visibility."""
        filled = self._thinking and await self._edit(lambda: {"content": "…"})
        self.message_id = None  # It is about to go.
        return filled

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
        if not await self._fill_placeholder():
            return False
        delivered = await self._follow_up(first, private=reply.private)
        await _request(self._interaction.delete_original_response, _PAUSES)
        return delivered

    async def _follow_up(self, message: Message, *, private: bool) -> bool:
        return await _request(lambda: self._interaction.followup.send(ephemeral=private, **payload(message)), _PAUSES)


async def _request(call: Callable[[], Awaitable[Any]], pauses: tuple[float, ...], *, fresh: bool = True) -> bool:
    """discord.py retries server errors by itself, but not a dropped connection."""
    for attempt, pause in enumerate(pauses):
        if pause:
            await asyncio.sleep(pause)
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
