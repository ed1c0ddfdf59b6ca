"""Reads campaigns, and remembers them: a server belongs to one process, so nothing changes behind its back."""

import msgspec
from sqlalchemy import BigInteger, bindparam, func, select

from bot.storage.batches import Query, fetch
from bot.storage.cache import Cache
from bot.storage.cards import decode_card
from bot.storage.database import Database
from bot.storage.documents import up_to_date
from bot.storage.pacing import paced
from bot.storage.records import KINDS, Change, Channel, Freed, Kind, Member, StoredCampaign
from bot.storage.tables import IS_DELETED, campaign, card, channel, document, journal, member

CACHED_BYTES = 24_000_000  # About 1,400 campaigns in a usual fight.
CACHED_CHANNELS = 50_000

_OWNER = select(channel.c.campaign_id).where(
    channel.c.guild_id == bindparam("guild"), channel.c.id == bindparam("channel")
)
_ID = bindparam("id", type_=BigInteger)
_STEP = select(func.max(journal.c.step)).where(journal.c.campaign_id == _ID).scalar_subquery()
_FREED = [campaign.c[f"freed_{what}"] for what in Freed.__struct_fields__]
_PARTS: tuple[Query, ...] = (
    select(campaign.c.guild_id, campaign.c.posts_channel, _STEP, *_FREED).where(campaign.c.id == _ID, ~IS_DELETED),
    select(document.c.kind, document.c.key, document.c.body).where(document.c.campaign_id == _ID),
    select(member.c.user_id, member.c.seat, member.c.referee).where(member.c.campaign_id == _ID),
    select(channel.c.id, channel.c.place, channel.c.linked, channel.c.told).where(channel.c.campaign_id == _ID),
    select(card.c.body).where(card.c.campaign_id == _ID, ~card.c.retired),
)


class CampaignCache:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._campaigns: Cache[int, StoredCampaign | None] = Cache(CACHED_BYTES, _bytes_held)
        self._campaign_ids: Cache[tuple[int, int], int | None] = Cache(CACHED_CHANNELS)

    async def find(self, guild_id: int, channel_id: int) -> int | None:
        return await self._campaign_ids.get((guild_id, channel_id), lambda: self._find(guild_id, channel_id))

    async def load(self, campaign_id: int) -> StoredCampaign | None:
        return await self._campaigns.get(campaign_id, lambda: self._load(campaign_id))

    def committed(self, change: Change) -> None:
        before, after = change.before, change.after
        self._campaigns.put(after.id, after)
        for channel_id in before.channels.keys() - after.channels.keys():
            self._campaign_ids.drop((after.guild_id, channel_id))
        for channel_id in after.channels.keys() - (before.channels.keys() if before.step else set()):
            self._campaign_ids.put((after.guild_id, channel_id), after.id)

    def evict(self, campaign_id: int, channels: list[tuple[int, int]]) -> None:
        """Forgets a campaign, and whose these (server, channel) pairs are."""
        self._campaigns.drop(campaign_id)
        for key in channels:
            self._campaign_ids.drop(key)

    async def _find(self, guild_id: int, channel_id: int) -> int | None:
        async with self._database.reading() as connection:
            found = await fetch(connection, _OWNER, {"guild": guild_id, "channel": channel_id})
        return int(found[0][0]) if found else None

    async def _load(self, campaign_id: int) -> StoredCampaign | None:
        async with self._database.reading() as connection:
            parts = [await fetch(connection, part, {"id": campaign_id}) for part in _PARTS]
        heads, bodies, members, channels, cards = parts
        if not heads:
            return None
        guild_id, posts_channel, step, *freed = heads[0]
        documents: dict[Kind, dict[str, bytes]] = {kind: {} for kind in KINDS}
        async for kind, key, body in paced(bodies):
            documents[kind][key] = up_to_date(kind, body)
        return StoredCampaign(
            id=campaign_id,
            guild_id=guild_id,
            step=step,
            documents=documents,
            members={user_id: Member(user_id, seat, referee) for user_id, seat, referee in members},
            channels={
                id_: Channel(id_, place, linked, msgspec.json.decode(told, type=tuple[str, ...]))
                for id_, place, linked, told in channels
            },
            posts_channel=posts_channel,
            cards={one.id: one for one in (decode_card(body) for (body,) in cards)},
            freed=Freed(*freed),
        )


def _bytes_held(stored: StoredCampaign | None) -> int:
    """Roughly, counting Python's own overheads."""
    if stored is None:
        return 200
    bodies = sum(sum(map(len, kind.values())) + 150 * len(kind) for kind in stored.documents.values())
    logs = sum(400 + sum(150 + 4 * len(entry.text) for entry in one.log) for one in stored.cards.values())
    return 1500 + bodies + logs + 200 * (len(stored.members) + len(stored.channels))
