"""Writers at the same time share commits, and never each other's failures."""

import asyncio

from bot.storage import writer
from bot.storage.errors import DuplicateInteraction, WriteConflict
from tests.bot.storage.samples import change, commit, found, post, rows


def commits_of(store):
    seen, commit_all = [], store.database.commit

    async def noted(batches):
        await commit_all(batches)
        seen.append(batches)

    store.database.commit = noted
    return seen


async def test_writers_that_arrive_together_share_a_commit(store):
    campaigns = [await found(store, number) for number in range(20)]
    commits = commits_of(store)
    await asyncio.gather(*(commit(store, stored, {"campaign/": b"1"}) for stored in campaigns))
    assert len(commits) == 1
    assert [row.body for row in (await rows(store.database))["document"]] == [b"1"] * 20


async def test_one_writers_failure_fails_no_other(store):
    first, second, third, fourth = [await found(store, number) for number in range(4)]
    outcomes = await asyncio.gather(
        store.commit(change(first, {"campaign/": b"1"}, entry={"interaction_id": 5})),
        store.commit(change(second, {"campaign/": b"2"}, entry={"interaction_id": 5})),
        store.commit(change(first, {"campaign/": b"3"})),
        store.commit(change(third, {"campaign/": b"\xff"})),
        store.commit(change(fourth, {"campaign/": b"5"})),
        return_exceptions=True,
    )
    assert [outcome is None for outcome in outcomes] == [True, False, False, False, True]
    assert (type(outcomes[1]), type(outcomes[2])) == (DuplicateInteraction, WriteConflict)
    assert [row.body for row in (await rows(store.database))["document"]] == [b"1", b"0", b"0", b"5"]


async def test_no_update_is_lost_even_without_a_lock(store):
    campaign_id = (await found(store)).id

    async def add_one():
        while True:
            stored = await store.load(campaign_id)
            try:
                return await commit(store, stored, {"campaign/": b"%d" % (int(stored.documents["campaign"][""]) + 1)})
            except WriteConflict:
                continue

    await asyncio.gather(*(add_one() for _ in range(15)))
    assert (await rows(store.database))["document"][0].body == b"15"


async def test_a_commit_outlives_its_cancelled_caller(store):
    stored = await found(store)
    made = change(stored, {"campaign/": b"1"})
    caller = asyncio.create_task(store.commit(made))
    await asyncio.sleep(0)
    caller.cancel()
    await found(store, 2)
    assert caller.cancelled()
    assert await store.load(stored.id) is made.after
    assert (await rows(store.database))["document"][0].body == b"1"


async def test_a_strike_rides_along_with_the_next_commit(store, monkeypatch):
    monkeypatch.setattr(writer, "IDLE_SECONDS", 600)
    stored = await found(store)
    sent = post(store, stored, "Hit")
    stored = await commit(store, stored, posts=(sent,))
    commits = commits_of(store)
    store.outbox.delete(sent.id)
    await commit(store, stored)
    assert len(commits) == 1
    assert await store.outbox.waiting() == []


async def test_a_strike_is_written_by_itself_when_nothing_follows(store):
    stored = await found(store)
    sent = post(store, stored, "Hit")
    await commit(store, stored, posts=(sent,))
    store.outbox.delete(sent.id)
    async with asyncio.timeout(30):
        while await store.outbox.waiting():
            await asyncio.sleep(0.01)
    assert (await rows(store.database))["outbox"] == []
