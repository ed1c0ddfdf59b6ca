"""Reads the cards that no cached campaign holds, and remembers which message shows each."""

from collections.abc import Collection

import msgspec
from sqlalchemy import ColumnElement, delete, exists, select

from bot.config import Shards
from bot.storage.database import Database
from bot.storage.records import Card
from bot.storage.statements import DROP_STRAY, SET_CARD_MESSAGE
from bot.storage.tables import card, channel, journal, outbox, stray
from bot.storage.writer import Writer

decode_card = msgspec.json.Decoder(Card).decode


class CardMessage(msgspec.Struct):
    campaign_id: int
    card_id: int
    channel_id: int
    message_id: int | None = None
    pinned: bool = False


class Stray(msgspec.Struct):
    channel_id: int
    message_id: int
    pinned: bool


class Cards:
    def __init__(self, database: Database, writer: Writer, shards: Shards) -> None:
        self._database, self._writer, self._shards = database, writer, shards

    async def retired(self, campaign_id: int, card_id: int) -> Card | None:
        return next(iter(await self._retired(campaign_id, card.c.id == card_id)), None)

    async def retired_with(self, campaign_id: int, steps: Collection[int]) -> list[Card]:
        """Those whose log tells any of these steps."""
        later = await self._retired(campaign_id, card.c.last_step >= min(steps))
        return [one for one in later if any(entry.step in steps for entry in one.log)]

    async def live_messages(self) -> list[CardMessage]:
        return await self._messages(~card.c.retired | card.c.pinned)

    async def message(self, campaign_id: int, card_id: int) -> CardMessage | None:
        await self._writer.flush()
        return next(iter(await self._messages((card.c.campaign_id == campaign_id) & (card.c.id == card_id))), None)

    def save_message(self, saved: CardMessage) -> None:
        """Deferred. If a crash loses it, the card's row in the outbox is still there too."""
        which = {"its_campaign_id": saved.campaign_id, "its_id": saved.card_id}
        row = {**which, "message_id": saved.message_id, "pinned": saved.pinned}
        self._writer.later((saved.campaign_id, saved.card_id), [(SET_CARD_MESSAGE, row)])

    async def strays(self) -> list[Stray]:
        async with self._database.reading() as connection:
            rows = await connection.execute(select(stray))
        return [Stray(row.channel_id, row.message_id, row.pinned) for row in rows if self._shards.serve(row.guild_id)]

    def forget_stray(self, message_id: int) -> None:
        self._writer.later(("stray", message_id), [(DROP_STRAY, {"its_message_id": message_id})])

    async def timers(self) -> list[tuple[int, int, int]]:
        """The campaign, the channel and the time of each that is running."""
        query = select(card.c.guild_id, card.c.campaign_id, card.c.channel_id, card.c.due_at)
        async with self._database.reading() as connection:
            rows = await connection.execute(query.where(card.c.due_at.is_not(None)))
        return [(row.campaign_id, row.channel_id, row.due_at) for row in rows if self._shards.serve(row.guild_id)]

    async def prune(self) -> None:
        """A retired card is kept only to be delivered, or to have an undone roll struck through."""
        awaits_delivery = exists().where(outbox.c.campaign_id == card.c.campaign_id, outbox.c.card_id == card.c.id)
        its_channel = (channel.c.campaign_id == card.c.campaign_id) & (channel.c.id == card.c.channel_id)
        its_place = (journal.c.campaign_id == card.c.campaign_id) & (journal.c.place == channel.c.place)
        within_undo = exists().where(
            its_channel,
            its_place,
            journal.c.step <= card.c.last_step,
            journal.c.images.is_not(None),
        )
        async with self._database.writing() as connection:
            await connection.execute(delete(card).where(card.c.retired, ~awaits_delivery, ~within_undo))

    async def _retired(self, campaign_id: int, which: ColumnElement[bool]) -> list[Card]:
        query = select(card.c.body).where(card.c.campaign_id == campaign_id, card.c.retired, which)
        async with self._database.reading() as connection:
            return [decode_card(body) for body in await connection.scalars(query)]

    async def _messages(self, which: ColumnElement[bool]) -> list[CardMessage]:
        columns = (card.c.campaign_id, card.c.id, card.c.channel_id, card.c.message_id, card.c.pinned)
        async with self._database.reading() as connection:
            rows = await connection.execute(select(card.c.guild_id, *columns).where(which))
        return [CardMessage(*row[1:]) for row in rows if self._shards.serve(row.guild_id)]
