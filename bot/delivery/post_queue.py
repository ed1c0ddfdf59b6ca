"""Sends a channel's posts, and hands its tracker rows on when their turn comes."""

from bot.delivery.channel_queue import ChannelQueue, DeliveryContext
from bot.delivery.tracker_queue import TrackerQueue
from bot.storage.records import Post

_FOR_TRACKER = ("tracker", "last tracker")


class PostQueue(ChannelQueue):
    def __init__(self, context: DeliveryContext, trackers: TrackerQueue) -> None:
        super().__init__(context, trackers.channel_id)
        self.trackers = trackers
        self.held: set[int] = set()  # Replies whose interactions are still being answered.

    def head(self) -> Post | None:
        post = super().head()
        return None if post is None or post.id in self.held else post

    async def deliver(self, post: Post) -> None:
        if post.kind in _FOR_TRACKER:
            self._forward(post)
            return
        await self.context.limiter.acquire(urgent=True)
        if post.message and post.id in self.posts:  # It may have been forgotten during the wait.
            await self.context.transport.send(self.channel_id, post.message, str(post.id))
        self.delete(post.id)

    def stall(self, cause: Exception) -> None:
        # A tracker can still be edited where nothing may be sent.
        for post in [post for post in self.posts.values() if post.kind in _FOR_TRACKER]:
            self._forward(post)
        super().stall(cause)

    def _forward(self, post: Post) -> None:
        self.trackers.add(post, self.parked_at.get(post.id))
        self.remove(post.id)
