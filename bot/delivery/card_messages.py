"""The message that shows each card: sending, editing and pinning it. Every step can be repeated after a crash."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import structs

from bot.delivery.channel_queue import DeliveryContext
from bot.delivery.transport import DeliveryError, MessageDeleted, MessageNotEditable, TransientError
from bot.message import Message
from bot.storage.cards import CardMessage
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
    token: str | None = None
    token_expires: float = 0
    pin_failures: int = 0
    pin_due: float = 0

    @property
    def usable_token(self) -> str | None:
        return self.token if time.monotonic() < self.token_expires else None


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
        posted.token, posted.token_expires = token, time.monotonic() + self._context.timing.token_seconds

    async def send(self, posted: Posted, message: Message, nonce: str) -> None:
        """The caller holds a permit."""
        uncertain, posted.uncertain = posted.uncertain, True
        message_id = await self._context.transport.send(posted.stored.channel_id, message, nonce)
        posted.uncertain = uncertain
        self.sent(posted, message_id, message)

    async def edit_by_token(self, posted: Posted, token: str, message: Message) -> None:
        posted.shown = None
        try:
            await self._context.transport.edit_by_token(token, message)
        except DeliveryError:  # The channel's own route is next, and tells the causes apart.
            posted.token = None
        else:
            posted.shown = hash(message)

    async def edit(self, posted: Posted, message_id: int, message: Message) -> None:
        """The caller holds a permit. A message that takes no edit is replaced."""
        posted.shown = None
        try:
            await self._context.transport.edit(posted.stored.channel_id, message_id, message)
        except MessageNotEditable as error:
            pinned = posted.stored.pinned and not isinstance(error, MessageDeleted)
            await self._context.limiter.acquire(urgent=False)
            await self.send(posted, structs.replace(message, pings=()), f"re{message_id}")
            posted.shown = posted.shown and hash(message)
            if pinned:  # After the send, which reopens an archived thread.
                await self._try(self._context.transport.unpin, posted.stored.channel_id, message_id)
        else:
            posted.shown = hash(message)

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
            await self._try(transport.delete if delete else transport.unpin, stored.channel_id, stored.message_id)
            stored.pinned = False
            self._context.cards.save_message(stored)
        self._forget(stored)

    async def retire_all(self, campaign_id: int) -> None:
        for posted in [posted for key, posted in self._by_card.items() if key[0] == campaign_id]:
            self._forget(stored := posted.stored)
            if stored.message_id:
                await self._try(self._context.transport.remove_buttons, stored.channel_id, stored.message_id)
                if stored.pinned:
                    await self._try(self._context.transport.unpin, stored.channel_id, stored.message_id)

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
