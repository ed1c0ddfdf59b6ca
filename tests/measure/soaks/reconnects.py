"""The gateway breaks off under load, and commands sent meanwhile are replayed.

Each that Discord took an answer to applies once, and is shown. Any that it called failed doesn't apply.
"""

import asyncio
import itertools
import re

from tests.fakediscord.server import ACK_SECONDS
from tests.measure.party import Party

SHORT, LONG = 3, 300
TABLES = 4
HANG_UPS = 2  # discord.py waits ever longer after each of these, so the rest are polite requests to reconnect.


async def soak(process, breaks, random):
    discord, numbers, over = process.discord, itertools.count(), asyncio.Event()
    parties = [Party(discord, heroes=2) for _ in range(TABLES)]
    await process.start()
    await asyncio.gather(*(party.seated() for party in parties))

    async def play(party):
        payments, rolls = [], {}
        while not over.is_set():
            label = f"roll{next(numbers)}"
            payments.append(await party.pay(random.choice(party.players)))
            rolls[label] = await party.send(random.choice(party.players), "roll", expression=f"d20 {label}")
        return payments, rolls

    load = asyncio.gather(*map(play, parties))
    try:
        for number in range(breaks):
            await asyncio.sleep(random.uniform(0.01, 0.1) + 2 * discord.delay[1])
            if number == breaks // 2:
                async with discord.stalled():
                    await asyncio.sleep(2 * ACK_SECONDS)
            else:
                await (discord.hang_up() if number < HANG_UPS * (breaks > SHORT) else discord.reconnect())
            await discord.until(lambda: discord.shards, 60)
    finally:
        over.set()
        played = await load
    await asyncio.gather(*(party.do(party.referee, "roll", expression="d6") for party in parties))
    await process.drained()
    assert discord.sessions == ["identify", *["resume"] * breaks], "a session was begun anew"
    for party, (payments, rolls) in zip(parties, played, strict=True):
        answered = sum(bool(done.callback) for done in payments)
        assert (paid := await party.paid(process)) == answered, f"{answered} payments took {paid} silver"
        shown = set(re.findall(r"roll\d+", "\n".join(party.public())))
        assert shown == {label for label, done in rolls.items() if done.callback}, "a roll was lost, or came late"
    sent = [done for payments, rolls in played for done in (*payments, *rolls.values())]
    failed = sum(not done.callback for done in sent)
    assert failed, "no command was held up for long enough"
    return {"reconnects": breaks, "commands": len(sent), "called failed, and not applied": failed}
