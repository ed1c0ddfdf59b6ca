"""The dispatcher's side of the database: what is still to be posted, and which messages are trackers."""

import logging
import time

import msgspec
from sqlalchemy import delete, select

from bot.config import Shards
from bot.message import Message
from bot.storage.database import Database
from bot.storage.records import Post
from bot.storage.statements import ADD_TRACKER, DELETE_POST, DROP_TRACKER, PARK_POST, Write
from bot.storage.tables import outbox, tracker
from bot.storage.writer import Writer

log = logging.getLogger(__name__)

PARKED_SECONDS = 7 * 24 * 3600  # After a week, a post would only puzzle its channel.


class Tracker(msgspec.Struct, frozen=True):
    campaign_id: int
    channel_id: int
    message_id: int
    pinned: bool = False


class Outbox:
    """Its writes ride along with the next commit. One lost in a crash means only that a delivery is tried again."""

    def __init__(self, database: Database, writer: Writer, shards: Shards) -> None:
        self._database, self._writer, self._shards = database, writer, shards

    async def waiting(self) -> list[tuple[Post, int | None]]:
        """This process's posts that may yet be delivered, oldest first, each with the time it was parked."""
        async with self._database.reading() as connection:
            rows = await connection.execute(select(outbox).where(~outbox.c.hopeless).order_by(outbox.c.id))
        posts = []
        for row in rows:
            if not self._shards.serve(row.guild_id):
                continue
            try:
                message = None if row.message is None else msgspec.json.decode(row.message, type=Message)
            except ValueError as error:
                log.error("Post %d is unreadable, and has been parked: %s", row.id, error)
                self.park(row.id, hopeless=True)
            else:
                post = Post(
                    id=row.id,
                    guild_id=row.guild_id,
                    campaign_id=row.campaign_id,
                    channel_id=row.channel_id,
                    kind=row.kind,
                    message=message,
                )
                posts.append((post, row.parked_at))
        return posts

    async def trackers(self) -> list[Tracker]:
        async with self._database.reading() as connection:
            rows = await connection.execute(select(tracker))
        own = (row for row in rows if self._shards.serve(row.guild_id))
        return [Tracker(row.campaign_id, row.channel_id, row.message_id, row.pinned) for row in own]

    def delete(self, post_id: int) -> None:
        self._writer.later(post_id, [(DELETE_POST, {"its_id": post_id})])

    def park(self, post_id: int, *, hopeless: bool) -> None:
        row = {"its_id": post_id, "parked_at": int(time.time()), "hopeless": hopeless}
        self._writer.later(post_id, [(PARK_POST, row)])

    def save_tracker(self, saved: Tracker) -> None:
        key = saved.campaign_id, saved.channel_id
        row = {"channel_id": saved.channel_id, "message_id": saved.message_id, "pinned": saved.pinned}
        self._writer.later(key, [_without_tracker(*key), (ADD_TRACKER, {"its_id": saved.campaign_id, **row})])

    def drop_tracker(self, campaign_id: int, channel_id: int) -> None:
        self._writer.later((campaign_id, channel_id), [_without_tracker(campaign_id, channel_id)])

    async def flush(self) -> None:
        await self._writer.flush()

    async def prune(self, now: float) -> None:
        async with self._database.writing() as connection:
            await connection.execute(delete(outbox).where(outbox.c.parked_at < int(now) - PARKED_SECONDS))


def _without_tracker(campaign_id: int, channel_id: int) -> Write:
    return DROP_TRACKER, {"its_campaign_id": campaign_id, "its_channel_id": channel_id}
