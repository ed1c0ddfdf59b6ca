"""Turns a change into rows for a fixed set of statements, so that many changes cost one round trip for each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import msgspec
from sqlalchemy import ColumnElement, Table, bindparam, delete, insert, update

from bot.storage.batches import Batch, Row, Statement
from bot.storage.records import Change, DocumentChange, Erasure, StoredCampaign
from bot.storage.tables import campaign, card, channel, document, erasure, journal, member, outbox, stray

Write = tuple[Statement, Row]


def _matching(table: Table, *columns: str) -> list[ColumnElement[bool]]:
    # Under its own name, a parameter of an UPDATE would be taken for a value to set.
    return [table.c[name] == bindparam(f"its_{name}") for name in columns]


_ADD_CAMPAIGN = insert(campaign)
_SET_CAMPAIGN = update(campaign).where(*_matching(campaign, "id"))
_SET_STAGED = update(campaign).where(*_matching(campaign, "id"))
_ADD_DOCUMENT = insert(document)
_SET_DOCUMENT = update(document).where(*_matching(document, "campaign_id", "kind", "key"))
_DROP_DOCUMENT = delete(document).where(*_matching(document, "campaign_id", "kind", "key"))
_ADD_MEMBER = insert(member)
_DROP_MEMBER = delete(member).where(*_matching(member, "campaign_id", "user_id"))
_ADD_CHANNEL = insert(channel)
_DROP_CHANNEL = delete(channel).where(*_matching(channel, "campaign_id", "id"))
_ADD_ENTRY = insert(journal)
_UNDO_ENTRY = update(journal).where(*_matching(journal, "campaign_id", "step")).values(undone=True, images=None)
_ADD_ERASURE = insert(erasure)
_ADD_POST = insert(outbox)
_DROP_PARKED = delete(outbox).where(*_matching(outbox, "campaign_id"), outbox.c.parked_at.is_not(None))
DELETE_POST = delete(outbox).where(*_matching(outbox, "id"))
PARK_POST = update(outbox).where(*_matching(outbox, "id"))
_ADD_CARD = insert(card)
_SET_CARD = update(card).where(*_matching(card, "campaign_id", "id"))
SET_CARD_MESSAGE = update(card).where(*_matching(card, "campaign_id", "id"))
DROP_STRAY = delete(stray).where(*_matching(stray, "message_id"))

# A campaign comes before what refers to it, and what is dropped before what replaces it.
_ORDER: tuple[Statement, ...] = (
    *(_ADD_CAMPAIGN, _SET_CAMPAIGN, _SET_STAGED),
    *(_UNDO_ENTRY, _ADD_ENTRY, _ADD_ERASURE),
    *(_DROP_DOCUMENT, _SET_DOCUMENT, _ADD_DOCUMENT),
    *(_DROP_MEMBER, _ADD_MEMBER, _DROP_CHANNEL, _ADD_CHANNEL),
    *(PARK_POST, _DROP_PARKED, DELETE_POST, _ADD_POST),
    *(_ADD_CARD, _SET_CARD, SET_CARD_MESSAGE, DROP_STRAY),
)


def batched(writes: Iterable[Write]) -> list[Batch]:
    rows = defaultdict(list)
    for statement, row in writes:
        rows[statement].append(row)
    return [(statement, rows[statement]) for statement in _ORDER if statement in rows]


def writes_of(change: Change, documents: Iterable[Write]) -> list[Write]:
    """`documents` are from `document_writes` or `staged_writes`."""
    before, after = _stored_before(change), change.after
    writes: list[Write] = []
    if before.step == 0:
        writes.append((_ADD_CAMPAIGN, {"id": after.id, "guild_id": after.guild_id, "posts_channel": None}))
    if (before.posts_channel, before.freed) != (after.posts_channel, after.freed):
        freed = {f"freed_{what}": number for what, number in msgspec.structs.asdict(after.freed).items()}
        writes.append((_SET_CAMPAIGN, {"its_id": after.id, "posts_channel": after.posts_channel, **freed}))
    return [
        *writes,
        *documents,
        *_ties(before, after),
        *_history(change),
        *_cards(change),
        *_posts(change),
    ]


def _stored_before(change: Change) -> StoredCampaign:
    """Whatever a campaign holds before its first step, none of it is stored."""
    if change.before.step:
        return change.before
    after = change.after
    return StoredCampaign(
        id=after.id,
        guild_id=after.guild_id,
        step=0,
        documents={kind: {} for kind in after.documents},
        members={},
        channels={},
    )


def erasure_row(guild_id: int, campaign_id: int, what: Erasure) -> Row:
    steps = {"step": what.step, "next_step": what.step}
    return {"guild_id": guild_id, "campaign_id": campaign_id, **steps, "body": msgspec.json.encode(what)}


def _owners(stored: StoredCampaign) -> Row:
    return {"guild_id": stored.guild_id, "campaign_id": stored.id}


def document_differences(change: Change) -> list[DocumentChange]:
    return list(_stored_before(change).differences(change.after))


def staged_writes(after: StoredCampaign, token: int) -> Iterator[Write]:
    yield _SET_STAGED, {"its_id": after.id, "staged": token}


def document_writes(after: StoredCampaign, differences: Iterable[DocumentChange]) -> Iterator[Write]:
    for kind, key, old, new in differences:
        which = {"its_campaign_id": after.id, "its_kind": kind, "its_key": key}
        if old is None:
            yield _ADD_DOCUMENT, {**_owners(after), "kind": kind, "key": key, "body": new}
        elif new is None:
            yield _DROP_DOCUMENT, which
        else:
            yield _SET_DOCUMENT, {**which, "body": new}


def _ties(before: StoredCampaign, after: StoredCampaign) -> Iterator[Write]:
    if before.members != after.members:
        for user_id, _ in before.members.items() - after.members.items():
            yield _DROP_MEMBER, {"its_campaign_id": after.id, "its_user_id": user_id}
        for _, who in after.members.items() - before.members.items():
            yield _ADD_MEMBER, _owners(after) | msgspec.structs.asdict(who)
    if before.channels != after.channels:
        for channel_id, _ in before.channels.items() - after.channels.items():
            yield _DROP_CHANNEL, {"its_campaign_id": after.id, "its_id": channel_id}
        for _, where in after.channels.items() - before.channels.items():
            told = msgspec.json.encode(where.told)
            yield _ADD_CHANNEL, _owners(after) | msgspec.structs.asdict(where) | {"told": told}


def _history(change: Change) -> Iterator[Write]:
    if change.entry is None:
        return
    after = change.after
    if change.undoes is not None:
        yield _UNDO_ENTRY, {"its_campaign_id": after.id, "its_step": change.undoes}
    if what := Erasure(kind="snapshots", step=after.step) if change.drops_snapshots else change.erases:
        yield _ADD_ERASURE, erasure_row(after.guild_id, after.id, what)
    command = change.entry.command.replace("\0", "")  # PostgreSQL's text can't hold it.
    yield _ADD_ENTRY, _owners(after) | msgspec.structs.asdict(change.entry) | {"command": command}


def _cards(change: Change) -> Iterator[Write]:
    new = {post.card_id for post in change.posts if post.kind == "card"}
    for one in change.cards:
        row = {
            "retired": one.retired,
            "last_step": one.log[-1].step if one.log else 0,
            "due_at": one.timer.due if one.timer else None,
            "body": msgspec.json.encode(one),
        }
        if one.id in new:
            yield (
                _ADD_CARD,
                {**_owners(change.after), "id": one.id, "channel_id": one.channel_id, "pinned": False, **row},
            )
        else:
            yield _SET_CARD, {"its_campaign_id": change.after.id, "its_id": one.id, **row}


def _posts(change: Change) -> Iterator[Write]:
    if change.erases and change.erases.parked_posts:
        yield _DROP_PARKED, {"its_campaign_id": change.after.id}
    for post in change.posts:
        message = None if post.message is None else msgspec.json.encode(post.message)
        yield _ADD_POST, msgspec.structs.asdict(post) | {"message": message, "hopeless": False}
