"""A deletion takes effect at once, works in short transactions, and is finished after a restart."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event

from bot.storage import erasures, maintenance
from bot.storage.snapshots import encode_snapshots
from tests.bot.storage.samples import ANN, GUILD, blank, channel_of, commit, found, person, rows

SNAPSHOTS = encode_snapshots([("beast", "orc", None, b"1")])


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(erasures, "BATCH_ROWS", 3)
    monkeypatch.setattr(erasures, "BATCHES_AT_ONCE", 2)


async def long_played(store):
    stored = await found(store)
    for number in range(30):
        entry = {"events": b'"Zebedee"' if number % 2 else b"[2]", "seat": 2 - number % 2, "images": SNAPSHOTS}
        stored = await commit(store, stored, {f"beast/{number}": b"1"}, entry=entry)
    return stored


def stop_before_the_background(store, monkeypatch):
    monkeypatch.setattr(store.erasures, "resume", lambda: None)


async def reopened(store, url, open_store):
    await store.close()
    store = await open_store(url)
    async with asyncio.timeout(30):
        while await store.erasures.pending():
            await asyncio.sleep(0.01)
    return store


async def test_a_campaign_is_gone_before_its_rows_are_and_a_restart_takes_the_rest(
    store, database_url, open_store, monkeypatch
):
    stored = await long_played(store)
    stop_before_the_background(store, monkeypatch)
    await store.delete(stored.id)
    assert len((await rows(store.database))["journal"]) == 31
    assert not (await store.load(stored.id) or await store.find(GUILD, channel_of(stored)))
    assert await store.campaigns_of(GUILD, ANN) == []
    assert (await maintenance.check(database_url, lambda *_: None)).campaigns == 0
    successor = await commit(store, blank(2), after={"channels": stored.channels})
    store = await reopened(store, database_url, open_store)
    assert {row[1] for name, table in (await rows(store.database)).items() for row in table if name != "campaign"} == {
        successor.id
    }
    assert await store.find(GUILD, channel_of(stored)) == successor.id


async def test_a_person_is_erased_newest_first_and_a_restart_takes_the_rest(
    store, database_url, open_store, monkeypatch, tmp_path
):
    stored = await long_played(store)
    stop_before_the_background(store, monkeypatch)
    await commit(store, stored, entry={"seat": None}, erases=person(stored, names=("Zebedee",)))
    left = [entry.step for entry in await store.journal.since(stored.id, 2) if entry.seat == 1]
    assert left == list(range(3, 27, 2))
    store = await reopened(store, database_url, open_store)
    await store.erasures.finish()
    entries = (await store.journal.since(stored.id, 2))[:-1]
    assert {(e.seat, e.events, e.images) for e in entries} == {(None, b"[]", None), (2, b"[2]", SNAPSHOTS)}
    assert not any(b"Zebedee" in file.read_bytes() for file in tmp_path.glob("test.db*"))


async def test_an_imports_snapshots_go_and_later_ones_stay(store, monkeypatch):
    stored = await long_played(store)
    with monkeypatch.context() as patch:
        stop_before_the_background(store, patch)
        stored = await commit(store, stored, drops_snapshots=True)
    stored = await commit(store, stored, entry={"images": SNAPSHOTS})
    await store.erasures.finish()
    assert [entry.step for entry in await store.journal.since(stored.id, 1) if entry.images] == [stored.step]


@pytest.mark.parametrize(("most_bytes", "most_rows"), [(1000, 3), (1, 1)])
async def test_no_transaction_takes_more_than_a_batch(sqlite_store, monkeypatch, most_bytes, most_rows):
    stored, counts = await long_played(sqlite_store), []
    monkeypatch.setattr(erasures, "BATCH_BYTES", most_bytes)
    engine = sqlite_store.database._writes.sync_engine
    event.listen(engine, "after_cursor_execute", lambda _, cursor, *__: counts.append(cursor.rowcount))
    await sqlite_store.delete(stored.id)
    await sqlite_store.erasures.finish()
    assert max(counts) == most_rows and sum(counts) > 60


async def test_a_long_read_delays_only_the_emptying_of_the_log(sqlite_store, tmp_path):
    stored, waits = await long_played(sqlite_store), []
    engine = sqlite_store.database._writes.sync_engine
    event.listen(engine, "before_cursor_execute", lambda *call: waits.append("checkpoint" in call[2]))
    with closing(sqlite3.connect(tmp_path / "test.db")) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM journal")
        await sqlite_store.delete(stored.id)
        await sqlite_store.erasures.finish()
        assert not any(waits) and (tmp_path / "test.db-wal").stat().st_size
    await sqlite_store.erasures.finish()
    assert not any(b"Zebedee" in file.read_bytes() for file in tmp_path.glob("test.db*"))


async def test_snapshots_are_found_without_reading_the_whole_journal(sqlite_store):
    stored, queries = await found(sqlite_store), []
    engine = sqlite_store.database._reads.sync_engine
    event.listen(engine, "before_cursor_execute", lambda *call: queries.append(call[2:4]))
    await commit(sqlite_store, stored, drops_snapshots=True)
    ((sql, parameters),) = [query for query in queries if "FROM journal" in query[0]]
    async with sqlite_store.database.reading() as connection:
        (step,) = await connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", parameters)
    assert "journal_with_images" in step.detail
