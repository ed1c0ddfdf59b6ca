"""Cards among posts, cards left behind, and presses that cross."""

import asyncio

import pytest

from bot.delivery.card_messages import Drawing
from bot.delivery.timing import Timing
from bot.delivery.transport import ChannelBlocked, PermanentError, TransientError
from bot.delivery.write_window import WriteWindow
from bot.message import Message
from tests.bot.delivery.harness import HERE, until


def live(text):
    return Drawing(Message(text), at_bottom=True)


def retired(text=None):
    return Drawing(text and Message(text), retired=True)


async def pressed(harness, card, text, **options):
    with harness.dispatcher.pressed(1):
        await harness.card(live(text), card.card_id, drain=False)
    await harness.press(1, **options)


async def test_a_new_card_takes_its_turn_among_posts_and_is_drawn_only_then(harness):
    harness.channels.faults["send", HERE] = [slow := asyncio.Event()]
    await harness.queue("Falls")
    card = await harness.card(live("0"), drain=False)
    await harness.card(live("1"), card.card_id, drain=False)
    await harness.queue("Wakes")
    slow.set()
    await harness.dispatcher.drain()
    assert (harness.channels.texts(), harness.channels.calls) == (["Falls", "1", "Wakes"], ["send"] * 3)
    assert await harness.stored_rows() == []


async def test_a_card_left_with_nothing_is_deleted_or_never_sent(harness):
    card = await harness.card(live("0"))
    await harness.card(retired(), card.card_id)
    await harness.card(retired())
    assert (harness.channels.texts(), harness.channels.calls) == ([], ["send", "delete"])


@pytest.mark.parametrize("restart", [False, True])
async def test_a_retired_card_can_still_be_struck_through(harness, restart):
    card = await harness.card(live("Round 1"))
    await harness.card(retired("Hit"), card.card_id)
    if restart:
        await harness.restart()
    await harness.card(retired("~~Hit~~"), card.card_id)
    assert harness.channels.texts() == ["~~Hit~~"]


async def test_a_log_that_was_blocked_arrives_whole_later(harness):
    harness.channels.faults["send", HERE] = [ChannelBlocked] * 2
    card = await harness.card(live("Round 1"))
    await harness.card(retired("Hit"), card.card_id)
    await harness.card(live("Round 2"))
    assert harness.channels.texts() == ["Hit", "Round 2"]


async def test_a_card_that_was_the_reply_is_edited_by_its_token_and_not_posted(harness):
    card = await harness.card(live("0"), held=True)
    await harness.card(live("1"), card.card_id)
    assert harness.channels.calls == []
    harness.channels.messages[HERE][50] = "0"
    harness.dispatcher.answered_with_card(card.id, 50, Message("0"), "50")
    await harness.dispatcher.drain()
    assert (harness.channels.texts(), harness.channels.calls) == (["1"], ["token"])


async def test_a_card_that_is_a_reply_lets_an_older_one_go_first(harness):
    await harness.restart(overtake_seconds=600)
    harness.channels.faults["send", HERE] = [slow := asyncio.Event()]
    await harness.card(retired("Older"), drain=False)
    reply = await harness.card(live("Newer"), held=True, drain=False)
    waiting = asyncio.create_task(harness.dispatcher.wait_for_earlier_cards(reply.id))
    await harness.queue("Falls")
    assert not waiting.done()
    slow.set()
    await asyncio.wait_for(waiting, 30)
    assert harness.channels.texts() == ["Older"]


async def test_a_reply_does_not_wait_for_ever_for_an_older_card(harness):
    await harness.restart(overtake_seconds=0.01)
    harness.channels.faults["send", HERE] = [asyncio.Event()]
    await harness.card(retired("Older"), drain=False)
    reply = await harness.card(live("Newer"), held=True, drain=False)
    await asyncio.wait_for(harness.dispatcher.wait_for_earlier_cards(reply.id), 30)
    assert harness.channels.texts() == []


async def test_a_card_whose_reply_failed_is_posted(harness):
    card = await harness.card(live("0"), held=True)
    harness.dispatcher.answered(card.id, False)
    await harness.dispatcher.drain()
    assert harness.channels.texts() == ["0"]


async def test_a_card_that_was_the_reply_just_before_a_crash_is_found_and_not_posted_again(harness):
    await harness.card(live("1"), held=True)
    harness.channels.messages[HERE][50] = "0"
    await harness.restart()
    await harness.dispatcher.drain()
    assert (harness.channels.texts(), harness.channels.calls) == (["1"], ["find", "edit"])


