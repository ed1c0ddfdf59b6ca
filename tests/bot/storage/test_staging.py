"""A change to many documents goes in short transactions, and is whole or absent wherever it is cut short."""

import asyncio
import time
from contextlib import suppress
from functools import partial

import pytest

from bot.storage import campaigns, maintenance, staging
from bot.storage.database import Database
from bot.storage.errors import StorageError, WriteConflict
from bot.storage.statements import batched
from tests.bot.storage.samples import blank, change, commit, found, rows

OLD = {f"beast/{number}": b"1" for number in range(6)}
NEW = {"beast/0": None, **{f"beast/{number}": b"2" for number in range(1, 6)}, "encounter/0": b"3"}


@pytest.fixture(autouse=True)
def two_documents_to_a_batch(monkeypatch):
    monkeypatch.setattr(staging, "BATCH_BYTES", 2100)


def fail_after(store, monkeypatch, transactions):
    left = iter(range(transactions))

    def failing(begin, *arguments):
        if next(left, None) is None:
            raise StorageError("The disk is full.")
        return begin(*arguments)

    for name in ("writing", "commit") if store.database.file else ("writing",):  # Elsewhere one calls the other.
        monkeypatch.setattr(store.database, name, partial(failing, getattr(store.database, name)))


async def test_a_large_change_can_found_a_campaign(store, database_url, open_store):
    stored = await commit(store, blank(), OLD)
    assert (await rows(store.database))["staged"] == []
    await store.close()
    assert await (await open_store(database_url)).load(stored.id) == stored


@pytest.mark.parametrize("transactions", [2, 4, 5, 7, 9])  # Four stage it, one commits it, and four settle it.
async def test_it_is_whole_or_absent_after_a_restart(store, database_url, open_store, monkeypatch, transactions):
    made = change(await commit(store, await found(store), OLD), NEW)
    fail_after(store, monkeypatch, transactions)
    if transactions < 5:
        with pytest.raises(StorageError):
            await store.commit(made)
    else:
        await store.commit(made)
    assert bool((await rows(store.database))["staged"]) == (transactions < 9)
    await store.close()
    store = await open_store(database_url)
    assert (await rows(store.database))["staged"] == []
    assert await store.load(made.after.id) == (made.before if transactions < 5 else made.after)


@pytest.mark.parametrize("then", ["read", "write", "delete"])
async def test_what_a_failure_left_staged_is_settled_before_the_next_use(database_url, open_store, monkeypatch, then):
    monkeypatch.setattr(campaigns, "CACHED_BYTES", 1)
    store = await open_store(database_url)
    stored = await commit(store, await found(store), OLD)
    with monkeypatch.context() as patch:
        fail_after(store, patch, 6)
        stored = await commit(store, stored, NEW)
    if then == "write":
        stored = await commit(store, stored, {f"beast/{number}": b"4" for number in (1, 5)})
    elif then == "delete":
        stored, _ = None, await store.delete(stored.id)
    await found(store, 2)  # Which pushes it out of the cache.
    assert await store.load(blank().id) == stored
    assert (await rows(store.database))["staged"] == []


async def test_a_large_change_from_an_old_campaign_leaves_nothing(store):
    old = await found(store)
    await commit(store, old, OLD)
    before = await rows(store.database)
    with pytest.raises(WriteConflict):
        await commit(store, old, dict.fromkeys(OLD, b"5"))
    assert await rows(store.database) == before


async def test_what_a_campaign_that_was_never_founded_left_staged_goes_at_the_next_clean_up(store, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(StorageError):
        fail_after(store, patch, 2)
        await commit(store, blank(), OLD)
    assert (await rows(store.database))["staged"]
    await store.clean_up(time.time())
    assert (await rows(store.database))["staged"] == []


async def test_a_commit_that_lands_after_its_connection_was_lost_is_whole(postgres_url, open_store, monkeypatch):
    store = await open_store(postgres_url)
    made = change(await commit(store, await found(store), OLD), NEW)
    sent, landing = asyncio.Event(), []

    async def land_late(writes):
        async with Database(store.database.url) as server, server.writing() as connection:
            for statement, its_rows in batched(writes):
                await connection.execute(statement, its_rows)
            sent.set()
            await asyncio.sleep(0.5)

    async def lose_the_answer(writes, then):
        landing.append(asyncio.create_task(land_late(writes)))
        await sent.wait()
        then(False)
        raise StorageError("The connection was lost.")

    monkeypatch.setattr(store._writer, "write", lose_the_answer)
    with pytest.raises(StorageError):
        await store.commit(made)
    await landing[0]
    assert await store.load(made.after.id) == made.after


@pytest.mark.parametrize("transactions", [3, 6])
async def test_a_backup_taken_half_way_has_it_whole_or_absent(
    store, database_url, open_store, backups, monkeypatch, transactions
):
    made = change(await commit(store, await found(store), OLD), NEW)
    fail_after(store, monkeypatch, transactions)
    with suppress(StorageError):
        await store.commit(made)
    file = await maintenance.backup(database_url, backups, None)
    await store.close()
    await maintenance.restore(database_url, backups, file, lambda *_: None)
    store = await open_store(database_url)
    assert await store.load(made.after.id) == (made.before if transactions < 5 else made.after)
