"""Reads the journal, and drops the snapshots that undo can no longer reach."""

from sqlalchemy import ColumnElement, case, delete, func, insert, literal, select

from bot.config import Shards
from bot.storage.batches import Query
from bot.storage.database import Database
from bot.storage.records import Entry
from bot.storage.tables import HAS_SNAPSHOTS, campaign, journal

UNDO_REACH = 100
PAGE = 500

ENTRIES = select(*(journal.c[name] for name in Entry.__struct_fields__))
_SHORT_COLUMNS = [journal.c[name] for name in Entry.__struct_fields__ if name not in ("events", "images")]
_WITHOUT_SNAPSHOTS = select(*_SHORT_COLUMNS, journal.c.events)
_IS_CHANGE = ~journal.c.undone & journal.c.turn.not_in(("aside", "undo"))


def _within(campaign_id: int, place: int | None) -> ColumnElement[bool]:
    whole = journal.c.campaign_id == campaign_id
    return whole if place is None else whole & (journal.c.place == place)


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def recent(self, campaign_id: int, place: int, count: int, *, before: int | None = None) -> list[Entry]:
        """Newest first, and without their snapshots."""
        which = _within(campaign_id, place)
        which = which if before is None else which & (journal.c.step < before)
        return await self._entries(which, count, newest=True, columns=_WITHOUT_SNAPSHOTS)

    async def latest_change(self, campaign_id: int, place: int) -> Entry | None:
        """What undo would take back."""
        found = await self._entries(_within(campaign_id, place) & _IS_CHANGE, 1, newest=True)
        return found[0] if found else None

    async def since(self, campaign_id: int, step: int, place: int | None = None) -> list[Entry]:
        """From that step on, oldest first, and a page at most."""
        return await self._entries(_within(campaign_id, place) & (journal.c.step >= step), PAGE, newest=False)

    async def outline(self, campaign_id: int, step: int, place: int, *, events_of: str | None) -> list[Entry]:
        """As `since`, but with no snapshots, and with events only for that command."""
        events = case((journal.c.command == events_of, journal.c.events), else_=literal(b"[]", journal.c.events.type))
        which = _within(campaign_id, place) & (journal.c.step >= step)
        return await self._entries(which, PAGE, newest=False, columns=select(*_SHORT_COLUMNS, events.label("events")))

    async def tally(self, campaign_id: int) -> str:
        tallies = select(journal.c.tally).where(_within(campaign_id, None)).order_by(journal.c.step).subquery()
        async with self._database.reading() as connection:
            return await connection.scalar(select(func.aggregate_strings(tallies.c.tally, ""))) or ""

    async def has(self, interaction_id: int) -> bool:
        return bool(await self._entries(journal.c.interaction_id == interaction_id, 1, newest=False))

    async def prune(self, shards: Shards) -> None:
        crowded = (
            select(journal.c.campaign_id, journal.c.place)
            .where(HAS_SNAPSHOTS)
            .group_by(journal.c.campaign_id, journal.c.place)
            .having(func.count() > UNDO_REACH)
            .subquery()
        )
        query = select(campaign.c.guild_id, crowded).join_from(
            crowded, campaign, campaign.c.id == crowded.c.campaign_id
        )
        async with self._database.reading() as connection:
            places = await connection.execute(query)
        for guild_id, campaign_id, place in places:
            while shards.serve(guild_id) and await self._prune_some(_within(campaign_id, place)):
                pass

    async def _prune_some(self, place: ColumnElement[bool]) -> bool:
        """A short transaction, as commands wait behind it. Says whether more may be left."""
        changes = select(journal.c.step).where(place, _IS_CHANGE).order_by(journal.c.step.desc())
        async with self._database.writing() as connection:
            oldest_kept = await connection.scalar(changes.offset(UNDO_REACH - 1).limit(1)) or 0
            beyond = select(journal).where(place, HAS_SNAPSHOTS, journal.c.step < oldest_kept).order_by(journal.c.step)
            rows = [{**row, "images": None} for row in (await connection.execute(beyond.limit(PAGE // 5))).mappings()]
            if rows:
                # SQLite leaves a shrunken row in its half-empty page for good. Moving the row frees the page.
                await connection.execute(delete(journal).where(place, journal.c.step.in_([r["step"] for r in rows])))
                await connection.execute(insert(journal), rows)
        return bool(rows)

    async def _entries(
        self, which: ColumnElement[bool], most: int, *, newest: bool, columns: Query = ENTRIES
    ) -> list[Entry]:
        query = columns.where(which).order_by(journal.c.step.desc() if newest else journal.c.step).limit(most)
        async with self._database.reading() as connection:
            rows = await connection.execute(query)
        return [Entry(**row._asdict()) for row in rows]
