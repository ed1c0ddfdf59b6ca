"""Posts while 30% of all requests fail: each arrives, in order, and dead channels hold up no other."""

import asyncio
import re
from bisect import bisect_left
from collections import Counter

from bot.delivery.timing import Timing
from tests.fakediscord import Fault
from tests.measure.card_reading import is_card
from tests.measure.party import Party

SHORT, LONG = 40, 10_000
FAILING = 0.3
MOST_A_SECOND = 40
FAULTS = (
    Fault("*", "*", 500),
    Fault("*", "*", 503),
    Fault("*", "*", 429),
    Fault("*", "*", drop=True),
    Fault("*", "*", drop=True, applied=True),  # It took effect, and the answer is lost.
    Fault("*", "*", 503, applied=True),
)


async def soak(process, posts, random):
    discord, injected = process.discord, []
    live = [Party(discord, heroes=0, monsters=2) for _ in range(10 if posts < LONG else 50)]
    dead = [Party(discord, heroes=0, monsters=2) for _ in range(3)]
    await process.start()
    await asyncio.gather(*(party.seated() for party in live + dead))
    await process.drained()
    discord.requests.clear()
    await _die(discord, *dead)

    def mishap(request):
        alive = not any(party.channel.id in request.path for party in dead)
        if alive and random.random() < FAILING:
            injected.append(random.choice(FAULTS))
            return injected[-1]
        return None

    discord.mishap, each = mishap, posts // len(live)
    await asyncio.gather(*(_announce(party, each) for party in live))
    async with asyncio.timeout(60 + posts / 10 + 3 * each):
        while not all(each in _arrived(party) for party in live):
            await asyncio.sleep(0.1 + posts / 5000)
    for party in live:
        assert list(dict.fromkeys(_arrived(party))) == list(range(1, each + 1)), "posts are missing or out of order"
    duplicates = sum(len(_arrived(party)) for party in live) - posts
    assert not duplicates, f"{duplicates} posts arrived twice"
    if posts == LONG:
        await process.drained(600)  # By then the failing channel is parked.
    tries = Counter(request.args.get("channel_id") for request in discord.requests if request.method == "POST")
    gone, blocked, failing = (tries[party.channel.id] for party in dead)
    assert gone == blocked == 1, "a request that can't succeed was repeated"
    assert failing <= Timing().attempts, "a failing channel was tried for ever"
    busiest = _busiest_second(discord.requests)
    assert posts == SHORT or busiest <= MOST_A_SECOND, f"{busiest} requests in one second"  # No test asserts a time.
    return {
        "posts": posts,
        "requests": len(discord.requests),
        "made to fail": len(injected),
        "duplicates": duplicates,
        "most requests in a second": busiest,
        "tries at the channel that always fails": failing,
    }


async def _die(discord, gone, blocked, failing):
    discord.faults += [
        Fault("POST", f"/channels/{gone.channel.id}/*", 404, 10003, times=10_000),
        Fault("POST", f"/channels/{blocked.channel.id}/*", 403, 50013, times=10_000),
        Fault("POST", f"/channels/{failing.channel.id}/*", 503, times=10_000),
    ]
    for party in gone, blocked, failing:
        await _announce(party, 1)


async def _announce(party, count):
    """A monster is renamed in private, and the channel is told by a post."""
    for number in range(1, count + 1):
        await party.send(
            party.referee, "monster edit", who=f"Post{number - 1}" if number > 1 else "Orc 1", name=f"Post{number}"
        )


def _arrived(party):
    told = (message["content"] for message in party.public_messages() if not is_card(message))
    return [max(map(int, numbers)) for text in told if (numbers := re.findall(r"Post(\d+)", text))]


def _busiest_second(requests):
    """Answers to interactions are outside Discord's limit."""
    times = sorted(request.received_at for request in requests if request.path.startswith("/channels/"))
    return max(bisect_left(times, at + 1) - index for index, at in enumerate(times))
