"""Delivers the outbox: in order in each channel, at least once, and no channel waiting for another."""

import asyncio
from collections.abc import Coroutine, Iterable
from contextlib import suppress

from bot.delivery.channel_queue import Depot, Lane
from bot.delivery.post_queue import PostLane
from bot.delivery.timing import Gate, Pace
from bot.delivery.tracker_queue import Draw, TrackerLane
from bot.delivery.trackers import Trackers
from bot.delivery.transport import Transport
from bot.storage.records import Post
from bot.storage.store import Store


class Courier:
    def __init__(self, store: Store, transport: Transport, draw: Draw, pace: Pace | None = None) -> None:
        pace = pace or Pace()
        # Discord's limit is for the whole bot, so each process takes its shards' share.
        rate = pace.requests_per_second and max(1, int(pace.requests_per_second * store.shards.share))
        self._store, self._draw = store, draw
        self._depot = Depot(store.outbox, transport, pace, Gate(rate), self._spawn_lane)
        self._trackers = Trackers(self._depot)
        self._lanes: dict[int, PostLane] = {}  # By channel, while it has anything to do.
        self._held: dict[int, tuple[PostLane, asyncio.TimerHandle]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._hurry = asyncio.Event()
        self._drainers = 0
        self._stopped = False

    async def start(self) -> None:
        """Takes up what earlier processes left. Call it before any command can commit."""
        await self._trackers.load()
        for post, parked_at in await self._store.outbox.waiting():
            lane = self._lane(post.channel_id)
            lane.queue[post.id] = post
            if parked_at is not None:
                lane.parked_at[post.id] = parked_at
            if post.kind in ("tracker", "last tracker"):
                self._trackers.doubt(post.campaign_id, post.channel_id)
        for lane in self._lanes.values():
            lane.resume()

    def take(self, posts: Iterable[Post]) -> None:
        """Queues posts that have just been committed. A reply holds up its channel until `answered`."""
        lanes = set()
        for post in posts:
            lanes.add(lane := self._lane(post.channel_id))
            lane.queue[post.id] = post
            if post.kind == "reply":
                lane.held.add(post.id)
                limit = self._depot.pace.hold_seconds
                self._held[post.id] = lane, asyncio.get_running_loop().call_later(limit, self.answered, post.id, False)
        for lane in lanes:
            lane.resume()
            lane.trackers.resume()

    def answered(self, post_id: int, delivered: bool) -> None:
        """A reply that reached its interaction is struck off. Any other is posted to the channel."""
        if post_id not in self._held:
            return
        lane, timer = self._held.pop(post_id)
        timer.cancel()
        lane.held.remove(post_id)
        if delivered:
            lane.strike(post_id)
        lane.wake()
        self._retire(lane.channel_id)

    def forget_parked(self, campaign_id: int) -> None:
        """After an erasure. What is on its way still goes, since it may be someone else's roll."""
        for lane in list(self._lanes.values()):
            lane.forget(campaign_id, parked_only=True)
            self._retire(lane.channel_id)

    def forget(self, campaign_id: int) -> None:
        """Drops a deleted campaign's queued posts, and unpins its trackers."""
        for lane in list(self._lanes.values()):
            lane.forget(campaign_id)
            lane.trackers.forget(campaign_id)
            self._retire(lane.channel_id)
        if not self._stopped:
            self._spawn(self._trackers.take_down_all(campaign_id))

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
            async with asyncio.timeout(self._depot.pace.stop_seconds):
                await self.drain()
        self._stopped = True
        for _, timer in self._held.values():
            timer.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._store.outbox.flush()

    def _lane(self, channel_id: int) -> PostLane:
        if channel_id not in self._lanes:
            trackers = TrackerLane(self._depot, channel_id, self._trackers, self._draw, self._hurry)
            self._lanes[channel_id] = PostLane(self._depot, trackers)
        return self._lanes[channel_id]

    def _retire(self, channel_id: int) -> None:
        lane = self._lanes.get(channel_id)
        if lane and lane.idle and lane.trackers.idle:
            del self._lanes[channel_id]

    def _spawn_lane(self, lane: Lane) -> asyncio.Task[None] | None:
        if self._stopped:
            return None
        task = self._spawn(lane.work())
        task.add_done_callback(lambda _: self._retire(lane.channel_id))
        return task

    def _spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
