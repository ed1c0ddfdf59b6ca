"""Posts in a channel, or where the bot may not, through the latest interaction that was answered there."""

import logging
import time
from typing import NamedTuple

from cachetools import TTLCache

from bot.delivery.timing import Timing
from bot.delivery.transport import ChannelBlocked, Transport
from bot.message import Message

log = logging.getLogger(__name__)

CHANNELS = 10_000
SPARE_SECONDS = 60
NO_EDITS_SECONDS = 600
ADVICE_SECONDS = 12 * 3600  # Once an evening.


class Token(NamedTuple):
    """An interaction's, as a way to reach one message."""

    value: str
    expires: float  # By `time.monotonic`.
    message_id: int | None = None  # Of a follow-up. None: the reply, or the message that was pressed.


class Sent(NamedTuple):
    message_id: int
    token: Token | None = None  # If it went as a follow-up, which nothing else may be able to edit.


class _Kept(NamedTuple):
    token: Token
    advice: str | None
    secret: bool


class Sender:
    def __init__(self, transport: Transport, timing: Timing) -> None:
        self._transport, self._timing = transport, timing
        self._tokens: TTLCache[int, _Kept] = TTLCache(CHANNELS, timing.token_seconds)
        # Discord bans a bot for too many refused requests.
        self._refused: TTLCache[int, None] = TTLCache(CHANNELS, timing.refused_seconds)
        self._no_edits: TTLCache[int, None] = TTLCache(CHANNELS, NO_EDITS_SECONDS)
        self._advised: TTLCache[int, None] = TTLCache(CHANNELS, ADVICE_SECONDS)

    def token(self, value: str) -> Token:
        return Token(value, time.monotonic() + self._timing.token_seconds)

    def keep_token(self, channel_id: int, value: str, advice: str | None, *, secret: bool) -> None:
        """`advice` says how to let the bot post there. A follow-up shows its command, so a secret one comes last."""
        kept = self._tokens.get(channel_id)
        if not (secret and kept and not kept.secret and kept.token.expires - time.monotonic() > SPARE_SECONDS):
            self._tokens[channel_id] = _Kept(self.token(value), advice, secret)

    def refuses_edits(self, channel_id: int) -> bool:
        return channel_id in self._no_edits

    def note_refused_edit(self, channel_id: int) -> None:
        if self.has_token(channel_id):  # Play goes on there, so refusals would add up.
            self._no_edits[channel_id] = None

    def has_token(self, channel_id: int) -> bool:
        return channel_id in self._tokens

    async def send(self, channel_id: int, message: Message, nonce: str) -> Sent:
        if not (channel_id in self._refused and self.has_token(channel_id)):
            try:
                message_id = await self._transport.send(channel_id, message, nonce)
            except ChannelBlocked:
                if not self.has_token(channel_id):
                    raise
                self._refused[channel_id] = None
            else:
                self._no_edits.pop(channel_id, None)
                return Sent(message_id)
        return await self._follow_up(channel_id, message)

    async def _follow_up(self, channel_id: int, message: Message) -> Sent:
        while kept := self._tokens.get(channel_id):
            token, advice, _ = kept
            try:
                if advice and channel_id not in self._advised:
                    await self._transport.follow_up(token.value, Message(advice))
                    self._advised[channel_id] = None
                message_id = await self._transport.follow_up(token.value, message)
            except ChannelBlocked as error:
                log.info("A token for channel %d was refused: %s", channel_id, error)
                if self._tokens.get(channel_id) is kept:  # Else a newer one has come meanwhile.
                    del self._tokens[channel_id]
            else:
                return Sent(message_id, token._replace(message_id=message_id))
        raise ChannelBlocked("The bot may not post there, and has no interaction to answer.")
