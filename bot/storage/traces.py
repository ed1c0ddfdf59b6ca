"""Finds what a campaign holds about one person outside its documents, to show it or delete it."""

from collections.abc import AsyncIterator, Collection

from sqlalchemy import Text, exists, select, type_coerce

from bot.storage.cards import decode_card
from bot.storage.database import Database
from bot.storage.forgetting import tells_of
from bot.storage.pacing import paced
from bot.storage.records import Erasure
from bot.storage.tables import card, journal, outbox

_STEPS_AT_ONCE = 200


class Traces:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def commands(self, campaign_id: int, seat: int) -> AsyncIterator[tuple[int, str, bytes]]:
        """The time, name and events of each, oldest first. No connection is held between pages."""
        query = select(journal.c.step, journal.c.at, journal.c.command, journal.c.events).order_by(journal.c.step)
        query = query.where(journal.c.campaign_id == campaign_id, journal.c.seat == seat).limit(_STEPS_AT_ONCE)
        step = 0
        while True:
            async with self._database.reading() as connection:
                page = (await connection.execute(query.where(journal.c.step > step))).all()
            if not page:
                return
            async for row in paced(page):
                yield row.at, row.command, row.events
            step = page[-1].step

    async def on_cards(self, campaign_id: int, person: Erasure) -> set[int]:
        """The steps that tell of them, among those in any card's log."""
        async with self._database.reading() as connection:
            bodies = await connection.scalars(select(card.c.body).where(card.c.campaign_id == campaign_id))
        logged = sorted({line.step async for body in paced(bodies) for line in decode_card(body).log})
        found: set[int] = set()
        for start in range(0, len(logged), _STEPS_AT_ONCE):
            found |= await self._telling_of(campaign_id, person, logged[start : start + _STEPS_AT_ONCE])
        return found

    async def has_had_a_character(self, campaign_id: int, seat: int) -> bool:
        names_one = type_coerce(journal.c.events, Text).like(f'%"character":%,"player":{seat}}}%')
        async with self._database.reading() as connection:
            return bool(
                await connection.scalar(select(exists().where(journal.c.campaign_id == campaign_id, names_one)))
            )

    async def in_parked_posts(self, campaign_id: int, user_id: int) -> bool:
        parked = (outbox.c.campaign_id == campaign_id) & outbox.c.parked_at.is_not(None)
        mentions = type_coerce(outbox.c.message, Text).contains(f"<@{user_id}>")
        async with self._database.reading() as connection:
            return bool(await connection.scalar(select(exists().where(parked, mentions))))

    async def _telling_of(self, campaign_id: int, person: Erasure, steps: Collection[int]) -> set[int]:
        query = select(journal.c.step, journal.c.seat, journal.c.events)
        async with self._database.reading() as connection:
            rows = await connection.execute(
                query.where(journal.c.campaign_id == campaign_id, journal.c.step.in_(steps))
            )
        return {step async for step, seat, events in paced(rows) if tells_of(person, seat, events)}