async def test_a_lone_press_costs_no_edit(harness):
    card = await harness.card(live("0"))
    await pressed(harness, card, "1")
    await harness.dispatcher.drain()
    assert (harness.channels.texts(), harness.channels.calls) == (["1"], ["send", "update"])
    assert await harness.stored_rows() == []


async def test_a_slow_answer_cannot_overwrite_a_later_press(harness):
    card, slow = await harness.card(live("0")), asyncio.Event()
    first = asyncio.create_task(pressed(harness, card, "1", arrives=slow))
    await until(lambda: "update" in harness.channels.calls)
    await pressed(harness, card, "2")
    await harness.dispatcher.drain()
    assert harness.channels.texts() == ["0"]
    slow.set()
    await first
    await harness.dispatcher.drain()
    assert (harness.channels.texts(), harness.channels.calls) == (["2"], ["send", "update", "acknowledge", "token"])


@pytest.mark.parametrize("fault", [PermanentError, TransientError])
async def test_a_token_that_fails_gives_way_to_the_channel(harness, fault):
    card = await harness.card(live("0"))
    await pressed(harness, card, "1")
    harness.channels.faults["token", HERE] = [fault]
    await harness.card(live("2"), card.card_id)
    assert (harness.channels.texts(), harness.channels.calls[-2:]) == (["2"], ["token", "edit"])


async def test_an_expired_token_is_not_tried(harness):
    await harness.restart(token_seconds=0)
    card = await harness.card(live("0"))
    await pressed(harness, card, "1")
    await harness.card(live("2"), card.card_id)
    assert harness.channels.calls == ["send", "update", "edit"]


async def test_a_press_on_a_message_that_is_no_card_is_only_acknowledged(harness):
    await harness.press(404)
    assert harness.channels.calls == ["acknowledge"]


async def test_a_burst_costs_one_edit_after_its_first_change_and_none_for_the_cards_that_it_fills(harness):
    await harness.restart(card_seconds=0, burst_gap_seconds=600, longest_burst_seconds=600)
    first = await harness.card(live("1"), drain=False)
    await until(lambda: harness.channels.texts() == ["1"])
    await harness.card(live("1 2"), first.card_id, drain=False)
    await harness.card(retired("1 2 3"), first.card_id, drain=False)
    second = await harness.card(live("4"), drain=False)
    await harness.card(retired("4 5"), second.card_id, drain=False)
    third = await harness.card(live("6"), drain=False)
    await harness.card(live("6 7"), third.card_id, drain=False)
    assert "edit" not in harness.channels.calls
    await harness.dispatcher.drain()
    assert harness.channels.texts() == ["1 2 3", "4 5", "6 7"] and harness.channels.calls.count("edit") == 1


async def test_the_posts_of_a_burst_leave_room_for_its_cards(harness):
    await harness.restart(burst_gap_seconds=600, longest_burst_seconds=600, writes_seconds=600)
    await harness.queue("1", "2")
    await until(lambda: harness.channels.texts() == ["1", "2"])
    await harness.queue("3", "4", "5")
    await harness.card(live("Card"), drain=False)
    await harness.dispatcher.drain()
    assert harness.channels.texts() == ["1", "2", "Card", "3", "4", "5"]


async def test_a_burst_that_goes_on_holds_a_card_up_only_so_long(harness):
    await harness.restart(card_seconds=0, burst_gap_seconds=600, longest_burst_seconds=0.01)
    first = await harness.card(live("1"))
    await harness.card(retired("1 2"), first.card_id, drain=False)
    await harness.card(live("3"), drain=False)
    await until(lambda: harness.channels.texts() == ["1 2", "3"])
    assert sorted(harness.channels.calls) == ["edit", "send", "send"]


def test_some_of_a_channels_edits_are_kept_for_the_card_at_the_bottom():
    window, allowed = WriteWindow(Timing(writes_seconds=600)), []
    for _ in range(6):
        allowed.append((not window.wait(urgent=True), not window.wait(urgent=False)))
        window.note_edit()
    assert allowed == [(True, True)] * 3 + [(True, False)] * 2 + [(False, False)]


async def test_a_card_that_answered_a_press_is_not_drawn_again(harness):
    await harness.fight("Round 1")
    with harness.dispatcher.pressed(1):
        await harness.fight("Round 2", drain=False)
    await harness.press(1)
    assert harness.channels.texts() == ["Round 2"] and not await harness.stored_rows()
