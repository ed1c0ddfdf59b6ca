"""Commits a change to megabytes of documents without holding up the writer, and still whole or not at all.

The documents are first staged in short transactions. The commit only names them, by a token in the campaign's row.
They are then moved into place, before anything else reads or writes that campaign, at the next start if need be.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager

from sqlalchemy import delete, exists, insert, select

from bot.config import Shards
from bot.storage.batches import Row
from bot.storage.database import Database
from bot.storage.diagnosis import logging_failure
from bot.storage.records import DocumentChange, StoredCampaign
from bot.storage.tables import campaign, document, staged

BATCH_BYTES = 500_000
_ROW_BYTES = 1000  # What a row costs by itself, in bytes that take as long to write.
_STAGE = insert(staged)


def is_large(differences: Sequence[DocumentChange]) -> bool:
    return len(differences) > 1 and sum(map(_weight, differences)) > 2 * BATCH_BYTES


def _weight(difference: DocumentChange) -> int:
    _, _, old, new = difference
    return _ROW_BYTES + max(len(old or b""), len(new or b""))


class Staging:
    def __init__(self, database: Database, shards: Shards) -> None:
        self._database, self._shards = database, shards
        self._lock = asyncio.Lock()
        self._unsettled: set[int] = set()  # Campaigns that may have staged documents.

    async def recover(self) -> None:
        """Settles all that a crash or a failure has left, even for a campaign that was never founded."""
        async with self._database.reading() as connection:
            found = await connection.execute(select(staged.c.guild_id, staged.c.campaign_id).distinct())
        self._unsettled.update(campaign_id for guild_id, campaign_id in found if self._shards.serve(guild_id))
        for campaign_id in list(self._unsettled):
            await logging_failure("Finishing a large change", self.settle(campaign_id))

    async def close(self) -> None:
        """Waits for the change in hand."""
        async with self._lock:
            pass

    @asynccontextmanager
    async def of(self, owner: StoredCampaign, token: int, differences: Sequence[DocumentChange]) -> AsyncIterator[None]:
        """Around the commit that names `token`."""
        async with self._lock:
            self._unsettled.add(owner.id)
            try:
                for rows in _batches(owner, token, differences):
                    await self._database.commit([(_STAGE, rows)])
                    await asyncio.sleep(0)  # Whoever waits for the connection goes next.
                yield
            finally:
                await logging_failure("Finishing a large change", self._settle(owner.id))

    async def settle(self, campaign_id: int) -> None:
        """Call it before touching a campaign's documents. It nearly always has nothing to do."""
        if campaign_id in self._unsettled:
            async with self._lock:
                await self._settle(campaign_id)

    async def _settle(self, campaign_id: int) -> None:
        """Moves what was committed into place, and drops what wasn't."""
        its = staged.c.campaign_id == campaign_id
        async with self._database.reading() as connection:
            batches = await connection.execute(select(staged.c.token, staged.c.batch).where(its).distinct())
        # The lock waits for a commit that PostgreSQL is still making, though its connection was lost.
        committed = select(campaign.c.staged).where(campaign.c.id == campaign_id).with_for_update()
        for token, batch in batches:
            these = its & (staged.c.token == token) & (staged.c.batch == batch)
            replaced = exists().where(these, staged.c.kind == document.c.kind, staged.c.key == document.c.key)
            bodies = select(*(staged.c[column.name] for column in document.c)).where(these, staged.c.body.is_not(None))
            async with self._database.writing() as connection:
                if token == await connection.scalar(committed):
                    await connection.execute(delete(document).where(document.c.campaign_id == campaign_id, replaced))
                    await connection.execute(insert(document).from_select(list(document.c), bodies))
                await connection.execute(delete(staged).where(these))
            await asyncio.sleep(0)
        self._unsettled.discard(campaign_id)


def _batches(owner: StoredCampaign, token: int, differences: Sequence[DocumentChange]) -> Iterator[list[Row]]:
    whose = {"guild_id": owner.guild_id, "campaign_id": owner.id, "token": token}
    rows: list[Row] = []
    batch = weight = 0
    for difference in differences:
        if rows and weight + _weight(difference) > BATCH_BYTES:
            yield rows
            rows, batch, weight = [], batch + 1, 0
        kind, key, _, body = difference
        rows.append({**whose, "batch": batch, "kind": kind, "key": key, "body": body})
        weight += _weight(difference)
    yield rows
