"""Keeps one card's message up to date: at once, and then no faster than its channel allows."""

import logging
import time
from collections.abc import Callable

from bot.delivery.card_messages import CardMessages, Drawing, Posted
from bot.delivery.channel_queue import ChannelQueue, DeliveryContext
from bot.delivery.sender import Token
from bot.delivery.transport import PermanentError
from bot.delivery.write_window import WriteWindow
from bot.message import Message
from bot.storage.errors import DatabaseUnavailable
from bot.storage.records import Post

log = logging.getLogger(__name__)


async def drawn(messages: CardMessages, campaign_id: int, card_id: int | None) -> Drawing | None:
    """None if it can't be, which mustn't hold up anything else."""
    try:
        return await messages.draw(campaign_id, card_id or 0)
    except DatabaseUnavailable:
        raise
    except Exception:
        log.exception("A card of campaign %d can't be drawn", campaign_id)
        return None


class CardQueue(ChannelQueue):
    """Apart from the posts and from other cards, so that a slow edit or pin holds none of them up."""

    def __init__(
        self,
        context: DeliveryContext,
        channel_id: int,
        *,
        messages: CardMessages,
        window: WriteWindow,
        unposted: Callable[[int | None], bool],
    ) -> None:
        super().__init__(context, channel_id)
        self._messages, self._window, self._unposted = messages, window, unposted

    def add(self, post: Post, parked_at: float | None = None) -> None:
        # One flag may be in hand, drawn before this change. A second is enough to get the card drawn again.
        if len(self.posts) > 1:
            self.delete(next(reversed(self.posts)))
        super().add(post, parked_at)

    def head(self) -> Post | None:
        post = super().head()
        if post is None or self._unposted(post.card_id):
            return None
        return None if _taken(self._messages.known(post)) else post

    async def deliver(self, post: Post) -> None:
        posted = await self._messages.find(post)
        if posted is None:
            self.delete(post.id)
            return
        # Before drawing, so that a backlog holds no drawings, and none goes stale in it.
        token = await self._wait_for_turn(posted)
        flags = list(self.posts)
        drawing = await drawn(self._messages, post.campaign_id, post.card_id)
        if post.id not in self.posts or _taken(posted):
            return
        if drawing and not await self._show(posted, drawing, token, nonce=str(post.id)):
            return
        # The oldest flag stays stored until the message is, so its id is the same nonce after a crash.
        for flag in flags:
            self.delete(flag)

    async def _wait_for_turn(self, posted: Posted) -> Token | None:
        """Returns the token to edit by, or else holds a permit."""
        timing, began = self.context.timing, time.monotonic()
        while not self.context.hurry.is_set():
            now = time.monotonic()
            seconds = posted.edited_at + (timing.card_seconds if posted.at_bottom else timing.tracker_seconds) - now
            if not posted.usable_token:
                # Other cards give way to the one at the bottom, though not for ever.
                urgent = posted.at_bottom or now - began > timing.writes_seconds
                seconds = max(seconds, self._window.wait(urgent=urgent), self._window.wait_for_burst(began))
            if seconds <= 0:
                break
            await self.pause(seconds)
        if token := posted.usable_token:
            return token
        await self.context.limiter.acquire(urgent=False)
        return None

    async def _show(self, posted: Posted, drawing: Drawing, token: Token | None, *, nonce: str) -> bool:
        """Whether the message is now known to be right."""
        posted.at_bottom = drawing.at_bottom
        if drawing.message and posted.shown != hash(drawing.message):
            try:
                await self._write(posted, drawing.message, token, nonce, retired=drawing.retired)
            except PermanentError:
                if drawing.retired:
                    await self._messages.retire(posted, drawing)
                raise
            if posted.shown is None:
                return False
        if drawing.retired:
            await self._messages.retire(posted, drawing)
        elif drawing.tracker:
            await self._messages.pin(posted)
        return True

    async def _write(self, posted: Posted, message: Message, token: Token | None, nonce: str, *, retired: bool) -> None:
        posted.writing = True
        try:
            if posted.stored.message_id is None:
                await self._messages.send(posted, message, nonce)
                return
            if token:
                await self._messages.edit_by_token(posted, token, message)
            else:
                self._window.note_edit()
                await self._messages.edit(posted, posted.stored.message_id, message, retired=retired)
            posted.edited_at = time.monotonic()
        finally:
            posted.writing = False


def _taken(posted: Posted | None) -> bool:
    return bool(posted and (posted.writing or posted.presses))
