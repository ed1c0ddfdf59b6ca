"""Posts arrive once and in order, through failures and restarts."""

import asyncio
import random
import time

from bot.config import Shards
from bot.delivery.transport import Barred, Hiccup, Rejected
from bot.storage.outbox import PARKED_SECONDS
from tests.bot.delivery.harness import HERE, THERE, Channels, Office, until
from tests.bot.storage.samples import OTHER_GUILD


async def test_posts_arrive_in_order_and_leave_nothing_behind(office):
    await office.send("one", "two", "three")
    assert office.channels.texts() == ["one", "two", "three"]
    assert await office.stored() == []
    assert office.courier._lanes == {}


async def test_all_arrive_once_while_many_requests_fail(office):
    await office.restart(attempts=100)
    luck, texts = random.Random(1), [str(number) for number in range(100)]
    for channel in range(1, 6):
        for faults in (office.channels.faults, office.channels.lost_answers):
            faults["send", channel] = luck.choices([Hiccup, None], [1, 4], k=200)
        await office.queue(*texts, channel=channel)
    await office.courier.drain()
    assert len(office.channels.calls) > 650
    assert [office.channels.texts(channel) for channel in range(1, 6)] == [texts] * 5


async def test_a_reply_holds_up_what_follows_and_is_struck_off_once_delivered(office):
    (reply,) = await office.queue("Hit", kind="reply")
    await office.send("Falls")
    assert office.channels.texts() == []
    office.courier.answered(reply.id, True)
    await office.courier.drain()
    assert office.channels.texts() == ["Falls"]
    assert await office.stored() == []


async def test_replies_that_were_cut_off_are_posted_in_order(office):
    first, second, third = await office.queue("one", "two", "three", kind="reply")
    for reply, delivered in ((third, False), (second, True), (first, False), (first, True)):
        office.courier.answered(reply.id, delivered)
    await office.courier.drain()
    assert office.channels.texts() == ["one", "three"]


async def test_a_reply_that_is_never_answered_is_released(office):
    await office.restart(hold_seconds=0)
    await office.queue("Hit", kind="reply")
    await until(office.channels.texts)
    assert office.channels.texts() == ["Hit"]


async def test_a_restart_posts_what_was_left_without_repeating_what_went(office):
    office.channels.lost_answers["send", HERE] = [asyncio.Event()]
    await office.queue("Sent unheard")
    await office.queue("Held", kind="reply")
    await office.queue("Never taken", take=False)
    await until(office.channels.texts)
    await office.restart()
    await office.courier.drain()
    assert office.channels.texts() == ["Sent unheard", "Held", "Never taken"]


async def test_a_hanging_channel_delays_no_other(office):
    office.channels.faults["send", HERE] = [asyncio.Event()]
    await office.queue("Stuck")
    await office.queue("Free", channel=THERE)
    await until(lambda: office.channels.texts(THERE))
    assert office.channels.texts() == []


async def test_a_failing_channel_is_left_alone_until_it_has_traffic(office):
    office.channels.faults["send", HERE] = [Hiccup] * 4
    await office.send("one", "two")
    assert office.channels.calls == ["send"] * 4
    assert [(bool(row.parked_at), row.hopeless) for row in await office.stored()] == [(True, False)] * 2
    await office.send("three")
    assert office.channels.texts() == ["one", "two", "three"]
    assert await office.stored() == []


async def test_a_post_that_always_fails_does_not_block_its_channel_for_ever(office):
    office.channels.faults["send", HERE] = [Hiccup] * 12
    for text in ("Poison", "two", "three"):
        await office.send(text)
    assert office.channels.texts() == ["two", "three"]


async def test_a_barred_channel_costs_one_request_for_each_command(office):
    office.channels.faults["send", HERE] = [Barred] * 2
    await office.send("one", "two")
    await office.send("three")
    assert office.channels.calls == ["send"] * 2
    await office.restart()
    await office.courier.drain()
    assert office.channels.texts() == ["one", "two", "three"]


async def test_posts_parked_for_a_week_are_dropped(office, monkeypatch):
    office.channels.faults["send", HERE] = [Barred]
    await office.send("Stale")
    later = time.time() + PARKED_SECONDS + 60
    monkeypatch.setattr(time, "time", lambda: later)
    await office.send("Fresh")
    assert office.channels.texts() == ["Fresh"]


async def test_what_retrying_cannot_mend_is_parked_for_good_and_then_pruned(office):
    office.channels.faults["send", HERE] = [Rejected, ZeroDivisionError]
    await office.send("Blocked by AutoMod", "Trips a bug", "Fine")
    await office.restart()
    await office.send("Later")
    assert office.channels.texts() == ["Fine", "Later"]
    await office.store.outbox.prune(time.time())
    assert [row.hopeless for row in await office.stored()] == [True, True]
    await office.store.outbox.prune(time.time() + PARKED_SECONDS + 60)
    assert await office.stored() == []


async def test_an_unreadable_row_holds_up_no_other(office):
    first, _ = await office.queue("one", "two", take=False)
    async with office.store.database.writing() as connection:
        await connection.exec_driver_sql(f"UPDATE outbox SET message = 'torn' WHERE id = {first.id}")
    await office.restart()
    await office.courier.drain()
    assert office.channels.texts() == ["two"]


async def test_a_deleted_campaign_posts_nothing_more_and_its_tracker_is_unpinned(office):
    await office.fight("Round 1")
    (reply,) = await office.queue("Hit", kind="reply")
    await office.queue("Falls")
    await office.store.delete(office.ledger.id)
    office.courier.forget(office.ledger.id)
    office.courier.answered(reply.id, False)
    await office.courier.drain()
    assert (office.channels.texts(), office.channels.pins()) == (["Round 1"], [])


async def test_an_erasure_drops_parked_posts_but_not_those_on_their_way(office):
    office.channels.faults["send", HERE] = [Barred]
    await office.send("Zebedee hits")
    posts = await office.queue("Brona hits", take=False)
    posts += await office.queue("Erased", erases=(1,), take=False)
    assert len(await office.stored()) == 2
    office.courier.forget_parked(office.ledger.id)
    office.courier.take(posts)
    await office.courier.drain()
    assert office.channels.texts() == ["Brona hits", "Erased"]


async def test_each_process_takes_up_only_its_own_shards_posts(postgres_url):
    first = Office(postgres_url, Channels(), shards=Shards(2, (0,)))
    second = Office(postgres_url, Channels(), shards=Shards(2, (1,)), guild_id=OTHER_GUILD)
    await asyncio.gather(first.start(), second.start())
    await first.queue("First's", take=False)
    await second.queue("Second's", take=False)
    for office in (first, second):
        await office.restart()
        await office.courier.drain()
        await office.stop()
    assert (first.channels.texts(), second.channels.texts()) == (["First's"], ["Second's"])
