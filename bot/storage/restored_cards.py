"""Discord doesn't go back with a restore. This leaves the next start the work of making its channels agree."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import insert, select, update

from bot.storage import schema
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.opening import first_post_id
from bot.storage.tables import card, outbox, stray

Shown = dict[str, Any]  # A row of `stray`.
_POSTED = card.c.message_id.is_not(None)


async def shown_cards(database: Database) -> list[Shown]:
    """The messages that have buttons or a pin, as far as a database that may be corrupt still tells."""
    if database.file and not database.file.exists():
        return []
    cards = select(*(card.c[column.name] for column in stray.c)).where(_POSTED, ~card.c.retired | card.c.pinned)
    try:
        async with database.reading() as connection:
            if await schema.revision_of(connection) != schema.REVISIONS[-1]:
                return []
            return [dict(row) for row in (await connection.execute(cards.union(select(stray)))).mappings()]
    except StorageError:
        return []


async def outdate_cards(restored: Database, shown: Sequence[Shown]) -> None:
    """Every live card is to be drawn and pinned again, and whatever else was `shown` is a stray."""
    first_id = await first_post_id(restored)
    known = {one["message_id"] for one in await shown_cards(restored)}
    strays = {one["message_id"]: one for one in shown if one["message_id"] not in known}
    live = select(card.c.guild_id, card.c.campaign_id, card.c.channel_id, card.c.id.label("card_id"))
    async with restored.writing() as connection:
        cards = (await connection.execute(live.where(_POSTED, ~card.c.retired))).mappings()
        flags = [{**one, "id": id_, "kind": "redraw", "hopeless": False} for id_, one in enumerate(cards, first_id)]
        await connection.execute(update(card).where(~card.c.retired).values(pinned=False))
        for table, rows in ((outbox, flags), (stray, list(strays.values()))):
            if rows:
                await connection.execute(insert(table), rows)
