"""The dispatcher's side of the database: what is still to be posted."""

import logging
import time

import msgspec
from sqlalchemy import delete, select

from bot.config import Shards
from bot.message import Message
from bot.storage.database import Database
from bot.storage.records import Post
from bot.storage.statements import DELETE_POST, PARK_POST
from bot.storage.tables import outbox
from bot.storage.writer import Writer

log = logging.getLogger(__name__)

PARKED_SECONDS = 7 * 24 * 3600  # After a week, a post would only puzzle its channel.


_POST_COLUMNS = [name for name in Post.__struct_fields__ if name != "message"]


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
                post = Post(message=message, **{name: row._mapping[name] for name in _POST_COLUMNS})
                posts.append((post, row.parked_at))
        return posts

    def delete(self, post_id: int) -> None:
        self._writer.later(post_id, [(DELETE_POST, {"its_id": post_id})])

    def park(self, post_id: int, *, hopeless: bool) -> None:
        row = {"its_id": post_id, "parked_at": int(time.time()), "hopeless": hopeless}
        self._writer.later(post_id, [(PARK_POST, row)])

    async def flush(self) -> None:
        await self._writer.flush()

    async def prune(self, now: float) -> None:
        async with self._database.writing() as connection:
            await connection.execute(delete(outbox).where(outbox.c.parked_at < int(now) - PARKED_SECONDS))
