"""The dispatcher's transport over discord.py. It goes by ids, so a channel needn't be in the cache."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

import aiohttp
import discord
from msgspec.structs import replace

from bot.delivery.timing import PERMIT
from bot.delivery.transport import (
    ChannelBlocked,
    DeliveryError,
    MessageDeleted,
    MessageNotEditable,
    PermanentError,
    TransientError,
)
from bot.discord.payload import payload
from bot.message import Message
from bot.render.replies import without_embeds

_BY_CODE: dict[int, type[DeliveryError]] = {
    10008: MessageDeleted,
    30046: MessageNotEditable,  # Too many edits of a message over an hour old.
    50083: MessageNotEditable,  # An archived thread.
    160005: ChannelBlocked,  # A locked thread.
    200000: PermanentError,  # AutoMod.
}
_ORIGINAL = cast(int, "@original")  # discord.py takes only ids, but puts whatever it is given into the path.


class DiscordTransport:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def send(self, channel_id: int, message: Message, nonce: str) -> int:
        try:
            with _sorted_failures():
                # Given a nonce, discord.py also sends enforce_nonce.
                sent = await self._client.get_partial_messageable(channel_id).send(nonce=nonce, **payload(message))
        except ChannelBlocked:
            if not (message.whole_text and (message.files or message.embeds)):
                raise
            # Perhaps only Attach Files or Embed Links is missing, which mustn't hold up the channel.
            return await self.send(channel_id, without_embeds(replace(message, files=())), nonce)
        return sent.id

    async def edit(self, channel_id: int, message_id: int, message: Message) -> None:
        with _sorted_failures():
            try:
                await self._message(channel_id, message_id).edit(**payload(message, editing=True))
            except discord.RateLimited as error:  # A wait beyond the client's limit: a new message is quicker.
                raise MessageNotEditable(str(error)) from error

    async def find_reply(self, token: str) -> int | None:
        try:
            with _sorted_failures():
                reply = await self._webhook(token).fetch_message(_ORIGINAL)
        except (PermanentError, ChannelBlocked):  # There is none, or the token has expired.
            return None
        return None if reply.flags.ephemeral or reply.flags.loading else reply.id

    async def edit_by_token(self, token: str, message: Message) -> None:
        with _sorted_failures():
            await self._webhook(token).edit_message(_ORIGINAL, **payload(message, editing=True))

    async def remove_buttons(self, channel_id: int, message_id: int) -> None:
        with _sorted_failures():
            await self._message(channel_id, message_id).edit(view=None)

    async def delete(self, channel_id: int, message_id: int) -> None:
        with _sorted_failures():
            await self._message(channel_id, message_id).delete()

    async def pin(self, channel_id: int, message_id: int) -> None:
        with _sorted_failures():
            await self._message(channel_id, message_id).pin()

    async def unpin(self, channel_id: int, message_id: int) -> None:
        with _sorted_failures():
            await self._message(channel_id, message_id).unpin()

    def _webhook(self, token: str) -> discord.Webhook:
        return discord.Webhook.partial(self._client.application_id or 0, token, client=self._client)

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)


def rate_limit_trace() -> aiohttp.TraceConfig:
    """For the client's `http_trace`. discord.py retries requests by itself, and those need permits too."""

    async def before(*_: object) -> None:
        if permit := PERMIT.get(None):
            await permit.use()

    async def after(*_: object) -> None:
        if permit := PERMIT.get(None):
            permit.answered()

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
        raise TransientError(str(error) or type(error).__name__) from error
    except RuntimeError as error:
        if "Session is closed" not in str(error):
            raise
        raise ChannelBlocked("The bot is shutting down.") from error


def _by_status(status: int) -> type[DeliveryError]:
    if status >= 500 or status in (408, 429):
        return TransientError
    return ChannelBlocked if status in (401, 403) else PermanentError
