"""Posts arrive once and in order, through failures and restarts."""

import asyncio
import random
import time

from bot.config import Shards
from bot.delivery.transport import ChannelBlocked, PermanentError, TransientError
from bot.storage.outbox import PARKED_SECONDS
from tests.bot.delivery.harness import HERE, THERE, Channels, Harness, until
from tests.bot.storage.samples import OTHER_GUILD, person


async def test_posts_arrive_in_order_and_leave_nothing_behind(harness):
    await harness.send("one", "two", "three")
    assert harness.channels.texts() == ["one", "two", "three"]
    assert await harness.stored_rows() == []
    assert harness.dispatcher._queues == {}


async def test_all_arrive_once_while_many_requests_fail(harness):
    await harness.restart(attempts=100)
    luck, texts = random.Random(1), [str(number) for number in range(100)]
    for channel in range(1, 6):
        for faults in (harness.channels.faults, harness.channels.lost_answers):
            faults["send", channel] = luck.choices([TransientError, None], [1, 4], k=200)
        await harness.queue(*texts, channel=channel)
    await harness.dispatcher.drain()
    assert len(harness.channels.calls) > 650
    assert [harness.channels.texts(channel) for channel in range(1, 6)] == [texts] * 5


async def test_a_reply_holds_up_what_follows_and_is_deleted_once_delivered(harness):
    (reply,) = await harness.queue("Hit", kind="reply")
    await harness.send("Falls")
    assert harness.channels.texts() == []
    harness.dispatcher.answered(reply.id, True)
    await harness.dispatcher.drain()
    assert harness.channels.texts() == ["Falls"]
    assert await harness.stored_rows() == []


async def test_replies_that_were_cut_off_are_posted_in_order(harness):
    first, second, third = await harness.queue("one", "two", "three", kind="reply")
    for reply, delivered in ((third, False), (second, True), (first, False), (first, True)):
        harness.dispatcher.answered(reply.id, delivered)
    await harness.dispatcher.drain()
    assert harness.channels.texts() == ["one", "three"]


async def test_a_reply_that_is_never_answered_is_released(harness):
    await harness.restart(hold_seconds=0)
    await harness.queue("Hit", kind="reply")
    await until(harness.channels.texts)
    assert harness.channels.texts() == ["Hit"]


async def test_a_restart_posts_what_was_left_without_repeating_what_went(harness):
    harness.channels.lost_answers["send", HERE] = [asyncio.Event()]
    await harness.queue("Sent unheard")
    await harness.queue("Held", kind="reply")
    await harness.queue("Never taken", enqueue=False)
    await until(harness.channels.texts)
    await harness.restart()
    await harness.dispatcher.drain()
    assert harness.channels.texts() == ["Sent unheard", "Held", "Never taken"]


async def test_a_hanging_channel_delays_no_other(harness):
    harness.channels.faults["send", HERE] = [asyncio.Event()]
    await harness.queue("Stuck")
    await harness.queue("Free", channel=THERE)
    await until(lambda: harness.channels.texts(THERE))
    assert harness.channels.texts() == []


async def test_a_failing_channel_is_left_alone_until_it_has_traffic(harness):
    harness.channels.faults["send", HERE] = [TransientError] * 4
    await harness.send("one", "two")
    assert harness.channels.calls == ["send"] * 4
    assert [(bool(row.parked_at), row.hopeless) for row in await harness.stored_rows()] == [(True, False)] * 2
    await harness.send("three")
    assert harness.channels.texts() == ["one", "two", "three"]
    assert await harness.stored_rows() == []


async def test_a_post_that_always_fails_does_not_block_its_channel_for_ever(harness):
    harness.channels.faults["send", HERE] = [TransientError] * 12
    for text in ("Poison", "two", "three"):
        await harness.send(text)
    assert harness.channels.texts() == ["two", "three"]


async def test_a_blocked_channel_costs_one_request_for_each_command(harness):
    harness.channels.faults["send", HERE] = [ChannelBlocked] * 2
    await harness.send("one", "two")
    await harness.send("three")
    assert harness.channels.calls == ["send"] * 2
    await harness.restart()
    await harness.dispatcher.drain()
    assert harness.channels.texts() == ["one", "two", "three"]


