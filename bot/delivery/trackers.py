"""Keeps one pinned message for each fight. Every step can be repeated after a failure or a crash."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.delivery.channel_queue import DeliveryContext
from bot.delivery.transport import DeliveryError, MessageDeleted, MessageNotEditable, PermanentError, TransientError
from bot.message import Message
from bot.storage.outbox import Tracker

log = logging.getLogger(__name__)

PIN_ATTEMPTS = 4
LONGEST_PIN_WAIT = 300  # Seconds. Discord bans a bot for too many refused requests.


@dataclass(slots=True)
class _Posted:
    message_id: int
    pinned: bool = False
    shown: int | None = None  # A hash of what it says, when that is certain.
    pin_failures: int = 0
    pin_due: float = 0


class Trackers:
    def __init__(self, context: DeliveryContext) -> None:
        self._context = context
        self._posted: dict[tuple[int, int], _Posted] = {}  # By campaign and channel.
        self._uncertain: set[tuple[int, int]] = set()  # A send may have gone through unheard.

    async def load(self) -> None:
        for row in await self._context.outbox.trackers():
            self._posted[row.campaign_id, row.channel_id] = _Posted(row.message_id, row.pinned)

    def mark_uncertain(self, campaign_id: int, channel_id: int) -> None:
        """An earlier process may have sent this tracker, and died before storing it."""
        self._uncertain.add((campaign_id, channel_id))

    async def show(self, campaign_id: int, channel_id: int, message: Message, nonce: str) -> None:
        tracker = await self._publish(campaign_id, channel_id, message, nonce)
        if tracker.pinned or time.monotonic() < tracker.pin_due:
            return
        tracker.pinned = await self._try(self._context.transport.pin, channel_id, tracker.message_id)
        if tracker.pinned:
            self._context.outbox.save_tracker(Tracker(campaign_id, channel_id, tracker.message_id, pinned=True))
        else:
            # The next change tries again, and later ones ever more rarely.
            tracker.pin_due = time.monotonic() + min(2**tracker.pin_failures - 1, LONGEST_PIN_WAIT)
            tracker.pin_failures += 1

    async def finish(self, campaign_id: int, channel_id: int, message: Message | None, nonce: str) -> None:
        try:
            if message:
                await self._publish(campaign_id, channel_id, message, nonce)
        except PermanentError:
            await self._unpin(campaign_id, channel_id)
            raise
        await self._unpin(campaign_id, channel_id)

    async def unpin_all(self, campaign_id: int) -> None:
        for key in [key for key in self._posted if key[0] == campaign_id]:
            await self._unpin(*key)

    async def _publish(self, campaign_id: int, channel_id: int, message: Message, nonce: str) -> _Posted:
        """The caller holds a permit for the first request."""
        key = campaign_id, channel_id
        old, deleted = self._posted.get(key), False
        if old:
            try:
                await self._edit(channel_id, old, message)
            except MessageNotEditable as error:
                nonce, deleted = f"re{old.message_id}", isinstance(error, MessageDeleted)
                await self._context.limiter.acquire(urgent=False)
            else:
                self._uncertain.discard(key)
                return old
        uncertain = key in self._uncertain
        self._uncertain.add(key)
        new = _Posted(await self._context.transport.send(channel_id, message, nonce), shown=hash(message))
        self._uncertain.discard(key)
        if old and not deleted:  # After the send, which reopens an archived thread.
            await self._try(self._context.transport.unpin, channel_id, old.message_id)
        self._posted[key] = new
        self._context.outbox.save_tracker(Tracker(campaign_id, channel_id, new.message_id))
        if uncertain:  # The nonce may have fetched an earlier drawing.
            new.shown = None
            await self._context.limiter.acquire(urgent=False)
            return await self._publish(campaign_id, channel_id, message, nonce)
        return new

    async def _edit(self, channel_id: int, tracker: _Posted, message: Message) -> None:
        if tracker.shown != hash(message):
            tracker.shown = None
            await self._context.transport.edit(channel_id, tracker.message_id, message)
            tracker.shown = hash(message)

    async def _unpin(self, campaign_id: int, channel_id: int) -> None:
        if tracker := self._posted.pop((campaign_id, channel_id), None):
            # Whatever `pinned` says: a pin may have gone through unheard, or been made by hand.
            await self._try(self._context.transport.unpin, channel_id, tracker.message_id)
            self._context.outbox.drop_tracker(campaign_id, channel_id)

    async def _try(self, pin_or_unpin: Callable[[int, int], Awaitable[None]], channel_id: int, message_id: int) -> bool:
        """Play goes on whether or not it works."""
        for attempt in range(1, PIN_ATTEMPTS + 1):
            await self._context.limiter.acquire(urgent=False)
            try:
                await pin_or_unpin(channel_id, message_id)
            except DeliveryError as error:
                if attempt == PIN_ATTEMPTS or not isinstance(error, TransientError):
                    log.info("The pins of channel %d can't be changed: %s", channel_id, error)
                    break
                await asyncio.sleep(self._context.timing.back_off(attempt))
            else:
                return True
        return False
