"""Finds what a campaign holds about one person outside its documents, to show it or delete it."""

from collections.abc import AsyncIterator, Collection

from sqlalchemy import ColumnElement, RowMapping, Text, exists, select, type_coerce

from bot.storage.cards import decode_card
from bot.storage.database import Database
from bot.storage.documents import decode_events
from bot.storage.pacing import paced
from bot.storage.records import Erasure
from bot.storage.redaction import mentions
from bot.storage.tables import HAS_SNAPSHOTS, card, journal, outbox
from rules.events.bookkeeping import SheetChanged

_STEPS_AT_ONCE = 200
_EVENTS = type_coerce(journal.c.events, Text)


class PersonalData:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def commands(self, campaign_id: int, seat: int) -> AsyncIterator[tuple[int, str, bytes]]:
        """The time, name and events of each, oldest first."""
        async for row in self._entries(campaign_id, journal.c.seat == seat):
            yield row["at"], row["command"], row["events"]

    async def sheet_changes(self, campaign_id: int, seat: int) -> AsyncIterator[tuple[SheetChanged, bool]]:
        """Each to a character that was then theirs, and whether undo still has its snapshots."""
        may_have_one = _EVENTS.like(f'%"{SheetChanged.__name__}"%"player":{seat}}}%')
        async for row in self._entries(campaign_id, may_have_one):
            for event in decode_events(row["events"]):
                if isinstance(event, SheetChanged) and event.who.player == seat:
                    yield event, row["undoable"]

    async def on_cards(self, campaign_id: int, person: Erasure) -> set[int]:
        """The steps that tell of them, among those in any card's log."""
        async with self._database.reading() as connection:
            bodies = await connection.scalars(select(card.c.body).where(card.c.campaign_id == campaign_id))
        logged = sorted({line.step async for body in paced(bodies) for line in decode_card(body).log})
        found: set[int] = set()
        for start in range(0, len(logged), _STEPS_AT_ONCE):
            found |= await self._mentioning(campaign_id, person, logged[start : start + _STEPS_AT_ONCE])
        return found

    async def has_had_a_character(self, campaign_id: int, seat: int) -> bool:
        names_one = _EVENTS.like(f'%"character":%,"player":{seat}}}%')
        async with self._database.reading() as connection:
            return bool(
                await connection.scalar(select(exists().where(journal.c.campaign_id == campaign_id, names_one)))
            )

    async def in_parked_posts(self, campaign_id: int, user_id: int) -> bool:
        parked = (outbox.c.campaign_id == campaign_id) & outbox.c.parked_at.is_not(None)
        pings = type_coerce(outbox.c.message, Text).contains(f"<@{user_id}>")
        async with self._database.reading() as connection:
            return bool(await connection.scalar(select(exists().where(parked, pings))))

    async def _entries(self, campaign_id: int, which: ColumnElement[bool]) -> AsyncIterator[RowMapping]:
        """Oldest first. No connection is held between pages."""
        columns = (journal.c.step, journal.c.at, journal.c.command, journal.c.events, HAS_SNAPSHOTS.label("undoable"))
        query = select(*columns).where(journal.c.campaign_id == campaign_id, which)
        query, step = query.order_by(journal.c.step).limit(_STEPS_AT_ONCE), 0
        while True:
            async with self._database.reading() as connection:
                page = (await connection.execute(query.where(journal.c.step > step))).mappings().all()
            async for row in paced(page):
                yield row
            if len(page) < _STEPS_AT_ONCE:
                return
            step = page[-1]["step"]

    async def _mentioning(self, campaign_id: int, person: Erasure, steps: Collection[int]) -> set[int]:
        query = select(journal.c.step, journal.c.seat, journal.c.events)
        async with self._database.reading() as connection:
            rows = await connection.execute(
                query.where(journal.c.campaign_id == campaign_id, journal.c.step.in_(steps))
            )
        return {step async for step, seat, events in paced(rows) if mentions(person, seat, events)}