async def test_posts_parked_for_a_week_are_dropped(harness, monkeypatch):
    harness.channels.faults["send", HERE] = [ChannelBlocked]
    await harness.send("Stale")
    later = time.time() + PARKED_SECONDS + 60
    monkeypatch.setattr(time, "time", lambda: later)
    await harness.send("Fresh")
    assert harness.channels.texts() == ["Fresh"]


async def test_what_retrying_cannot_mend_is_parked_for_good_and_then_pruned(harness):
    harness.channels.faults["send", HERE] = [PermanentError, ZeroDivisionError]
    await harness.send("Blocked by AutoMod", "Trips a bug", "Fine")
    await harness.restart()
    await harness.send("Later")
    assert harness.channels.texts() == ["Fine", "Later"]
    await harness.store.outbox.prune(time.time())
    assert [row.hopeless for row in await harness.stored_rows()] == [True, True]
    await harness.store.outbox.prune(time.time() + PARKED_SECONDS + 60)
    assert await harness.stored_rows() == []


async def test_an_unreadable_row_holds_up_no_other(harness):
    first, _ = await harness.queue("one", "two", enqueue=False)
    async with harness.store.database.writing() as connection:
        await connection.exec_driver_sql(f"UPDATE outbox SET message = 'torn' WHERE id = {first.id}")
    await harness.restart()
    await harness.dispatcher.drain()
    assert harness.channels.texts() == ["two"]


async def test_a_deleted_campaign_posts_nothing_more_and_its_tracker_is_unpinned(harness):
    await harness.fight("Round 1")
    (reply,) = await harness.queue("Hit", kind="reply")
    await harness.queue("Falls")
    await harness.store.delete(harness.stored.id)
    harness.dispatcher.forget(harness.stored.id)
    harness.dispatcher.answered(reply.id, False)
    await harness.dispatcher.drain()
    assert (harness.channels.texts(), harness.channels.pins()) == (["Round 1"], [])
    assert "remove buttons" in harness.channels.calls


async def test_an_erasure_drops_parked_posts_but_not_those_on_their_way(harness):
    harness.channels.faults["send", HERE] = [ChannelBlocked]
    await harness.send("Zebedee hits")
    posts = await harness.queue("Brona hits", enqueue=False)
    posts += await harness.queue("Erased", erases=person(harness.stored, parked_posts=True), enqueue=False)
    assert len(await harness.stored_rows()) == 2
    harness.dispatcher.forget_parked(harness.stored.id)
    harness.dispatcher.enqueue(posts)
    await harness.dispatcher.drain()
    assert harness.channels.texts() == ["Brona hits", "Erased"]


async def test_each_process_takes_up_only_its_own_shards_posts(postgres_url):
    first = Harness(postgres_url, Channels(), shards=Shards(2, (0,)))
    second = Harness(postgres_url, Channels(), shards=Shards(2, (1,)), guild_id=OTHER_GUILD)
    await asyncio.gather(first.start(), second.start())
    await first.queue("First's", enqueue=False)
    await second.queue("Second's", enqueue=False)
    for harness in (first, second):
        await harness.restart()
        await harness.dispatcher.drain()
        await harness.stop()
    assert (first.channels.texts(), second.channels.texts()) == (["First's"], ["Second's"])


async def test_a_blocked_channel_is_served_by_the_latest_token_and_advised_once(harness):
    harness.channels.faults["send", HERE] = [ChannelBlocked] * 9
    await harness.send("Falls")
    harness.dispatcher.keep_token(HERE, "70", "Add me")
    await harness.send("Wakes")
    assert harness.channels.texts() == ["Add me", "Falls", "Wakes"]
    assert harness.channels.calls.count("send") == 2 and not await harness.stored_rows()


async def test_posts_wait_when_the_token_is_refused_too(harness):
    harness.channels.faults["send", HERE] = [ChannelBlocked] * 9
    harness.channels.faults["follow up", HERE] = [ChannelBlocked]
    harness.dispatcher.keep_token(HERE, "70", None)
    await harness.send("Falls")
    assert harness.channels.texts() == [] and harness.dispatcher.is_behind(HERE)
    harness.dispatcher.keep_token(HERE, "71", None)
    await harness.dispatcher.drain()
    assert harness.channels.texts() == ["Falls"] and not harness.dispatcher.is_behind(HERE)
