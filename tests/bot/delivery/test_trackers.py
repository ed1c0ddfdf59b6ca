"""One pinned message for each fight, which mends itself."""

import asyncio

import pytest

from bot.delivery.transport import ChannelBlocked, EditLimitReached, MessageNotEditable, PermanentError, TransientError
from tests.bot.delivery.harness import HERE, THERE, until


def seen(harness):
    return harness.channels.texts(), harness.channels.pins()


async def test_it_is_pinned_once_and_edited_in_place_across_a_restart(harness):
    await harness.fight("Round 1")
    await harness.restart()
    await harness.fight("Round 2")
    await harness.fight("Round 2")
    assert seen(harness) == (["Round 2"], ["Round 2"])
    assert harness.channels.calls == ["send", "pin", "edit"]
    assert await harness.stored_rows() == []


async def test_the_first_edit_goes_at_once_and_those_behind_it_become_one(harness):
    await harness.fight("0")
    await harness.fight("1", drain=False)
    await until(lambda: harness.channels.texts() == ["1"])
    for number in range(2, 12):
        await harness.fight(str(number), drain=False)
    assert harness.channels.texts() == ["1"]
    assert len(await harness.stored_rows()) == 2
    await harness.dispatcher.drain()
    assert harness.channels.texts() == ["11"]
    assert harness.channels.calls.count("edit") == 2


async def test_a_waiting_edit_goes_by_itself_after_the_interval(harness):
    await harness.restart(card_seconds=0.05)
    for text in "123":
        await harness.fight(text, drain=False)
    await until(lambda: harness.channels.pins() == ["3"])
    assert harness.channels.texts() == ["3"]


async def test_a_change_during_a_slow_edit_is_shown_and_posts_do_not_wait(harness):
    await harness.fight("0")
    harness.channels.faults["edit", HERE] = [slow := asyncio.Event()]
    for text in "123":
        await harness.fight(text, drain=False)
    await harness.queue("Falls")
    await until(lambda: harness.channels.texts() == ["0", "Falls"])
    slow.set()
    await harness.dispatcher.drain()
    assert harness.channels.texts() == ["3", "Falls"]


async def test_the_next_fight_gets_a_new_message(harness):
    await harness.fight("First")
    await harness.fight("First, round 2", drain=False)
    await harness.end_fight("Over", drain=False)
    await harness.fight("Second")
    assert seen(harness) == (["Over", "Second"], ["Second"])
    await harness.end_fight("Over too")
    assert seen(harness) == (["Over", "Over too"], [])
    assert [row.pinned for row in await harness.stored_rows("card")] == [False, False]


async def test_a_deleted_one_is_posted_again(harness):
    await harness.fight("Round 1")
    harness.channels.messages[HERE].clear()
    await harness.fight("Round 2")
    assert seen(harness) == (["Round 2"], ["Round 2"])


async def test_one_that_takes_no_more_edits_is_replaced(harness):
    await harness.fight("Round 1")
    harness.channels.faults["edit", HERE] = [MessageNotEditable]
    await harness.fight("Round 2")
    assert seen(harness) == (["Round 2"], ["Round 2"])
    harness.channels.faults["edit", HERE] = [MessageNotEditable]
    await harness.end_fight("Over")
    assert seen(harness) == (["Over"], [])


async def test_an_old_log_waits_for_the_limit_on_edits_rather_than_move_below_newer_cards(harness):
    await harness.fight("Round 1")
    await harness.send("Later")
    harness.channels.faults["edit", HERE] = [EditLimitReached] * 2
    await harness.end_fight("Over")
    assert seen(harness) == (["Over", "Later"], [])


async def test_a_refused_last_edit_still_ends_the_tracker(harness):
    await harness.fight("First")
    harness.channels.faults["edit", HERE] = [PermanentError]
    await harness.end_fight("Over")
    await harness.fight("Second")
    assert seen(harness) == (["First", "Second"], ["Second"])


async def test_a_fight_that_ended_while_blocked_is_finished_before_the_next(harness):
    await harness.fight("First")
    harness.channels.faults["edit", HERE] = [ChannelBlocked]
    await harness.end_fight("Over")
    await harness.fight("Second")
    assert seen(harness) == (["Over", "Second"], ["Second"])


async def test_it_is_edited_where_posts_are_blocked(harness):
    await harness.fight("Round 1")
    harness.channels.faults["send", HERE] = [ChannelBlocked] * 2
    await harness.send("Falls")
    await harness.fight("Round 2")
    assert harness.channels.texts() == ["Round 2"]


@pytest.mark.parametrize("faults", [[ChannelBlocked], [TransientError] * 4])
async def test_a_failed_pin_is_tried_again_at_the_next_change(harness, faults):
    harness.channels.faults["pin", HERE] = list(faults)
    await harness.fight("Round 1")
    assert seen(harness) == (["Round 1"], [])
    await harness.fight("Round 2")
    assert seen(harness) == (["Round 2"], ["Round 2"])


async def test_a_pin_that_keeps_failing_is_not_tried_at_every_change(harness):
    harness.channels.faults["pin", HERE] = [ChannelBlocked] * 20
    for number in range(20):
        await harness.fight(str(number))
    assert harness.channels.texts() == ["19"]
    assert harness.channels.calls.count("pin") < 10


async def test_a_lost_answer_makes_no_second_tracker(harness):
    harness.channels.lost_answers["send", HERE] = [TransientError] * 4
    await harness.fight("Round 1")
    await harness.fight("Round 2")
    assert seen(harness) == (["Round 2"], ["Round 2"])


@pytest.mark.parametrize("repost", [False, True])
async def test_dying_before_the_answer_makes_no_second_tracker(harness, repost):
    if repost:
        await harness.fight("Round 0")
        harness.channels.messages[HERE].clear()
    harness.channels.lost_answers["send", HERE] = [asyncio.Event()]
    await harness.fight("Round 1", drain=False)
    await until(harness.channels.texts)
    await harness.fight("Round 2", drain=False)
    await harness.restart()
    await harness.dispatcher.drain()
    assert seen(harness) == (["Round 2"], ["Round 2"])


async def test_an_edit_that_went_through_unheard_is_not_taken_for_unchanged(harness):
    await harness.fight("Before")
    harness.channels.lost_answers["edit", HERE] = [TransientError] * 4
    await harness.fight("After")
    await harness.fight("Before")
    assert harness.channels.texts() == ["Before"]


async def test_a_tracker_that_cannot_be_drawn_affects_nothing_else(harness, caplog):
    await harness.fight(ValueError("torn document"))
    await harness.fight("Elsewhere", THERE)
    await harness.send("Falls")
    assert (harness.channels.texts(), harness.channels.pins(THERE)) == (["Falls"], ["Elsewhere"])
    assert "torn document" in caplog.text
    assert await harness.stored_rows() == []
