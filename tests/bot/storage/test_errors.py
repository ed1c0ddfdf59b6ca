"""A failing database gives a clear sentence and takes no damage; a second bot is refused."""

import asyncio
import random
import sqlite3
import sys
from contextlib import closing

import pytest
from sqlalchemy import make_url

from bot.config import Shards
from bot.storage import database, opening, writer
from bot.storage.database import Database
from bot.storage.errors import StorageError
from tests.bot.storage.samples import change, commit, found, post, rows
from tests.databases import on_server


def tear(file):
    """Overwrites all but the first pages with noise."""
    whole = file.read_bytes()
    file.write_bytes(whole[:16384] + random.Random(1).randbytes(len(whole) - 16384))


async def test_a_full_disk_fails_only_the_change_that_does_not_fit(sqlite_store):
    store = sqlite_store
    large, small = await found(store, 1), await found(store, 2)
    await store.database.pragma("max_page_count=1")  # It stays at the present size.
    changes = change(large, {"beast/1": b"1" * 100_000}), change(small)
    failure, success = await asyncio.gather(*map(store.commit, changes), return_exceptions=True)
    assert isinstance(failure, StorageError)
    assert "is full" in str(failure)
    assert success is None
    assert await store.load(large.id) == large
    await store.database.pragma("max_page_count=100000")
    await store.commit(changes[0])
    assert await store.load(large.id) == changes[0].after


async def test_a_read_only_database_keeps_its_deferred_writes_for_later(sqlite_store, monkeypatch):
    monkeypatch.setattr(writer, "IDLE_SECONDS", 600)
    store, stored = sqlite_store, await found(sqlite_store)
    sent = post(store, stored, "Hit")
    stored = await commit(store, stored, posts=(sent,))
    await store.database.pragma("query_only=ON")
    store.outbox.delete(sent.id)
    with pytest.raises(StorageError, match="read-only"):
        await commit(store, stored)
    await store.database.pragma("query_only=OFF")
    await commit(store, stored)
    assert await store.outbox.waiting() == []


async def test_a_locked_database_fails_and_recovers(database_url, open_store, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.05)
    store = await open_store(database_url)
    stored = await found(store)
    async with Database(store.database.url) as other, other.writing() as connection:
        if not other.file:
            await connection.exec_driver_sql("LOCK TABLE journal IN EXCLUSIVE MODE")
        with pytest.raises(StorageError, match="locked"):
            await commit(store, stored)
        assert await store.load(stored.id) == stored
    assert (await commit(store, stored)).step == 2


async def test_a_lost_connection_fails_and_recovers_with_its_lock(postgres_url, open_store):
    store, name = await open_store(postgres_url), make_url(postgres_url).database
    stored = await found(store)
    on_server(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    on_server(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")
    for attempt in (commit(store, stored), store.load(stored.id), store._lock.renew()):
        with pytest.raises(StorageError, match="no connection"):
            await attempt
    on_server(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert (await commit(store, stored)).step == 2
    await store._lock.renew()
    with pytest.raises(StorageError, match="already using"):
        await open_store(postgres_url)


@pytest.mark.parametrize("spoil", [tear, lambda file: file.write_text("A shopping list. " * 100)])
async def test_a_corrupt_file_is_refused_untouched(sqlite_store, sqlite_url, open_store, spoil):
    await found(sqlite_store)
    await sqlite_store.close()
    spoil(file := sqlite_store.database.file)
    before = file.read_bytes()
    with pytest.raises(StorageError, match="corrupt"):
        await open_store(sqlite_url)
    assert file.read_bytes() == before


async def test_corruption_met_later_is_named_too(sqlite_store, sqlite_url, open_store, monkeypatch):
    monkeypatch.setattr(opening, "CHECKED_BYTES", 0)
    stored = await found(sqlite_store)
    await sqlite_store.close()
    file = sqlite_store.database.file
    with closing(sqlite3.connect(file)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'document'").fetchone()
    with file.open("rb+") as stream:
        stream.seek((page - 1) * 4096)
        stream.write(b"\xff" * 4096)
    store = await open_store(sqlite_url)
    with pytest.raises(StorageError, match="corrupt"):
        await store.load(stored.id)


async def test_a_document_that_is_not_text_affects_only_its_campaign(sqlite_store, sqlite_url, open_store):
    torn, whole = await found(sqlite_store, 1), await found(sqlite_store, 2)
    async with sqlite_store.database.writing() as connection:
        await connection.exec_driver_sql(
            f"UPDATE document SET body = CAST(x'ff' AS TEXT) WHERE campaign_id = {torn.id}"
        )
    await sqlite_store.close()
    store = await open_store(sqlite_url)
    with pytest.raises(StorageError, match="notchkeeper check"):
        await store.load(torn.id)
    assert await store.load(whole.id) == whole


async def test_a_newer_schema_is_refused_untouched(store, database_url, open_store):
    await found(store)
    async with store.database.writing() as connection:
        await connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    before = await rows(store.database)
    await store.close()
    with pytest.raises(StorageError, match="newer Notchkeeper"):
        await open_store(database_url)
    async with Database(store.database.url) as untouched:
        assert await rows(untouched) == before


async def test_another_programs_database_is_refused_untouched(sqlite_url, tmp_path, open_store):
    with closing(sqlite3.connect(file := tmp_path / "test.db")) as connection:
        connection.execute("CREATE TABLE recipe (name)")
    before = file.read_bytes()
    with pytest.raises(StorageError, match="aren't Notchkeeper's"):
        await open_store(sqlite_url)
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    "url", ["", "localhost/bot", "sqlite://", "sqlite:///:memory:", "mysql://a:hunter2@127.0.0.1/b"]
)
async def test_a_wrong_url_is_explained_without_quoting_it(url, open_store):
    with pytest.raises(StorageError, match="Write sqlite:///") as raised:
        await open_store(url)
    assert "hunter2" not in str(raised.value)


async def test_a_missing_postgres_database_is_named(postgres_url, open_store):
    url = make_url(postgres_url).set(database="notchkeeper_test_absent").render_as_string(hide_password=False)
    with pytest.raises(StorageError, match="no database of that name"):
        await open_store(url)


HOLDER = """
import asyncio, sys
from bot.storage.store import Store
async def main():
    store = await Store.open(sys.argv[1])
    print("open", flush=True)
    sys.stdin.read()
asyncio.run(main())
"""


async def test_a_second_bot_is_refused_until_the_first_is_killed(database_url, open_store):
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    first = await asyncio.create_subprocess_exec(sys.executable, "-c", HOLDER, database_url, **pipes)
    try:
        assert (await first.stdout.readline()).strip() == b"open"
        with pytest.raises(StorageError, match="already using"):
            await open_store(database_url)
    finally:
        first.kill()
        await first.communicate()
    assert (await found(await open_store(database_url))).step == 1


async def test_processes_share_postgres_only_with_shards_of_their_own(postgres_url, open_store):
    stores = await asyncio.gather(*(open_store(postgres_url, shards=Shards(4, ids)) for ids in ((0, 1), (2,))))
    assert stores[0].post_id() >> 32 != stores[1].post_id() >> 32
    with pytest.raises(StorageError, match="for shard 2"):
        await open_store(postgres_url, shards=Shards(4, (3, 2)))
    with pytest.raises(StorageError, match="different shard count"):
        await open_store(postgres_url, shards=Shards(8, (7,)))
    assert (await open_store(postgres_url, shards=Shards(4, (3,)))).shards.own == (3,)
