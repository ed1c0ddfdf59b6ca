"""Sends a channel's posts and new cards in order, and has a queue for each of its cards that needs an edit."""

import asyncio
import time
from collections.abc import Callable

from bot.delivery.card_messages import CardMessages
from bot.delivery.card_queue import CardQueue, drawn
from bot.delivery.channel_queue import ChannelQueue, DeliveryContext
from bot.delivery.write_window import RESERVED_POSTS, WriteWindow
from bot.storage.records import Post


class PostQueue(ChannelQueue):
    def __init__(self, context: DeliveryContext, channel_id: int, messages: CardMessages, window: WriteWindow) -> None:
        super().__init__(context, channel_id)
        self.held: set[int] = set()  # Replies whose interactions are still being answered.
        self.cards: dict[tuple[int, int | None], CardQueue] = {}  # By campaign and card.
        self._messages, self.window = messages, window
        self._unposted: set[int | None] = set()
        self._card_left = asyncio.Event()

    def add(self, post: Post, parked_at: float | None = None) -> None:
        if post.kind == "redraw":
            self._card_queue(post).add(post, parked_at)
            return
        super().add(post, parked_at)
        if post.kind == "card":
            self._unposted.add(post.card_id)

    def unposted(self, card_id: int | None) -> bool:
        return card_id in self._unposted

    async def posted_before(self, card_id: int) -> None:
        while not self._stalled and any((other or 0) < card_id for other in self._unposted):
            self._card_left.clear()
            await self._card_left.wait()

    def head(self) -> Post | None:
        post = super().head()
        if post is None or post.id in self.held:
            return None
        # When a burst has queued more than the channel will take, its cards go first.
        if self._unposted and self.window.had_burst and len(self.posts) > self.window.posts_left:
            card = next(other for other in self.posts.values() if other.kind == "card")
            return post if card.id in self.held else card
        return post

    def remove(self, post_id: int) -> Post | None:
        post = super().remove(post_id)
        if post and post.kind == "card":
            self._unposted.discard(post.card_id)
            self._card_left.set()
            if queue := self.cards.get((post.campaign_id, post.card_id)):
                queue.wake()
        return post

    async def deliver(self, post: Post) -> None:
        if post.kind == "card":
            await self._post_card(post)
            return
        await self._wait_for_burst(lambda: self.window.posts_left <= RESERVED_POSTS and self.head() is post)
        if self.head() is not post:
            return
        await self.context.limiter.acquire(urgent=True)
        if post.message and post.id in self.posts:  # It may have been forgotten during the wait.
            self.window.note_post()
            await self.context.sender.send(self.channel_id, post.message, str(post.id))
        self.delete(post.id)

    async def _post_card(self, post: Post) -> None:
        posted = self._messages.known(post)
        # A reply has no nonce, and may have been shown just before a crash or a lost answer.
        token = post.token if posted and posted.stored.message_id is None else None
        if posted and token and (message_id := await self.context.transport.find_reply(token)):
            self._messages.sent(posted, message_id, None)
        if posted and posted.stored.message_id is None:
            await self._wait_for_burst(lambda: len(self._unposted) == 1)  # Only the newest card's log can grow.
            await self.context.limiter.acquire(urgent=True)
            drawing = await drawn(self._messages, post.campaign_id, post.card_id)
            if drawing and drawing.message and post.id in self.posts:
                self.window.note_post()
                await self._messages.send(posted, drawing.message, str(post.id))
                if posted.shown and not (drawing.tracker or drawing.retired):
                    self.delete(post.id)
        if post.id in self.posts:
            # It goes on as a flag, for the pin or for whatever the first drawing missed.
            self._card_queue(post).add(post)
            self.remove(post.id)

    async def _wait_for_burst(self, worth_waiting: Callable[[], bool]) -> None:
        began, hurry = time.monotonic(), self.context.hurry
        while worth_waiting() and not hurry.is_set() and (seconds := self.window.wait_for_burst(began)):
            await self.pause(seconds)

    def _card_queue(self, post: Post) -> CardQueue:
        key = post.campaign_id, post.card_id
        if key not in self.cards:
            self.cards[key] = CardQueue(
                self.context,
                self.channel_id,
                messages=self._messages,
                window=self.window,
                unposted=self.unposted,
            )
        return self.cards[key]
