"""Delivers the outbox: in order in each channel, at least once, and no channel waiting for another."""

import asyncio
from collections.abc import Coroutine, Iterable
from contextlib import suppress

from bot.delivery.channel_queue import ChannelQueue, DeliveryContext
from bot.delivery.post_queue import PostQueue
from bot.delivery.timing import RateLimiter, Timing
from bot.delivery.tracker_queue import Draw, TrackerQueue
from bot.delivery.trackers import Trackers
from bot.delivery.transport import Transport
from bot.storage.records import Post
from bot.storage.store import Store


class Dispatcher:
    def __init__(self, store: Store, transport: Transport, draw: Draw, timing: Timing | None = None) -> None:
        timing = timing or Timing()
        # Discord's limit is for the whole bot, so each process takes its shards' share.
        rate = timing.requests_per_second and max(1, int(timing.requests_per_second * store.shards.share))
        self._store, self._draw = store, draw
        self._context = DeliveryContext(
            outbox=store.outbox, transport=transport, timing=timing, limiter=RateLimiter(rate), spawn=self._spawn_queue
        )
        self._trackers = Trackers(self._context)
        self._queues: dict[int, PostQueue] = {}  # By channel, while it has anything to do.
        self._held: dict[int, tuple[PostQueue, asyncio.TimerHandle]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._hurry = asyncio.Event()
        self._drainers = 0
        self._stopped = False

    async def start(self) -> None:
        """Takes up what earlier processes left. Call it before any command can commit."""
        await self._trackers.load()
        for post, parked_at in await self._store.outbox.waiting():
            queue = self._queue(post.channel_id)
            queue.posts[post.id] = post
            if parked_at is not None:
                queue.parked_at[post.id] = parked_at
            if post.kind in ("tracker", "last tracker"):
                self._trackers.mark_uncertain(post.campaign_id, post.channel_id)
        for queue in self._queues.values():
            queue.resume()

    def enqueue(self, posts: Iterable[Post]) -> None:
        """Queues posts that have just been committed. A reply holds up its channel until `answered`."""
        queues = set()
        for post in posts:
            queues.add(queue := self._queue(post.channel_id))
            queue.posts[post.id] = post
            if post.kind == "reply":
                queue.held.add(post.id)
                limit = self._context.timing.hold_seconds
                self._held[post.id] = queue, asyncio.get_running_loop().call_later(limit, self.answered, post.id, False)
        for queue in queues:
            queue.resume()
            queue.trackers.resume()

    def answered(self, post_id: int, delivered: bool) -> None:
        """A reply that reached its interaction is deleted from the outbox. Any other is posted to the channel."""
        if post_id not in self._held:
            return
        queue, timer = self._held.pop(post_id)
        timer.cancel()
        queue.held.remove(post_id)
        if delivered:
            queue.delete(post_id)
        queue.wake()
        self._retire(queue.channel_id)

    def forget_parked(self, campaign_id: int) -> None:
        """After an erasure. What is on its way still goes, since it may be someone else's roll."""
        for queue in list(self._queues.values()):
            queue.forget(campaign_id, parked_only=True)
            self._retire(queue.channel_id)

    def forget(self, campaign_id: int) -> None:
        """Drops a deleted campaign's queued posts, and unpins its trackers."""
        for queue in list(self._queues.values()):
            queue.forget(campaign_id)
            queue.trackers.forget(campaign_id)
            self._retire(queue.channel_id)
        if not self._stopped:
            self._spawn(self._trackers.unpin_all(campaign_id))

    async def drain(self) -> None:
        """Waits until all has gone that isn't held or parked. Trackers don't wait their interval meanwhile."""
        self._drainers += 1
        self._hurry.set()
        try:
            while self._tasks:
                await asyncio.wait(self._tasks)
        finally:
            self._drainers -= 1
            if not self._drainers:
                self._hurry.clear()

    async def stop(self) -> None:
        """Gives what is queued a moment to go. The rest stays stored for the next start."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._context.timing.stop_seconds):
                await self.drain()
        self._stopped = True
        for _, timer in self._held.values():
            timer.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._store.outbox.flush()

    def _queue(self, channel_id: int) -> PostQueue:
        if channel_id not in self._queues:
            trackers = TrackerQueue(
                context=self._context,
                channel_id=channel_id,
                trackers=self._trackers,
                draw=self._draw,
                hurry=self._hurry,
            )
            self._queues[channel_id] = PostQueue(self._context, trackers)
        return self._queues[channel_id]

    def _retire(self, channel_id: int) -> None:
        queue = self._queues.get(channel_id)
        if queue and queue.idle and queue.trackers.idle:
            del self._queues[channel_id]

    def _spawn_queue(self, queue: ChannelQueue) -> asyncio.Task[None] | None:
        if self._stopped:
            return None
        task = self._spawn(queue.work())
        task.add_done_callback(lambda _: self._retire(queue.channel_id))
        return task

    def _spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
