"""One pinned message for each fight, which mends itself."""

import asyncio

import pytest

from bot.delivery.transport import Barred, Hiccup, Rejected, Uneditable
from tests.bot.delivery.harness import HERE, THERE, until


def seen(office):
    return office.channels.texts(), office.channels.pins()


async def test_it_is_pinned_once_and_edited_in_place_across_a_restart(office):
    await office.fight("Round 1")
    await office.restart()
    await office.fight("Round 2")
    await office.fight("Round 2")
    assert seen(office) == (["Round 2"], ["Round 2"])
    assert office.channels.calls == ["send", "pin", "edit"]
    assert await office.stored() == []


async def test_the_first_edit_goes_at_once_and_those_behind_it_become_one(office):
    await office.fight("0")
    await office.fight("1", drain=False)
    await until(lambda: office.channels.texts() == ["1"])
    for number in range(2, 12):
        await office.fight(str(number), drain=False)
    assert office.channels.texts() == ["1"]
    assert len(await office.stored()) == 2
    await office.courier.drain()
    assert office.channels.texts() == ["11"]
    assert office.channels.calls.count("edit") == 2


async def test_a_waiting_edit_goes_by_itself_after_the_interval(office):
    await office.restart(tracker_seconds=0.05)
    for text in "123":
        await office.fight(text, drain=False)
    await until(lambda: office.channels.pins() == ["3"])
    assert office.channels.texts() == ["3"]


async def test_a_change_during_a_slow_edit_is_shown_and_posts_do_not_wait(office):
    await office.fight("0")
    office.channels.faults["edit", HERE] = [slow := asyncio.Event()]
    for text in "123":
        await office.fight(text, drain=False)
    await office.queue("Falls")
    await until(lambda: office.channels.texts() == ["0", "Falls"])
    slow.set()
    await office.courier.drain()
    assert office.channels.texts() == ["3", "Falls"]


async def test_the_next_fight_gets_a_new_message(office):
    await office.fight("First")
    await office.fight("First, round 2", drain=False)
    await office.end_fight("Over", drain=False)
    await office.fight("Second")
    assert seen(office) == (["Over", "Second"], ["Second"])
    await office.end_fight("Over too")
    assert seen(office) == (["Over", "Over too"], [])
    assert await office.stored("tracker") == []


async def test_a_deleted_one_is_posted_again(office):
    await office.fight("Round 1")
    office.channels.messages[HERE].clear()
    await office.fight("Round 2")
    assert seen(office) == (["Round 2"], ["Round 2"])


async def test_one_that_takes_no_more_edits_is_replaced_and_unpinned(office):
    await office.fight("Round 1")
    office.channels.faults["edit", HERE] = [Uneditable]
    await office.fight("Round 2")
    assert seen(office) == (["Round 1", "Round 2"], ["Round 2"])
    office.channels.faults["edit", HERE] = [Uneditable]
    await office.end_fight("Over")
    assert seen(office) == (["Round 1", "Round 2", "Over"], [])


async def test_a_refused_last_edit_still_ends_the_tracker(office):
    await office.fight("First")
    office.channels.faults["edit", HERE] = [Rejected]
    await office.end_fight("Over")
    await office.fight("Second")
    assert seen(office) == (["First", "Second"], ["Second"])


async def test_a_fight_that_ended_while_barred_is_finished_before_the_next(office):
    await office.fight("First")
    office.channels.faults["edit", HERE] = [Barred]
    await office.end_fight("Over")
    await office.fight("Second")
    assert seen(office) == (["Over", "Second"], ["Second"])


async def test_it_is_edited_where_posts_are_barred(office):
    await office.fight("Round 1")
    office.channels.faults["send", HERE] = [Barred] * 2
    await office.send("Falls")
    await office.fight("Round 2")
    assert office.channels.texts() == ["Round 2"]


@pytest.mark.parametrize("faults", [[Barred], [Hiccup] * 4])
async def test_a_failed_pin_is_tried_again_at_the_next_change(office, faults):
    office.channels.faults["pin", HERE] = list(faults)
    await office.fight("Round 1")
    assert seen(office) == (["Round 1"], [])
    await office.fight("Round 2")
    assert seen(office) == (["Round 2"], ["Round 2"])


async def test_a_pin_that_keeps_failing_is_not_tried_at_every_change(office):
    office.channels.faults["pin", HERE] = [Barred] * 20
    for number in range(20):
        await office.fight(str(number))
    assert office.channels.texts() == ["19"]
    assert office.channels.calls.count("pin") < 10


async def test_a_lost_answer_makes_no_second_tracker(office):
    office.channels.lost_answers["send", HERE] = [Hiccup] * 4
    await office.fight("Round 1")
    await office.fight("Round 2")
    assert seen(office) == (["Round 2"], ["Round 2"])


@pytest.mark.parametrize("repost", [False, True])
async def test_dying_before_the_answer_makes_no_second_tracker(office, repost):
    if repost:
        await office.fight("Round 0")
        office.channels.messages[HERE].clear()
    office.channels.lost_answers["send", HERE] = [asyncio.Event()]
    await office.fight("Round 1", drain=False)
    await until(office.channels.texts)
    await office.fight("Round 2", drain=False)
    await office.restart()
    await office.courier.drain()
    assert seen(office) == (["Round 2"], ["Round 2"])


async def test_an_edit_that_went_through_unheard_is_not_taken_for_unchanged(office):
    await office.fight("Before")
    office.channels.lost_answers["edit", HERE] = [Hiccup] * 4
    await office.fight("After")
    await office.fight("Before")
    assert office.channels.texts() == ["Before"]


async def test_a_tracker_that_cannot_be_drawn_affects_nothing_else(office, caplog):
    await office.fight(ValueError("torn document"))
    await office.fight(None, THERE)
    await office.fight("Elsewhere", THERE)
    await office.send("Falls")
    assert (office.channels.texts(), office.channels.pins(THERE)) == (["Falls"], ["Elsewhere"])
    assert "torn document" in caplog.text
    assert await office.stored() == []
