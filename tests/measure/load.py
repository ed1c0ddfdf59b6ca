"""Attacks by the thousand, timed from the gateway's dispatch until the reply reaches the loopback Discord."""

import asyncio
import gc
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median, quantiles

from tests.measure.harness import bot_process
from tests.measure.party import Party, refusal, said, succeeded

TABLES = 20
UPDATE = 7  # The kind of answer that edits the pressed message.
NO_BACKUPS = "[backups]\nkeep = 0"  # The day's backup falls a minute after the start.


@dataclass
class Timings:
    replies: list[float] = field(default_factory=list)  # Milliseconds.
    seconds: float = 0
    redrawn: int = 0  # Presses that were answered with their card.

    @property
    def median(self):
        return median(self.replies)

    @property
    def rate(self):
        return len(self.replies) / self.seconds

    def __str__(self):
        slow = quantiles(self.replies, n=100)[-1]
        return f"median {self.median:6.2f} ms   99th {slow:6.2f} ms   {self.rate:5.0f} a second"


class Load:
    def __init__(self, process, parties, *, baseline=False, pressing=False):
        self.process, self.parties, self._baseline, self._random = process, parties, baseline, Random(0)
        self._pressing = pressing  # Attack on the card at the bottom, in place of the command.

    async def attack(self, count, timings, at_once=TABLES):
        """Keeps `at_once` attacks under way, each at a table of its own."""
        sent = []

        async def play(parties):
            for number in range(count // at_once):
                party = parties[number % len(parties)]
                player, target = self._random.choice(party.players), self._random.choice(party.monsters)
                if self._pressing:
                    sent.append(await party.discord.click(player, party.bottom(), "Attack"))
                else:
                    sent.append(await party.send(player, "attack", target=target))

        gc.disable()  # The pauses of this process are not the bot's.
        try:
            began = time.perf_counter()
            await asyncio.gather(*(play(self.parties[first::at_once]) for first in range(at_once)))
            timings.seconds += time.perf_counter() - began
        finally:
            gc.enable()
        for done in sent:
            carried_out = done.callback and not refusal(done) if self._pressing else succeeded(done)
            assert carried_out, f"an attack was refused or put off: {said(done)}"
        if self._pressing and not self._baseline:  # A bare acknowledgement says nothing of what became of a press.
            assert {done.id for done in sent} <= set(await self.process.journalled()), "a press wasn't carried out"
        timings.redrawn += sum(done.callback == UPDATE for done in sent)
        timings.replies += [1000 * done.latency for done in sent]

    async def recover(self):
        """Off the clock: mends worn gear, heals the monsters, and lets the cards catch up."""

        async def mend(party):
            for hero in await self.process.stored(party, "character"):
                for item in (item["name"] for item in hero["gear"] if item["notches"]):
                    await party.do(party.referee, "ref set", who=hero["name"], item=item, notches=0)
            await party.do(party.referee, "monster edit", who="Orc", hp=1000)

        if not self._baseline:
            await asyncio.gather(*map(mend, self.parties))
            await self.process.drained()
        for party in self.parties:
            party.channel.messages = {message["id"]: message for message in party.live()}
        self.process.discord.interactions.clear()
        self.process.discord.requests.clear()


async def in_turns(loads, rounds, count, at_once=TABLES):
    """Timings for each load. They take turns, so that a busy moment of the machine falls on all alike."""
    results = [Timings() for _ in loads]
    for number in range(rounds + 1):
        for load, timings in zip(loads, results, strict=True):
            warming_up = number == 0
            await load.attack(count // 10 if warming_up else count, Timings() if warming_up else timings, at_once)
            await load.recover()
    return results


@asynccontextmanager
async def bot_load(preset=None, heroes=6, monsters=12, *, pressing=False):
    async with bot_process() as process:
        parties = [Party(process.discord, heroes, monsters) for _ in range(TABLES)]
        await process.start(NO_BACKUPS)
        await asyncio.gather(*(party.seated(preset) for party in parties))
        await process.drained()  # So that each table has its card.
        yield Load(process, parties, pressing=pressing)


@asynccontextmanager
async def baseline_load(*, pressing=False):
    async with bot_process() as process:
        parties = [Party(process.discord) for _ in range(TABLES)]
        script = str(Path(__file__).with_name("baseline.py"))
        await process.discord.launch([script], env={"BASELINE_DATABASE_URL": f"sqlite+aiosqlite:///{process.file}"})
        for party in parties if pressing else ():
            await party.do(party.referee, "card")
        yield Load(process, parties, baseline=True, pressing=pressing)
