"""Decides when a channel's tracker is redrawn: at once, and then no faster than the timing allows."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.delivery.channel_queue import ChannelQueue, DeliveryContext
from bot.delivery.trackers import Trackers
from bot.message import Message
from bot.storage.errors import DatabaseUnavailable
from bot.storage.records import Post

log = logging.getLogger(__name__)

Draw = Callable[[int, int], Awaitable[Message | None]]  # From campaign and channel. None: no fight there.


class TrackerQueue(ChannelQueue):
    """Apart from the posts, so that a slow edit or pin holds none of them up."""

    def __init__(
        self, context: DeliveryContext, channel_id: int, trackers: Trackers, draw: Draw, hurry: asyncio.Event
    ) -> None:
        super().__init__(context, channel_id)
        self._trackers, self._draw, self._hurry = trackers, draw, hurry

    def add(self, post: Post, parked_at: float | None) -> None:
        # One flag may be in hand, drawn before this change. A second is enough to get the tracker drawn again.
        latest = list(self.posts.values())[-2:]
        if [(row.kind, row.campaign_id) for row in (*latest, post)] == [("tracker", post.campaign_id)] * 3:
            self.delete(latest[-1].id)
        self.posts[post.id] = post
        if parked_at is not None:
            self.parked_at[post.id] = parked_at
        self.wake()

    async def deliver(self, post: Post) -> None:
        # Before drawing, so that a backlog holds no drawings, and none goes stale in it.
        await self.context.limiter.acquire(urgent=False)
        if post.id not in self.posts:  # It was forgotten during the wait.
            return
        rows = self._of_one_fight(post)
        # The oldest row stays stored until the tracker is, so its id is the same nonce after a crash.
        nonce = str(post.id)
        if rows[-1].kind == "last tracker":
            await self._trackers.finish(post.campaign_id, self.channel_id, rows[-1].message, nonce)
        elif message := await self._drawn(post.campaign_id):
            await self._trackers.show(post.campaign_id, self.channel_id, message, nonce)
        for row in rows:
            self.delete(row.id)
        with suppress(TimeoutError):
            async with asyncio.timeout(self.context.timing.tracker_seconds):
                await self._hurry.wait()

    def _of_one_fight(self, first: Post) -> list[Post]:
        rows = []
        for row in self.posts.values():
            if row.campaign_id == first.campaign_id:
                rows.append(row)
                if row.kind == "last tracker":
                    break
        return rows

    async def _drawn(self, campaign_id: int) -> Message | None:
        try:
            return await self._draw(campaign_id, self.channel_id)
        except DatabaseUnavailable:
            raise
        except Exception:
            log.exception("The tracker of channel %d can't be drawn", self.channel_id)
            return None
