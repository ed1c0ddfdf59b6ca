"""The courier's transport over discord.py. It goes by ids, so a channel needn't be in the cache."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
from msgspec.structs import replace

from bot.delivery.timing import TICKET
from bot.delivery.transport import Barred, Deleted, Hiccup, Rejected, Undelivered, Uneditable
from bot.discord.payload import payload
from bot.message import Message

_BY_CODE: dict[int, type[Undelivered]] = {
    10008: Deleted,
    30046: Uneditable,  # Too many edits of a message over an hour old.
    50083: Uneditable,  # An archived thread.
    160005: Barred,  # A locked thread.
    200000: Rejected,  # AutoMod.
}


class DiscordTransport:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def send(self, channel_id: int, message: Message, nonce: str) -> int:
        try:
            with _sorted_failures():
                # Given a nonce, discord.py also sends enforce_nonce.
                sent = await self._client.get_partial_messageable(channel_id).send(nonce=nonce, **payload(message))
        except Barred:
            if not (message.text and (message.files or message.embeds)):
                raise
            # Perhaps only Attach Files or Embed Links is missing, which mustn't hold up the channel.
            return await self.send(channel_id, replace(message, files=(), embeds=()), nonce)
        return sent.id

    async def edit(self, channel_id: int, message_id: int, message: Message) -> None:
        with _sorted_failures():
            try:
                await self._message(channel_id, message_id).edit(**payload(message, editing=True))
            except discord.RateLimited as error:  # A wait beyond the client's limit: a new message is quicker.
                raise Uneditable(str(error)) from error

    async def pin(self, channel_id: int, message_id: int) -> None:
        with _sorted_failures():
            await self._message(channel_id, message_id).pin()

    async def unpin(self, channel_id: int, message_id: int) -> None:
        with _sorted_failures():
            await self._message(channel_id, message_id).unpin()

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)


def ticket_inspection() -> aiohttp.TraceConfig:
    """For the client's `http_trace`. discord.py retries requests by itself, and those must keep the pace too."""

    async def before(*_: object) -> None:
        if ticket := TICKET.get(None):
            await ticket.use()

    async def after(*_: object) -> None:
        if ticket := TICKET.get(None):
            ticket.answered()

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(before)
    trace.on_request_end.append(after)
    trace.on_request_exception.append(after)
    return trace


@contextmanager
def _sorted_failures() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        raise _BY_CODE.get(error.code, _by_status(error.status))(str(error)) from error
    except (aiohttp.ClientError, OSError, discord.RateLimited) as error:
        raise Hiccup(str(error) or type(error).__name__) from error
    except RuntimeError as error:
        if "Session is closed" not in str(error):
            raise
        raise Barred("The bot is shutting down.") from error


def _by_status(status: int) -> type[Undelivered]:
    if status >= 500 or status in (408, 429):
        return Hiccup
    return Barred if status in (401, 403) else Rejected
