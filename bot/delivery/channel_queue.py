"""A channel's queue, worked off in order, with the policy for retrying and parking."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.delivery.sender import Sender
from bot.delivery.timing import RateLimiter, Timing
from bot.delivery.transport import ChannelBlocked, PermanentError, TransientError, Transport
from bot.storage.cards import Cards
from bot.storage.errors import StorageError
from bot.storage.outbox import PARKED_SECONDS, Outbox
from bot.storage.records import Post

log = logging.getLogger(__name__)

ROUNDS = 3  # A post that uses up its attempts this often is itself taken for the cause.
LONGEST_PAUSE = 0.25  # A token or a newer card may arrive meanwhile, and end the need to wait.


@dataclass(frozen=True)
class DeliveryContext:
    """What all queues share."""

    outbox: Outbox
    cards: Cards
    transport: Transport
    sender: Sender
    timing: Timing
    limiter: RateLimiter
    hurry: asyncio.Event  # Set while someone waits for everything to go.
    spawn: Callable[["ChannelQueue"], asyncio.Task[None] | None]  # Runs its `work`, unless the dispatcher has stopped.


class ChannelQueue(ABC):
    """When the channel is blocked or keeps failing, the queue stalls with its posts intact until `resume`."""

    def __init__(self, context: DeliveryContext, channel_id: int) -> None:
        self.context, self.channel_id = context, channel_id
        self.posts: OrderedDict[int, Post] = OrderedDict()
        self.parked_at: dict[int, float] = {}
        self.blocked = False  # It stalled for want of a permission, which a token makes up for.
        self._stalled = False
        self._failures = 0
        self._task: asyncio.Task[None] | None = None

    @abstractmethod
    async def deliver(self, post: Post) -> None:
        """Deals with the head of the queue, and takes it off."""

    def add(self, post: Post, parked_at: float | None = None) -> None:
        self.posts[post.id] = post
        if parked_at is not None:
            self.parked_at[post.id] = parked_at

    def head(self) -> Post | None:
        """What may go next."""
        return next(iter(self.posts.values()), None)

    @property
    def idle(self) -> bool:
        return not self.posts and not self._working

    @property
    def _working(self) -> bool:
        return self._task is not None and not self._task.done()

    def wake(self) -> None:
        if not self._working and not self._stalled and self.head():
            self._task = self.context.spawn(self)

    def resume(self) -> None:
        """The channel has traffic, so whatever stalled it may have passed."""
        self._stalled = self.blocked = False
        for post_id, at in list(self.parked_at.items()):
            if at < time.time() - PARKED_SECONDS:
                self.delete(post_id)
        self.wake()

    def remove(self, post_id: int) -> Post | None:
        self.parked_at.pop(post_id, None)
        return self.posts.pop(post_id, None)

    def delete(self, post_id: int) -> None:
        self.remove(post_id)
        self.context.outbox.delete(post_id)

    def forget(self, campaign_id: int, *, parked_only: bool = False, step: int | None = None) -> None:
        for post in [post for post in self.posts.values() if post.campaign_id == campaign_id]:
            if (post.id in self.parked_at or not parked_only) and step in (None, post.step):
                self.delete(post.id)
        self.wake()

    async def work(self) -> None:
        while not self._stalled and (post := self.head()):
            try:
                await self.deliver(post)
                self._failures = 0
            except (TransientError, StorageError) as error:
                await self._retry(post, error)
            except ChannelBlocked as error:
                self.stall(error)
            except PermanentError as error:
                self._give_up(post, error)
            except Exception as error:
                log.exception("Delivering to channel %d failed", self.channel_id)
                self._give_up(post, error)

    async def pause(self, seconds: float) -> None:
        """Cut short when someone comes to wait for everything to go."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.context.hurry.wait(), min(seconds, LONGEST_PAUSE))

    def stall(self, cause: Exception) -> None:
        self._stalled, self.blocked = True, isinstance(cause, ChannelBlocked)
        if not self.parked_at:
            log.warning("Channel %d takes no messages for now: %s", self.channel_id, cause)
        for post_id in self.posts.keys() - self.parked_at.keys():
            self.parked_at[post_id] = time.time()
            self.context.outbox.park(post_id, hopeless=False)

    async def _retry(self, post: Post, error: Exception) -> None:
        self._failures += 1
        rounds, attempts = divmod(self._failures, self.context.timing.attempts)
        if attempts:
            await asyncio.sleep(self.context.timing.back_off(attempts))
        elif rounds < ROUNDS:
            self.stall(error)
        else:
            self._give_up(post, error)

    def _give_up(self, post: Post, cause: Exception) -> None:
        log.warning("Gave up on a %s for channel %d: %s", post.kind, self.channel_id, cause)
        self._failures = 0
        if self.remove(post.id):
            self.context.outbox.park(post.id, hopeless=True)
