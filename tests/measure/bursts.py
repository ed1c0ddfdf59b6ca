"""Times how long the cards take to be right after many presses at once."""

import asyncio
import time
from random import Random

from tests.fakediscord.model import EPHEMERAL
from tests.measure.card_reading import Committed, assert_cards_right
from tests.measure.harness import CHANNEL_LIMIT, like_discord
from tests.measure.party import Party, refusal

TARGETS = {8: 1.5, 30: 3}  # Seconds, by the number of presses.
PLACES = ("the card", "the tracker", "panels")
PLAYERS = 8


async def ready(process, heroes=PLAYERS):
    """A fight without rounds, so that anyone may attack again and again, whose card is below its tracker."""
    party = Party(process.discord, heroes)
    await party.seated()
    await party.do(party.referee, "campaign rules", name="secrets", value="none")
    await party.do(party.referee, "fight card")
    await process.drained(table=party)
    assert party.live()[-1]["id"] != party.channel.pins[0]["id"], "the tracker was posted below the newer card"
    return party


async def messages_at(party, place):
    """Where each player will press."""
    if place == "panels":
        return [(await party.press(player, "My moves")).message for player in party.players]
    return [party.channel.pins[0] if place == "the tracker" else party.live()[-1] for _ in party.players]


async def burst(party, messages, presses, random):
    async def press(number):
        turn = number % len(party.players)
        seen = dict(messages[turn])
        await asyncio.sleep(random.uniform(*party.discord.delay))  # The loopback gateway has no delay of its own.
        return await party.discord.click(party.players[turn], seen, "Attack")

    for done in await asyncio.gather(*map(press, range(presses))):
        assert done.callback and not refusal(done), refusal(done) or "a press had no answer in three seconds"


async def trials(process, place, presses, count):
    """For each, the seconds until the card at the bottom is right and stays so, and the same for the tracker."""
    party, random, results = await ready(process), Random(0), []
    with like_discord(process.discord):
        for _ in range(count):
            messages = await messages_at(party, place)
            await asyncio.sleep(CHANNEL_LIMIT[1] + 0.5)  # So that the last trial doesn't count against this one.
            results.append(await _trial(process, party, burst(party, messages, presses, random)))
    return results


async def _trial(process, party, pressing):
    began, writes = time.perf_counter(), []
    before = {message["id"]: dict(message) for message in party.public_messages()}

    def note(message):
        if message["channel_id"] == party.channel.id and not message["flags"] & EPHEMERAL:
            writes.append((time.perf_counter() - began, dict(message)))

    process.discord.on_write = note
    await pressing
    await assert_cards_right(process, party)
    process.discord.on_write = lambda _: None
    committed, tracker = await Committed.read(process, party), party.channel.pins[0]["id"]
    return (
        right_since(before, writes, lambda shown: committed.is_in(list(shown.values()))),
        right_since(before, writes, lambda shown: committed.is_on(shown[tracker])),
    )


def right_since(before, writes, is_right):
    """The time of the write that last put the channel right. A late one that shows an older state undoes that."""
    shown = dict(before)
    since = 0 if is_right(shown) else None
    for seconds, message in writes:
        shown[message["id"]] = message
        if not is_right(shown):
            since = None
        elif since is None:
            since = seconds
    assert since is not None, "the channel never came right"
    return since
