"""Reads campaigns, and remembers them: a server belongs to one process, so nothing changes behind its back."""

import msgspec
from sqlalchemy import func, select

from bot.storage.cache import Cache
from bot.storage.database import Database
from bot.storage.records import KINDS, Change, Channel, Kind, Ledger, Member
from bot.storage.tables import campaign, channel, document, journal, member

CACHED_BYTES = 48_000_000
CACHED_CHANNELS = 50_000


class Ledgers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._ledgers: Cache[int, Ledger | None] = Cache(CACHED_BYTES, _bytes_held)
        self._campaign_ids: Cache[tuple[int, int], int | None] = Cache(CACHED_CHANNELS)

    async def find(self, guild_id: int, channel_id: int) -> int | None:
        return await self._campaign_ids.get((guild_id, channel_id), lambda: self._find(guild_id, channel_id))

    async def load(self, campaign_id: int) -> Ledger | None:
        return await self._ledgers.get(campaign_id, lambda: self._load(campaign_id))

    def committed(self, change: Change) -> None:
        before, after = change.before, change.after
        self._ledgers.put(after.id, after)
        for channel_id in before.channels.keys() - after.channels.keys():
            self._campaign_ids.drop((after.guild_id, channel_id))
        for channel_id in after.channels.keys() - (before.channels.keys() if before.step else set()):
            self._campaign_ids.put((after.guild_id, channel_id), after.id)

    def evict(self, campaign_id: int, channels: list[tuple[int, int]]) -> None:
        """Forgets a campaign, and whose these (server, channel) pairs are."""
        self._ledgers.drop(campaign_id)
        for key in channels:
            self._campaign_ids.drop(key)

    async def _find(self, guild_id: int, channel_id: int) -> int | None:
        query = select(channel.c.campaign_id).where(channel.c.guild_id == guild_id, channel.c.id == channel_id)
        async with self._database.reading() as connection:
            found: int | None = await connection.scalar(query)
        return found

    async def _load(self, campaign_id: int) -> Ledger | None:
        step = select(func.max(journal.c.step)).where(journal.c.campaign_id == campaign_id).scalar_subquery()
        async with self._database.reading() as connection:
            heads = await connection.execute(select(campaign, step.label("step")).where(campaign.c.id == campaign_id))
            if (head := heads.first()) is None:
                return None
            bodies, members, channels = [
                await connection.execute(select(table).where(table.c.campaign_id == campaign_id))
                for table in (document, member, channel)
            ]
        documents: dict[Kind, dict[str, bytes]] = {kind: {} for kind in KINDS}
        for row in bodies:
            documents[row.kind][row.key] = row.body
        return Ledger(
            id=campaign_id,
            guild_id=head.guild_id,
            step=head.step,
            documents=documents,
            members={row.user_id: Member(row.user_id, row.seat, row.referee) for row in members},
            channels={
                row.id: Channel(row.id, row.place, row.linked, msgspec.json.decode(row.told, type=tuple[str, ...]))
                for row in channels
            },
            posts_channel=head.posts_channel,
        )


def _bytes_held(ledger: Ledger | None) -> int:
    """Roughly, counting Python's own overheads."""
    if ledger is None:
        return 200
    bodies = sum(sum(map(len, kind.values())) + 150 * len(kind) for kind in ledger.documents.values())
    return 1500 + bodies + 200 * (len(ledger.members) + len(ledger.channels))
