"""Remembers which servers have removed the bot, and when their data falls due for deletion."""

import time
from collections.abc import Iterable

from sqlalchemy import ColumnElement, bindparam, delete, exists, func, insert, select

from bot.config import Shards
from bot.storage.database import Database
from bot.storage.tables import IS_DELETED, campaign, departure, journal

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

    async def due(self, now: float) -> list[int]:
        """The servers whose time is up."""
        async with self._database.reading() as connection:
            found = await connection.scalars(select(departure.c.guild_id).where(_is_due(now)))
        return list(filter(self._shards.serve, found))

    async def abandoned_campaign(self, guild_id: int, now: float) -> int | None:
        """One that nobody has played for as long. Commands can come from a server that the bot isn't in."""
        last_played = (
            select(journal.c.at)
            .where(journal.c.campaign_id == campaign.c.id, journal.c.seat.is_not(None))  # Not a turn timer's doing.
            .order_by(journal.c.step.desc())
            .limit(1)
            .scalar_subquery()
        )
        query = (
            select(campaign.c.id)
            .join(departure, departure.c.guild_id == campaign.c.guild_id)
            .where(campaign.c.guild_id == guild_id, _is_due(now), ~IS_DELETED)
            .where(func.coalesce(last_played, 0) <= int(now) - GRACE_SECONDS)
        )
        async with self._database.reading() as connection:
            found: int | None = await connection.scalar(query.limit(1))
        return found

    async def drop_emptied(self, now: float) -> None:
        has_a_campaign = exists().where(campaign.c.guild_id == departure.c.guild_id)
        async with self._database.writing() as connection:
            await connection.execute(delete(departure).where(_is_due(now), ~has_a_campaign))


def _is_due(now: float) -> ColumnElement[bool]:
    return departure.c.at <= int(now) - GRACE_SECONDS
