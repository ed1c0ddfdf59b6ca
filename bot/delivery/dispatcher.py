"""Delivers the outbox: in order in each channel, at least once, and no channel waiting for another."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager, suppress

from cachetools import TTLCache

from bot.delivery.card_messages import CardMessages, Draw, Posted
from bot.delivery.card_queue import drawn
from bot.delivery.channel_queue import ChannelQueue, DeliveryContext
from bot.delivery.post_queue import PostQueue
from bot.delivery.sender import Sender
from bot.delivery.timing import RateLimiter, Timing
from bot.delivery.transport import Transport
from bot.delivery.write_window import WriteWindow
from bot.message import Message
from bot.storage.errors import DatabaseUnavailable
from bot.storage.records import Card, Post
from bot.storage.store import Store

BUSY_CHANNELS = 10_000
MOVED = Message("This card has moved further down.")
Update = Callable[[Message | None], Awaitable[bool]]  # Answers a press: with its message redrawn, or with no change.


class Dispatcher:
    def __init__(self, store: Store, transport: Transport, draw: Draw, timing: Timing | None = None) -> None:
        timing = timing or Timing()
        # Discord's limit is for the whole bot, so each process takes its shards' share.
        rate = timing.requests_per_second and max(1, int(timing.requests_per_second * store.shards.share))
        self._store = store
        self._context = DeliveryContext(
            outbox=store.outbox,
            cards=store.cards,
            transport=transport,
            sender=Sender(transport, timing),
            timing=timing,
            limiter=RateLimiter(rate),
            hurry=asyncio.Event(),
            spawn=self._spawn_queue,
        )
        self._messages = CardMessages(self._context, draw)
        self._queues: dict[int, PostQueue] = {}  # By channel, while it has anything to do.
        self._windows: TTLCache[int, WriteWindow] = TTLCache(BUSY_CHANNELS, timing.writes_seconds)
        self._held: dict[int, tuple[Post, asyncio.TimerHandle]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._drainers = 0
        self._stopped = False

    async def start(self) -> None:
        """Takes up what earlier processes left. Call it before any command can commit."""
        await self._messages.load()
        for post, parked_at in await self._store.outbox.waiting():
            self._queue(post.channel_id).add(post, parked_at)
            if post.card_id and (posted := await self._messages.find(post)):
                posted.uncertain = True  # It may have been sent by a process that died before storing that.
        for channel_id in list(self._queues):
            self._resume(channel_id)
        if strays := await self._store.cards.strays():
            self._spawn(self._messages.retire_strays(strays))

    def enqueue(self, posts: Iterable[Post], held: int | None = None) -> None:
        """Queues posts that have just been committed. The reply holds up its channel until `answered`."""
        channels = set()
        for post in posts:
            channels.add(post.channel_id)
            queue = self._queue(post.channel_id)
            queue.add(post)
            if post.kind == "card":
                self._messages.add(post)
            if post.id == held:
                queue.held.add(post.id)
                limit = self._context.timing.hold_seconds
                self._held[post.id] = post, asyncio.get_running_loop().call_later(limit, self.answered, post.id, False)
        for channel_id in channels:
            self._queue(channel_id).window.note_change()
            self._resume(channel_id)

    async def wait_for_earlier_cards(self, post_id: int) -> None:
        """A reply skips the queue, and a card that overtook an older one wouldn't be at the bottom."""
        post = self._held[post_id][0] if post_id in self._held else None
        if post and post.card_id:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._context.timing.overtake_seconds):
                    await self._queue(post.channel_id).posted_before(post.card_id)

    def answered(self, post_id: int, delivered: bool) -> None:
        """A reply that reached its interaction is deleted from the outbox. Any other is posted to the channel."""
        if post_id not in self._held:
            return
        post, timer = self._held.pop(post_id)
        timer.cancel()
        queue = self._queue(post.channel_id)
        queue.held.discard(post_id)
        if delivered:
            queue.delete(post_id)
        queue.wake()
        self._retire(post.channel_id)

    def answered_with_card(self, post_id: int, message_id: int, message: Message, token: str | None) -> None:
        """The reply was a new card, which is this message from now on."""
        if post_id in self._held and (posted := self._messages.known(self._held[post_id][0])):
            self._messages.sent(posted, message_id, message)
            self._messages.keep_token(posted, token)
        self.answered(post_id, False)

    def keep_token(self, channel_id: int, token: str, advice: str | None, *, secret: bool = False) -> None:
        """Of an interaction that has been answered. Where the bot may not post, it carries what is waiting."""
        self._context.sender.keep_token(channel_id, token, advice, secret=secret)
        for queue in self._every_queue(channel_id):
            if queue.blocked:
                queue.resume()

    def is_behind(self, channel_id: int) -> bool:
        """Whether posts are parked there."""
        return channel_id in self._queues and bool(self._queues[channel_id].parked_at)

    def is_waiting(self, card: Card) -> bool:
        """For its first posting, so that nothing has followed it yet."""
        queue = self._queues.get(card.channel_id)
        return queue is not None and queue.unposted(card.id)

    @contextmanager
    def pressed(self, message_id: int) -> Iterator[None]:
        """While a press on a card is worked out, the card waits to go with its answer."""
        posted = self._messages.showing(message_id)
        if posted:
            posted.presses += 1
        try:
            yield
        finally:
            if posted:
                posted.presses -= 1
                asyncio.get_running_loop().call_soon(self._wake, posted)  # By when `acknowledge` has begun.

    async def acknowledge(self, message_id: int, token: str, update: Update) -> None:
        """Answers a press with its card as it now is, unless an earlier drawing is still on its way."""
        posted = self._messages.showing(message_id)
        if posted is None:
            await update(MOVED if self._messages.was_replaced(message_id) else None)
        elif await (update(None) if posted.writing else self._update(posted, update)):
            self._messages.keep_token(posted, token)

    def forget_parked(self, campaign_id: int) -> None:
        """After an erasure. What is on its way still goes, since it may be someone else's roll."""
        self._forget(campaign_id, parked_only=True)

    def forget_step(self, campaign_id: int, step: int) -> None:
        """After an undo. News of that step which is still waiting would ping people for nothing."""
        self._forget(campaign_id, step=step)

    def forget(self, campaign_id: int) -> None:
        """Drops a deleted campaign's queued posts, and takes the pins and buttons off its cards."""
        self._forget(campaign_id)
        if not self._stopped:
            self._spawn(self._messages.retire_all(campaign_id))

    async def drain(self) -> None:
        """Waits until all has gone that isn't held or parked. Cards don't wait their interval meanwhile."""
        self._drainers += 1
        self._context.hurry.set()
        try:
            await asyncio.sleep(0)
            while self._tasks:
                await asyncio.wait(self._tasks)
        finally:
            self._drainers -= 1
            if not self._drainers:
                self._context.hurry.clear()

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

    async def _update(self, posted: Posted, update: Update) -> bool:
        stored = posted.stored
        posted.writing, posted.shown, drawing = True, None, None
        queue = self._queue(stored.channel_id).cards.get((stored.campaign_id, stored.card_id))
        flags = list(queue.posts) if queue else []  # Before drawing, so that the drawing has all that they mark.
        try:
            with suppress(DatabaseUnavailable):
                drawing = await drawn(self._messages, stored.campaign_id, stored.card_id)
            message = drawing.message if drawing else None
            delivered = await update(message)
            posted.shown, posted.edited_at = hash(message) if message and delivered else None, time.monotonic()
            if queue and drawing and posted.shown and not drawing.retired and drawing.tracker == stored.pinned:
                posted.at_bottom = drawing.at_bottom
                for flag in flags:  # Nothing is left to do for them, so the card needn't be drawn a second time.
                    queue.delete(flag)
            return delivered
        finally:
            posted.writing = False
            self._retire(stored.channel_id)
            asyncio.get_running_loop().call_soon(self._wake, posted)  # By when its token is kept.

    def _queue(self, channel_id: int) -> PostQueue:
        if channel_id not in self._queues:
            window = self._windows.pop(channel_id, None) or WriteWindow(self._context.timing)
            self._queues[channel_id] = PostQueue(self._context, channel_id, self._messages, window)
        return self._queues[channel_id]

    def _every_queue(self, channel_id: int) -> list[ChannelQueue]:
        queue = self._queues.get(channel_id)
        return [queue, *queue.cards.values()] if queue else []

    def _resume(self, channel_id: int) -> None:
        for queue in self._every_queue(channel_id):
            queue.resume()

    def _wake(self, posted: Posted) -> None:
        for queue in self._every_queue(posted.stored.channel_id):
            queue.wake()

    def _forget(self, campaign_id: int, *, parked_only: bool = False, step: int | None = None) -> None:
        for channel_id in list(self._queues):
            for queue in self._every_queue(channel_id):
                queue.forget(campaign_id, parked_only=parked_only, step=step)
            self._retire(channel_id)

    def _retire(self, channel_id: int) -> None:
        if queue := self._queues.get(channel_id):
            queue.cards = {key: card for key, card in queue.cards.items() if not card.idle}
            if queue.idle and not queue.cards:
                self._windows[channel_id] = self._queues.pop(channel_id).window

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
