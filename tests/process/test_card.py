"""The card stays right through a real process, whatever happens to presses and messages on the way."""

import asyncio
from random import Random

import pytest

from tests.fakediscord import Fault
from tests.measure.bursts import PLACES, burst, messages_at, ready
from tests.measure.card_reading import assert_cards_right, logged_dice
from tests.measure.harness import DELAY
from tests.measure.party import Party, refusal
from tests.scenario import DEFERRED, DEFERRED_UPDATE, labels, text_of

CALLBACK = "/interactions/*/callback"


@pytest.fixture
async def party(process):
    await process.start()
    return await ready(process, heroes=3)


async def committed(process, done):
    """A press with no answer gives no other sign."""
    async with asyncio.timeout(30):
        while done.id not in await process.journalled():
            await asyncio.sleep(0.05)


@pytest.mark.parametrize("place", PLACES)
async def test_presses_that_cross_leave_the_latest_state_and_every_roll(process, party, place):
    messages = await messages_at(party, place)
    process.discord.delay = DELAY
    await burst(party, messages, 24, Random(1))
    await assert_cards_right(process, party)
    assert sum(count for (sides, _), count in logged_dice(party.public_messages()).items() if sides == 20) >= 24


@pytest.mark.parametrize(
    "fault",
    [
        {"drop": True, "times": 99},
        {"drop": True, "applied": True},
        {"status": 404, "code": 10062},
        {"status": 400, "code": 50035},
    ],
    ids=["never arrives", "its answer is lost", "too late", "refused"],
)
async def test_a_roll_is_shown_once_though_the_answer_to_its_press_fails(process, party, fault):
    before = [message["id"] for message in party.public_messages()]
    process.discord.faults.append(Fault("POST", CALLBACK, **fault))
    await committed(process, await party.press(party.players[0], "Attack"))
    await assert_cards_right(process, party)
    assert logged_dice(party.live()[-1:])
    assert [message["id"] for message in party.public_messages() if "🔧" not in message["content"]] == before


async def test_a_slow_press_is_deferred_and_adds_no_message(process, party):
    card, before = party.live()[-1], len(party.public())
    with process.locked():
        slow, refused = await asyncio.gather(*(party.press(party.players[0], one) for one in ("Attack", "Next round")))
    assert slow.callback == refused.callback == DEFERRED_UPDATE
    await committed(process, slow)
    await process.discord.until(lambda: refusal(refused), 30)
    await assert_cards_right(process, party)
    assert logged_dice([card]) and "🚫" not in text_of(card)
    assert len(party.public()) == before


@pytest.mark.parametrize("typed", [True, False], ids=["typed", "pressed"])
async def test_a_slow_new_round_still_notifies(process, party, typed):
    discord, referee = process.discord, party.referee

    async def slowly(command, label):
        discord.notified.clear()
        with process.locked():
            done = await (party.send(referee, command) if typed else party.press(referee, label))
        assert done.callback == (DEFERRED if typed else DEFERRED_UPDATE)
        await committed(process, done)
        await assert_cards_right(process, party)
        return sorted(discord.notified)

    ahead = []
    while not ahead:  # Initiative may put everyone after the monsters.
        notified = await slowly("round next", "Next round")
        ahead = [hero["name"] for hero in await process.stored(party, "character") if hero["stance"]["ahead"]]
        assert notified == [player.id for player in party.players if player.name in ahead]
    assert "your turn" in party.live()[-1]["content"]
    assert await slowly("round monsters", "Monsters act") == [player.id for player in party.players]
    assert all(text_of(message) for message in party.public_messages()), "a placeholder was left behind"


@pytest.mark.parametrize("which", [0, -1], ids=["the tracker", "the card at the bottom"])
async def test_a_deleted_card_comes_back_with_its_log(process, party, which):
    await party.press(party.players[0], "Attack")
    await process.drained()
    cards = party.live()
    del party.channel.messages[cards.pop(which)["id"]]
    await process.discord.click(party.players[1], cards[0], "Attack")
    await party.do(party.referee, "ref damage", who="Orc 1", amount="1")
    await assert_cards_right(process, party)
    assert len(party.live()) == 2 and len(party.channel.pins) == 1


async def test_a_card_that_was_a_reply_just_before_a_kill_is_not_left_with_buttons(process, party):
    child = process.discord.processes["bot"]
    process.discord.on_write = lambda _: child.kill()
    await party.send(party.referee, "round next")
    process.discord.on_write = lambda _: None
    await child.wait()
    await process.start()
    await party.do(party.referee, "round monsters")
    await process.drained()
    assert len(party.live()) == 2


async def test_a_fight_is_pinned_once_and_leaves_no_pin_or_dead_button(process):
    await process.start()
    party = Party(process.discord, heroes=1, monsters=2)
    await party.seated()
    for number in range(3):
        for label in "Next round", "Monsters act":
            await process.drained()
            assert not refusal(await party.press(party.referee, label))
        if number == 1:
            await process.drained()
            await process.discord.stop()
            await process.start()
    await party.do(party.referee, "fight card")
    await party.do(party.referee, "fight end")
    await process.drained()
    assert [request.method for request in process.discord.requests if "/pins/" in request.path] == ["PUT", "DELETE"]
    (summary,) = party.live()
    assert "Rest a night" in labels(summary)
