"""Carries out deletions in short transactions, since every table's commands wait behind each.

A deletion is a row of its own, committed with the command that asks for it, so one that is cut short resumes.
"""

import asyncio
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Column, ColumnElement, delete, func, insert, select, update

from bot.config import Shards
from bot.storage.batches import Statement
from bot.storage.database import Database
from bot.storage.diagnosis import logging_failure
from bot.storage.forgetting import NO_EVENTS, without
from bot.storage.records import Entry, Erasure
from bot.storage.statements import erasure_row
from bot.storage.tables import campaign, card, channel, document, erasure, journal, member, outbox

BATCH_ROWS = 400
BATCH_BYTES = 400_000
BATCHES_AT_ONCE = 6  # Before the command is answered. For most campaigns that is all of them.
_TRIES_AT_THE_LOG = 5

_ENTRY_BYTES = func.length(journal.c.events) + func.coalesce(func.length(journal.c.images), 0)
_HAS_SNAPSHOTS = journal.c.images.is_not(None)
_BULK: tuple[tuple[Column[Any], ColumnElement[int]], ...] = (
    (document.c.key, func.length(document.c.body)),
    (card.c.id, func.length(card.c.body)),
    (journal.c.step, _ENTRY_BYTES),
)


class Pending(NamedTuple):
    campaign_id: int
    erasure: Erasure
    next_step: int  # No entry after this one is left to do.


