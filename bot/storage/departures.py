"""Remembers which servers have removed the bot, and when their data falls due for deletion."""

import time
from collections.abc import Iterable

from sqlalchemy import bindparam, delete, insert, select

from bot.config import Shards
from bot.storage.database import Database
from bot.storage.tables import campaign, departure

GRACE_SECONDS = 30 * 24 * 3600


class Departures:
    def __init__(self, database: Database, shards: Shards) -> None:
        self._database, self._shards = database, shards

    async def note(self, *, left: Iterable[int] = (), joined: Iterable[int] = ()) -> None:
        """A server that had left already keeps its first date."""
        async with self._database.writing() as connection:
            gone = set(await connection.scalars(select(departure.c.guild_id)))
            if new := set(left) - gone:
                await connection.execute(insert(departure), [{"guild_id": id_, "at": int(time.time())} for id_ in new])
            if back := gone.intersection(joined):
                forget = delete(departure).where(departure.c.guild_id == bindparam("id"))
                await connection.execute(forget, [{"id": id_} for id_ in back])

    async def reconcile(self, present: set[int]) -> None:
        async with self._database.reading() as connection:
            known = await connection.scalars(select(campaign.c.guild_id).distinct())
        await self.note(left=set(filter(self._shards.serve, known)) - present, joined=present)

    async def due(self, now: float) -> dict[int, list[int]]:
        """The campaigns of each server whose time is up."""
        query = (
            select(departure.c.guild_id, campaign.c.id)
            .outerjoin(campaign, campaign.c.guild_id == departure.c.guild_id)
            .where(departure.c.at <= int(now) - GRACE_SECONDS)
        )
        async with self._database.reading() as connection:
            rows = await connection.execute(query)
        due: dict[int, list[int]] = {}
        for guild_id, campaign_id in rows:
            if self._shards.serve(guild_id):
                due.setdefault(guild_id, []).extend([] if campaign_id is None else [campaign_id])
        return due
