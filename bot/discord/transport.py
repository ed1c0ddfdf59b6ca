"""The dispatcher's transport over discord.py. It goes by ids, so a channel needn't be in the cache."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

import aiohttp
import discord
from msgspec.structs import replace

from bot.delivery.transport import (
    ChannelBlocked,
    DeliveryError,
    EditLimitReached,
    MessageDeleted,
    MessageNotEditable,
    PermanentError,
    TransientError,
)
from bot.discord.connection import EDIT_LIMIT
from bot.discord.payload import payload
from bot.message import Message
from bot.render.replies import without_embeds

_BY_CODE: dict[int, type[DeliveryError]] = {
    10008: MessageDeleted,
    10015: ChannelBlocked,  # An interaction that can't be followed up.
    EDIT_LIMIT: EditLimitReached,
    50083: MessageNotEditable,  # An archived thread.
    160005: ChannelBlocked,  # A locked thread.
    200000: PermanentError,  # AutoMod.
}
VOICE = (discord.VoiceChannel, discord.StageChannel)
ORIGINAL = cast(int, "@original")  # discord.py takes only ids, but puts whatever it is given into the path.


class DiscordTransport:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._voice_chats: set[int] = set()  # Known from interactions, as the cache may lack a channel.

    def note_channel(self, channel: object) -> None:
        if isinstance(channel, VOICE):
            self._voice_chats.add(channel.id)

    def has_pins(self, channel_id: int) -> bool:
        return channel_id not in self._voice_chats and not isinstance(self._client.get_channel(channel_id), VOICE)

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
                raise EditLimitReached(str(error)) from error

    async def find_reply(self, token: str) -> int | None:
        try:
            with _sorted_failures():
                reply = await webhook(self._client, token).fetch_message(ORIGINAL)
        except (PermanentError, ChannelBlocked):  # There is none, or the token has expired.
            return None
        return None if reply.flags.ephemeral or reply.flags.loading else reply.id

    async def follow_up(self, token: str, message: Message) -> int:
        with _sorted_failures():
            sent: discord.WebhookMessage = await webhook(self._client, token).send(wait=True, **payload(message))
        return sent.id

    async def edit_by_token(self, token: str, message_id: int | None, message: Message) -> None:
        with _sorted_failures():
            await webhook(self._client, token).edit_message(message_id or ORIGINAL, **payload(message, editing=True))

    async def delete_by_token(self, token: str, message_id: int | None) -> None:
        with _sorted_failures():
            await webhook(self._client, token).delete_message(message_id or ORIGINAL)

    async def remove_buttons(self, channel_id: int, message_id: int) -> None:
        with _sorted_failures():
            await self._message(channel_id, message_id).edit(view=None)

    async def delete(self, channel_id: int, message_id: int) -> None:
        with _sorted_failures():
            await self._message(channel_id, message_id).delete()

    async def pin(self, channel_id: int, message_id: int) -> None:
        with _sorted_failures():
            if self.has_pins(channel_id):
                await self._message(channel_id, message_id).pin()

    async def unpin(self, channel_id: int, message_id: int) -> None:
        with _sorted_failures():
            if self.has_pins(channel_id):
                await self._message(channel_id, message_id).unpin()

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)


def webhook(client: discord.Client, token: str) -> discord.Webhook:
    return discord.Webhook.partial(client.application_id or 0, token, client=client)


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
