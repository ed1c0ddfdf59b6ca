"""Discord doesn't go back with a restore. This leaves the next start the work of making its channels agree."""

import logging
from typing import Any, NamedTuple

from sqlalchemy import func, insert, select, update

from bot.storage import schema
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.opening import first_post_id
from bot.storage.tables import card, journal, outbox, stray

log = logging.getLogger(__name__)

_POSTED = card.c.message_id.is_not(None)
_LIVE = _POSTED & ~card.c.retired


class Shown(NamedTuple):
    """What Discord shows, according to one database."""

    messages: dict[int, dict[str, Any]]  # Those with buttons or a pin, by id, as rows of `stray`.
    steps: dict[int, int]  # By campaign.


async def shown_by(database: Database) -> Shown | None:
    """None if it is missing, corrupt or not yet migrated."""
    if database.file and not database.file.exists():
        return None
    cards = select(*(card.c[column.name] for column in stray.c)).where(_POSTED, ~card.c.retired | card.c.pinned)
    steps = select(journal.c.campaign_id, func.max(journal.c.step)).group_by(journal.c.campaign_id)
    try:
        async with database.reading() as connection:
            if await schema.revision_of(connection) != schema.REVISIONS[-1]:
                return None
            messages = (await connection.execute(cards.union(select(stray)))).mappings()
            latest = await connection.execute(steps)
            return Shown({row["message_id"]: dict(row) for row in messages}, {row[0]: row[1] for row in latest})
    except StorageError:
        log.warning("The replaced database can't be read, so any card posted since the backup must be unpinned by hand")
        return None


async def outdate_cards(restored: Database, before: Shown | None) -> None:
    """Cards that may be wrong are to be drawn and pinned again, and those that the backup doesn't know are strays."""
    first_id, after = await first_post_id(restored), await shown_by(restored) or Shown({}, {})
    in_a_fight = {one["channel_id"] for one in after.messages.values() if one["pinned"]}

    def may_be_wrong(one: Any) -> bool:
        if before is None:  # Not all, since a redraw reopens an archived thread.
            return one.channel_id in in_a_fight
        played_since = before.steps.get(one.campaign_id) != after.steps.get(one.campaign_id)
        return played_since or one.message_id not in before.messages

    strays = [one for id_, one in before.messages.items() if id_ not in after.messages] if before else []
    live = select(card.c.guild_id, card.c.campaign_id, card.c.channel_id, card.c.id, card.c.message_id).where(_LIVE)
    async with restored.writing() as connection:
        for post_id, one in enumerate(filter(may_be_wrong, (await connection.execute(live)).all()), first_id):
            where = {"guild_id": one.guild_id, "campaign_id": one.campaign_id, "channel_id": one.channel_id}
            flag = insert(outbox).values(**where, id=post_id, card_id=one.id, kind="redraw", hopeless=False)
            its_row = update(card).where(card.c.campaign_id == one.campaign_id, card.c.id == one.id)
            await connection.execute(flag)
            await connection.execute(its_row.values(pinned=False))
        if strays:
            await connection.execute(insert(stray), strays)
