"""The message that shows each card: sending, editing and pinning it. Every step can be repeated after a crash."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import structs

from bot.delivery.channel_queue import DeliveryContext
from bot.delivery.sender import Token
from bot.delivery.transport import (
    ChannelBlocked,
    DeliveryError,
    EditLimitReached,
    MessageDeleted,
    MessageNotEditable,
    TransientError,
)
from bot.message import Message
from bot.storage.cards import CardMessage, Stray
from bot.storage.records import Post

log = logging.getLogger(__name__)

ATTEMPTS = 4
LONGEST_PIN_WAIT = 300  # Seconds. Discord bans a bot for too many refused requests.


class Drawing(NamedTuple):
    message: Message | None  # None: it has nothing left to show.
    tracker: bool = False  # It is pinned until it is retired.
    retired: bool = False
    at_bottom: bool = False


Draw = Callable[[int, int], Awaitable[Drawing]]  # From campaign and card.


@dataclass(slots=True)
class Posted:
    stored: CardMessage
    shown: int | None = None  # A hash of what it says, when that is certain.
    uncertain: bool = False  # A send may have gone through unheard.
    writing: bool = False  # Nothing orders two requests that are in flight, so there is only ever one.
    presses: int = 0  # Being worked out. Each may answer with the card, which spares an edit.
    at_bottom: bool = True  # As last drawn.
    edited_at: float = float("-inf")
    token: Token | None = None
    pin_failures: int = 0
    pin_due: float = 0

    @property
    def usable_token(self) -> Token | None:
        return self.token if self.token and time.monotonic() < self.token.expires else None


class CardMessages:
    def __init__(self, context: DeliveryContext, draw: Draw) -> None:
        self._context, self.draw = context, draw
        self._by_card: dict[tuple[int, int | None], Posted] = {}
        self._by_message: dict[int | None, Posted] = {}

    async def load(self) -> None:
        for stored in await self._context.cards.live_messages():
            self._remember(stored)

    def add(self, post: Post) -> None:
        """For a card's first posting."""
        self._remember(CardMessage(post.campaign_id, post.card_id or 0, post.channel_id))

    def known(self, post: Post) -> Posted | None:
        return self._by_card.get((post.campaign_id, post.card_id))

    def showing(self, message_id: int) -> Posted | None:
        return self._by_message.get(message_id)

    async def find(self, post: Post) -> Posted | None:
        """A retired card is read back when an undo reaches its log. None: it has been deleted."""
        if not self.known(post) and (stored := await self._context.cards.message(post.campaign_id, post.card_id or 0)):
            return self.known(post) or self._remember(stored)
        return self.known(post)

    def sent(self, posted: Posted, message_id: int, message: Message | None) -> None:
        self._by_message.pop(posted.stored.message_id, None)
        self._by_message[message_id] = posted
        posted.stored.message_id, posted.stored.pinned = message_id, False
        # An uncertain send's nonce may have fetched an earlier drawing.
        posted.shown = None if posted.uncertain or message is None else hash(message)
        posted.uncertain, posted.token = False, None
        self._context.cards.save_message(posted.stored)

    def keep_token(self, posted: Posted, token: str | None) -> None:
        posted.token = self._context.sender.token(token) if token else None

    async def send(self, posted: Posted, message: Message, nonce: str) -> None:
        """The caller holds a permit."""
        uncertain, posted.uncertain = posted.uncertain, True
        sent = await self._context.sender.send(posted.stored.channel_id, message, nonce)
        posted.uncertain = uncertain
        self.sent(posted, sent.message_id, message)
        posted.token = sent.token

    async def edit_by_token(self, posted: Posted, token: Token, message: Message) -> None:
        posted.shown = None
        try:
            await self._context.transport.edit_by_token(token.value, token.message_id, message)
        except DeliveryError:  # The channel's own route is next, and tells the causes apart.
            posted.token = None
        else:
            posted.shown = hash(message)

    async def edit(self, posted: Posted, message_id: int, message: Message, *, retired: bool) -> None:
        """The caller holds a permit. A message that takes no edit is replaced."""
        channel_id, posted.shown = posted.stored.channel_id, None
        try:
            await self._context.transport.edit(channel_id, message_id, message)
        except MessageNotEditable as error:
            if retired and isinstance(error, EditLimitReached):  # An old log belongs where it is, and can wait.
                raise TransientError(str(error)) from error
            await self._replace(posted, message_id, message)
            if not isinstance(error, MessageDeleted):  # After the send, which reopens an archived thread.
                await self._try(self._context.transport.delete, channel_id, message_id)
        except ChannelBlocked:
            if not (posted.at_bottom and self._context.sender.has_token(channel_id)):
                raise
            await self._replace(posted, message_id, message)
        else:
            posted.shown = hash(message)

    async def _replace(self, posted: Posted, message_id: int, message: Message) -> None:
        await self._context.limiter.acquire(urgent=False)
        await self.send(posted, structs.replace(message, pings=()), f"re{message_id}")
        posted.shown = posted.shown and hash(message)

    async def pin(self, posted: Posted) -> None:
        stored = posted.stored
        if stored.message_id is None or stored.pinned or time.monotonic() < posted.pin_due:
            return
        stored.pinned = await self._try(self._context.transport.pin, stored.channel_id, stored.message_id)
        if stored.pinned:
            self._context.cards.save_message(stored)
        else:
            # The next change tries again, and later ones ever more rarely.
            posted.pin_due = time.monotonic() + min(2**posted.pin_failures - 1, LONGEST_PIN_WAIT)
            posted.pin_failures += 1

    async def retire(self, posted: Posted, drawing: Drawing) -> None:
        stored, transport, delete = posted.stored, self._context.transport, drawing.message is None
        # Whatever is stored: a pin may have gone through unheard.
        if stored.message_id and (delete or drawing.tracker):
            if not (delete and await self._delete_by_token(posted)):
                await self._try(transport.delete if delete else transport.unpin, stored.channel_id, stored.message_id)
            stored.pinned = False
            self._context.cards.save_message(stored)
        self._forget(stored)

    async def _delete_by_token(self, posted: Posted) -> bool:
        if token := posted.usable_token:
            with suppress(DeliveryError):
                await self._context.transport.delete_by_token(token.value, token.message_id)
                return True
        return False

    async def retire_all(self, campaign_id: int) -> None:
        for posted in [posted for key, posted in self._by_card.items() if key[0] == campaign_id]:
            self._forget(stored := posted.stored)
            if stored.message_id:
                await self._abandon(stored.channel_id, stored.message_id, pinned=stored.pinned)

    async def retire_strays(self, strays: list[Stray]) -> None:
        """The cards that were posted after the backup which has been restored."""
        for stray in strays:
            await self._abandon(stray.channel_id, stray.message_id, pinned=stray.pinned)
            self._context.cards.forget_stray(stray.message_id)

    async def _abandon(self, channel_id: int, message_id: int, *, pinned: bool) -> None:
        await self._try(self._context.transport.remove_buttons, channel_id, message_id)
        if pinned:
            await self._try(self._context.transport.unpin, channel_id, message_id)

    def _forget(self, stored: CardMessage) -> None:
        self._by_card.pop((stored.campaign_id, stored.card_id), None)
        self._by_message.pop(stored.message_id, None)

    def _remember(self, stored: CardMessage) -> Posted:
        posted = self._by_card[stored.campaign_id, stored.card_id] = Posted(stored)
        if stored.message_id:
            self._by_message[stored.message_id] = posted
        return posted

    async def _try(self, request: Callable[[int, int], Awaitable[None]], channel_id: int, message_id: int) -> bool:
        """Play goes on whether or not it works."""
        for attempt in range(1, ATTEMPTS + 1):
            await self._context.limiter.acquire(urgent=False)
            try:
                await request(channel_id, message_id)
            except DeliveryError as error:
                if attempt == ATTEMPTS or not isinstance(error, TransientError):
                    log.info("A card in channel %d can't be pinned or tidied away: %s", channel_id, error)
                    break
                await asyncio.sleep(self._context.timing.back_off(attempt))
            else:
                return True
        return False
