"""The journal's queries, and its pruning."""

import os

from msgspec import structs
from sqlalchemy import event

from bot.config import Shards
from bot.storage import campaigns, journal
from bot.storage.snapshots import encode_snapshots
from tests.bot.storage.samples import change, commit, found, person, post


async def written(store, *entries):
    """A campaign whose steps from 2 on have these fields."""
    stored = await found(store)
    for entry in entries:
        stored = await commit(store, stored, entry=entry)
    return stored


def steps(entries):
    return [entry.step for entry in entries]


async def test_an_entry_comes_back_as_it_went_in(store):
    fields = {"images": bytes(range(256)), "rolled": True, "tally": "ab", "seat": None, "events": '["é"]'.encode()}
    made = change(await found(store), entry=fields)
    await store.commit(made)
    assert await store.journal.since(made.after.id, made.after.step) == [made.entry]
    assert await store.journal.recent(made.after.id, 1, 1) == [structs.replace(made.entry, images=None)]


async def test_an_outline_has_only_one_commands_events(store):
    long = {"events": b'["long"]', "images": b"long"}
    stored = await written(store, long | {"command": "attack"}, long | {"command": "cast"}, long | {"place": 2})
    for command, events in ("cast", [b"[]", b'["long"]']), (None, [b"[]", b"[]"]):
        found = await store.journal.outline(stored.id, 2, 1, events_of=command)
        assert [(entry.events, entry.images) for entry in found] == [(some, None) for some in events]


async def test_queries_keep_to_their_campaign_and_place(store):
    await commit(store, await found(store, 2), entry={"tally": "zz"})
    stored = await written(store, {"place": 2, "tally": "ab"}, {"tally": "c"}, {"place": 2}, {"tally": "d"})
    assert steps(await store.journal.recent(stored.id, 1, 2)) == [5, 3]
    assert steps(await store.journal.recent(stored.id, 1, 2, before=5)) == [3, 1]
    assert steps(await store.journal.since(stored.id, 3)) == [3, 4, 5]
    assert steps(await store.journal.since(stored.id, 2, 2)) == [2, 4]
    assert await store.journal.tally(stored.id) == "abcd"
    assert await store.journal.tally(404) == ""


async def test_entries_come_a_page_at_a_time(store, monkeypatch):
    monkeypatch.setattr(journal, "PAGE", 2)
    stored = await written(store, {}, {}, {}, {})
    assert steps(await store.journal.since(stored.id, 2)) == [2, 3]


async def test_the_latest_change_passes_over_asides_undos_and_the_undone(store):
    stored = await written(store, {"images": b"a"}, {"images": b"b"}, {"turn": "aside"})
    assert (await store.journal.latest_change(stored.id, 1)).step == 3
    await commit(store, stored, entry={"turn": "undo"}, undoes=3)
    assert (await store.journal.latest_change(stored.id, 1)).images == b"a"
    undone = (await store.journal.since(stored.id, 3))[0]
    assert (undone.undone, undone.images) == (True, None)
    assert await store.journal.latest_change(stored.id, 2) is None


async def test_erasing_spares_other_peoples_steps_and_the_changes_own_rows(store):
    kept = encode_snapshots([("beast", "orc", None, b"1")])
    stored = await written(store, {"images": kept})
    old = post(store, stored, "Old")
    stored = await commit(store, stored, entry={"images": kept, "seat": 2}, posts=(old,))
    store.outbox.park(old.id, hopeless=False)
    await store.outbox.flush()
    reply = post(store, stored, "Erased")
    await commit(store, stored, entry={"seat": None}, erases=person(stored, parked_posts=True), posts=(reply,))
    entries = await store.journal.since(stored.id, 2)
    assert [(e.seat, e.events, e.images) for e in entries] == [
        (None, b"[]", None),
        (2, b"[1]", kept),
        (None, b"[1]", None),
    ]
    assert await store.outbox.waiting() == [(reply, None)]


async def test_pruning_keeps_the_snapshots_within_undos_reach(store, monkeypatch):
    monkeypatch.setattr(journal, "UNDO_REACH", 3)
    monkeypatch.setattr(journal, "PAGE", 11)
    kept = {"images": b"x"}
    stored = await written(store, kept | {"place": 2}, *[kept] * 7, {"turn": "aside"})
    await commit(store, stored, entry={"turn": "undo"}, undoes=9)
    await store.journal.prune(Shards(2, (1,)))
    assert sum(bool(entry.images) for entry in await store.journal.since(stored.id, 1)) == 7
    await store.journal.prune(Shards())
    entries = await store.journal.since(stored.id, 1)
    assert steps(entries) == list(range(1, 12))
    assert steps(entry for entry in entries if entry.images) == [2, 6, 7, 8]


async def test_pruning_frees_pages_for_new_entries(sqlite_store, monkeypatch):
    monkeypatch.setattr(journal, "UNDO_REACH", 3)
    await written(sqlite_store, *({"images": os.urandom(1800)} for _ in range(60)))
    await sqlite_store.journal.prune(Shards())
    async with sqlite_store.database.reading() as connection:
        assert (await connection.exec_driver_sql("PRAGMA freelist_count")).scalar() > 20


async def test_no_query_scans_or_sorts_the_journal(sqlite_store):
    store, queries = sqlite_store, []
    event.listen(store.database._reads.sync_engine, "before_cursor_execute", lambda *call: queries.append(call[2:4]))
    await store.journal.recent(1, 1, 10)
    await store.journal.latest_change(1, 1)
    await store.journal.since(1, 1)
    await store.journal.since(1, 1, 1)
    await store.journal.tally(1)
    await store.journal.has(1)
    async with store.database.reading() as connection:  # A load itself goes past SQLAlchemy's events.
        await connection.execute(campaigns._PARTS[0], {"id": 1})
    await store.journal.prune(Shards())
    queries = [query for query in queries if "journal" in query[0]]
    assert len(queries) == 8
    async with store.database.reading() as connection:
        for sql, parameters in list(queries):
            plan = [row.detail for row in await connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", parameters)]
            assert all("INDEX" in line for line in plan if " journal" in line), plan
            assert not any("TEMP" in line for line in plan), plan
            assert "journal.place = ?" not in sql or "journal_by_place" in plan[0], plan
