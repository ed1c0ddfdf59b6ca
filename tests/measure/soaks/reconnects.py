"""The gateway breaks off under load, and commands sent meanwhile are replayed: each applies once, and is shown."""

import asyncio
import itertools
import re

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
        labels = []
        while not over.is_set():
            labels.append(f"roll{next(numbers)}")
            await party.pay(random.choice(party.players))
            await party.send(random.choice(party.players), "roll", expression=f"d20 {labels[-1]}")
        return labels

    load = asyncio.gather(*map(play, parties))
    try:
        for number in range(breaks):
            await asyncio.sleep(random.uniform(0.01, 0.1))
            await (discord.hang_up() if number < HANG_UPS * (breaks == LONG) else discord.reconnect())
            await discord.until(lambda: discord.shards, 60)
    finally:
        over.set()
        played = await load
    await asyncio.gather(*(party.do(party.referee, "roll", expression="d6") for party in parties))
    await process.drained()
    assert discord.sessions == ["identify", *["resume"] * breaks], "a session was begun anew"
    for party, labels in zip(parties, played, strict=True):
        assert (paid := await party.paid(process)) == len(labels), f"{len(labels)} payments took {paid} silver"
        assert set(re.findall(r"roll\d+", "\n".join(party.public()))) == set(labels), "a roll was never shown"
    return {"reconnects": breaks, "commands": 2 * sum(map(len, played))}