class Erasures:
    def __init__(self, database: Database, shards: Shards) -> None:
        self._database, self._shards = database, shards
        self._batch = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None
        self._wanted = self._closed = False
        self._log_is_stale = False

    async def pending(self, campaign_id: int | None = None) -> list[Pending]:
        query = select(erasure).order_by(erasure.c.next_step)
        async with self._database.reading() as connection:
            rows = await connection.execute(
                query if campaign_id is None else query.where(erasure.c.campaign_id == campaign_id)
            )
        return [
            Pending(row.campaign_id, msgspec.json.decode(row.body, type=Erasure), row.next_step)
            for row in rows
            if self._shards.serve(row.guild_id)
        ]

    async def condemn(self, campaign_id: int, channels: list[tuple[int, int]]) -> None:
        """Removes all by which a campaign is found or heard from. Its (server, channel) pairs go in `channels`."""
        its_channels = select(channel.c.guild_id, channel.c.id).where(channel.c.campaign_id == campaign_id)
        async with self._batch, self._database.writing() as connection:
            guild_id = await connection.scalar(select(campaign.c.guild_id).where(campaign.c.id == campaign_id))
            if guild_id is None:
                return
            channels += [(row.guild_id, row.id) for row in await connection.execute(its_channels)]
            for table in (channel, member, outbox, erasure):
                await connection.execute(delete(table).where(table.c.campaign_id == campaign_id))
            shown = ~card.c.retired | card.c.pinned
            await connection.execute(delete(card).where(card.c.campaign_id == campaign_id, shown))
            await connection.execute(insert(erasure), erasure_row(guild_id, campaign_id, Erasure(kind="campaign")))

    async def begin(self, campaign_id: int) -> None:
        """Does the first batches of a deletion that has been committed, and leaves any others to the background."""
        try:
            await logging_failure("Deleting data", self._work(campaign_id, BATCHES_AT_ONCE))
        finally:
            self.resume()

    def resume(self) -> None:
        self._wanted = True
        if not self._closed and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._run(), name="erasures")

    async def finish(self) -> None:
        self.resume()
        if self._task:
            await asyncio.shield(self._task)

    async def close(self) -> None:
        self._closed = True
        if self._task:
            await asyncio.shield(self._task)

    async def empty_the_log(self) -> None:
        """Deleted rows linger in SQLite's log until it is emptied.

        Emptying it locks out writers while it waits for readers, such as a backup. So it soon gives up, until later.
        """
        if self._database.file is None:
            return
        self._log_is_stale = True
        async with self._database.reading() as connection:
            usual = (await connection.exec_driver_sql("PRAGMA busy_timeout")).scalar()
            await connection.exec_driver_sql("PRAGMA busy_timeout=10")
            try:
                for _ in range(_TRIES_AT_THE_LOG):
                    await connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")  # The slow part, with no lock.
                    if not (await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).scalar():
                        self._log_is_stale = False
                        return
                    await asyncio.sleep(0.02)
            finally:
                await connection.exec_driver_sql(f"PRAGMA busy_timeout={usual}")

    async def _run(self) -> None:
        while self._wanted and not self._closed:
            self._wanted = False
            await logging_failure("Deleting data", self._work(None, None))

    async def _work(self, campaign_id: int | None, most: int | None) -> None:
        done = 0
        while done != most and not self._closed and await self._one_batch(campaign_id):
            done += 1
        if self._log_is_stale and done != most:
            await self.empty_the_log()

    async def _one_batch(self, campaign_id: int | None) -> bool:
        async with self._batch:
            pending = next(iter(await self.pending(campaign_id)), None)
            if pending is None:
                return False
            plans = {"campaign": self._of_campaign, "snapshots": self._of_snapshots, "person": self._of_person}
            statements = await plans[pending.erasure.kind](pending)
            async with self._database.writing() as connection:
                for statement in statements:
                    await connection.execute(statement)
            self._log_is_stale = True
            return True

    async def _of_campaign(self, pending: Pending) -> list[Statement]:
        for key, size in _BULK:
            its = key.table.c.campaign_id == pending.campaign_id
            if keys := await self._next_batch(key, size, its):
                return [delete(key.table).where(its, key.in_(keys))]
        return [delete(campaign).where(campaign.c.id == pending.campaign_id)]  # The rest cascades.

    async def _of_snapshots(self, pending: Pending) -> list[Statement]:
        its = journal.c.campaign_id == pending.campaign_id
        earlier = its & _HAS_SNAPSHOTS & (journal.c.step + 0 <= pending.next_step)
        # Few of a long journal have snapshots. The order and the + 0 make SQLite use their index, and not the key.
        steps = await self._next_batch(journal.c.step, _ENTRY_BYTES, earlier, journal.c.place)
        if not steps:
            return [delete(erasure).where(_row_of(pending))]
        return [update(journal).where(its, journal.c.step.in_(steps)).values(images=None)]

    async def _of_person(self, pending: Pending) -> list[Statement]:
        its = journal.c.campaign_id == pending.campaign_id
        ahead = its & (journal.c.step <= pending.next_step)
        steps = await self._next_batch(journal.c.step, _ENTRY_BYTES, ahead)
        if not steps:
            return [delete(erasure).where(_row_of(pending))]
        progress = update(erasure).where(_row_of(pending)).values(next_step=steps[-1] - 1)
        query = select(*(journal.c[name] for name in Entry.__struct_fields__)).where(ahead, journal.c.step >= steps[-1])
        async with self._database.reading() as connection:
            entries = [Entry(**row) for row in (await connection.execute(query)).mappings()]
        # One entry's snapshots can be megabytes. Their documents are small, and zlib lets the loop run.
        return [*await asyncio.to_thread(_rewrites, its, pending.erasure, entries), progress]

    async def _next_batch(
        self, key: Column[Any], size: ColumnElement[int], which: ColumnElement[bool], *first_by: Column[Any]
    ) -> list[Any]:
        """The highest keys, as many as one transaction should take, and at least one."""
        query = select(key, size).where(which).order_by(*(column.desc() for column in (*first_by, key)))
        async with self._database.reading() as connection:
            rows = (await connection.execute(query.limit(BATCH_ROWS))).all()
        totals = accumulate(row[1] for row in rows)
        return [row[0] for row, total in zip(rows, totals, strict=True) if total <= BATCH_BYTES or row is rows[0]]


def _row_of(pending: Pending) -> ColumnElement[bool]:
    return (erasure.c.campaign_id == pending.campaign_id) & (erasure.c.step == pending.erasure.step)


def _rewrites(its: ColumnElement[bool], person: Erasure, entries: Sequence[Entry]) -> list[Statement]:
    pairs = [(entry, without(person, entry)) for entry in entries]
    statements: list[Statement] = []
    for name, value in (("seat", None), ("events", NO_EVENTS), ("turn", "aside"), ("images", None)):
        if steps := [old.step for old, new in pairs if getattr(old, name) != getattr(new, name) == value]:
            statements.append(update(journal).where(its, journal.c.step.in_(steps)).values({name: value}))
    for old, new in pairs:
        if new.images not in (None, old.images):  # Unless pruning has dropped them meanwhile.
            statements.append(
                update(journal).where(its, journal.c.step == new.step, _HAS_SNAPSHOTS).values(images=new.images)
            )
    return statements
