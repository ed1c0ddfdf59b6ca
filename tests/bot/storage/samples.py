"""Campaigns and changes to store, with ids as large as Discord's."""

import itertools

from msgspec.structs import replace
from sqlalchemy import select

from bot.message import Message
from bot.storage.records import KINDS, Card, Change, Channel, Entry, Erasure, Member, Post, StoredCampaign
from bot.storage.tables import metadata

GUILD = 1_400_000_000_000 << 22  # On shard 0 of 2.
OTHER_GUILD = GUILD + (1 << 22)  # On shard 1 of 2.
ANN = 2**60 + 7
_interaction_ids = itertools.count(2**61)


def channel_of(stored):
    return stored.id + 1000


def blank(number=1, guild_id=GUILD):
    return StoredCampaign(2**61 + number, guild_id, 0, {kind: {} for kind in KINDS}, {}, {})


def change(before, documents=None, *, after=None, entry=None, **rest):
    """The next step. `documents` maps "kind/key" to a body, or to None to delete it."""
    bodies = {kind: dict(before.documents[kind]) for kind in KINDS}
    for name, body in (documents or {}).items():
        kind, key = name.split("/")
        if body is None:
            del bodies[kind][key]
        else:
            bodies[kind][key] = body
    step = before.step + 1
    usual = {"place": 1, "seat": 1, "at": 1_700_000_000, "command": "attack", "turn": "move", "events": b"[1]"}
    line = Entry(**{"step": step, "interaction_id": next(_interaction_ids), **usual, **(entry or {})})
    return Change(before=before, after=replace(before, step=step, documents=bodies, **after or {}), entry=line, **rest)


async def commit(store, before, documents=None, **rest):
    made = change(before, documents, **rest)
    await store.commit(made)
    return made.after


async def found(store, number=1, guild_id=GUILD):
    """A stored campaign with one document, member and channel."""
    before = blank(number, guild_id)
    ties = {"members": {ANN: Member(ANN, 1)}, "channels": {channel_of(before): Channel(channel_of(before), 1)}}
    return await commit(store, before, {"campaign/": b"0"}, after=ties)


def person(stored, **fields):
    """Erases seat 1 in the campaign's next step."""
    return Erasure(kind="person", step=stored.step + 1, seat=1, **fields)


def post(store, stored, text=None, kind="post", channel_id=None, card_id=None):
    message = Message(text) if isinstance(text, str) else text
    return Post(store.post_id(), stored.guild_id, stored.id, channel_id or channel_of(stored), kind, message, card_id)


async def with_card(store, stored, **fields):
    """Commits a new card, and returns the campaign and it."""
    card = Card(**{"id": store.post_id(), "channel_id": channel_of(stored), "stamp": stored.step, **fields})
    after = {"cards": {**stored.cards, **({} if card.retired else {card.id: card})}}
    posts = (post(store, stored, kind="card", channel_id=card.channel_id, card_id=card.id),)
    return await commit(store, stored, after=after, cards=(card,), posts=posts), card


async def rows(database):
    """Everything stored about campaigns and servers, by table."""
    tables = [table for table in metadata.sorted_tables if "guild_id" in table.c]
    async with database.reading() as connection:
        return {t.name: list(await connection.execute(select(t).order_by(*t.primary_key))) for t in tables}
