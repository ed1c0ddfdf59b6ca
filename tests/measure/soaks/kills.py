"""SIGKILL under load, again and again: nothing answered is lost, nothing is applied twice, no roll goes unseen."""

import asyncio
import itertools
import re
from collections import Counter

from tests.fakediscord import Fault
from tests.measure.party import Party, succeeded
from tests.measure.soaks.card_tables import CardTable
from tests.scenario import UPDATE

SHORT, LONG = 4, 1000
TABLES, CARD_TABLES = 6, 3
LONGEST_LIFE = 0.15  # Seconds from a process's first answer to its death.


async def soak(process, kills, random):
    discord, numbers = process.discord, itertools.count()
    parties = [Party(discord) for _ in range(TABLES)]
    card_tables = [CardTable(process) for _ in range(CARD_TABLES)]
    await process.start()
    await asyncio.gather(*(party.seated() for party in parties + card_tables))
    set_up = len(discord.interactions)

    async def play(party, busy):
        while True:
            player, chance = random.choice(party.players), random.random()
            if chance < 0.4:
                await party.send(player, "roll", expression=f"d20 roll{next(numbers)}")
            elif chance < 0.7:
                await party.pay(player)
            elif chance < 0.99:
                await party.send(player, "attack", target=random.choice(party.monsters))
            else:
                await party.send(party.referee, "monster edit", who="Orc", hp=1000)
            busy.set()

    async def roll_unanswered(party):
        """Returns between a commit and its reply, a moment that a short run might otherwise miss."""
        label, refused = f"roll{next(numbers)}", asyncio.Event()

        def mishap(request):
            if label in str(request.body) and request.path.endswith("/callback"):
                refused.set()
                return Fault("*", "*", 500)
            return None

        discord.mishap = mishap
        rolling = asyncio.create_task(party.send(party.referee, "roll", expression=f"d20 {label}"))
        await asyncio.wait_for(refused.wait(), 30)
        rolling.cancel()

    for number in range(kills):
        known, busy = len(discord.interactions), asyncio.Event()
        load = [asyncio.create_task(play(party, busy)) for party in parties * 2]
        # One table sits out the first life, so that even a short run has a deadline to pass.
        load += [asyncio.create_task(table.play(random, busy)) for table in card_tables[number == 0 :] * 2]
        await asyncio.wait_for(busy.wait(), 30)
        await asyncio.sleep(random.uniform(0, LONGEST_LIFE))
        if number == 0:
            await roll_unanswered(parties[0])
        await process.kill()
        discord.mishap = lambda _: None
        for task in load:
            task.cancel()
        for ended in await asyncio.gather(*load, return_exceptions=True):
            assert isinstance(ended, asyncio.CancelledError), f"the load stopped: {ended!r}"
        discord.requests.clear()
        for table in card_tables:
            if number == 0 or random.random() < 0.3:
                await table.run_out_timer()
        await process.start()
        for table in card_tables:
            await table.timer_has_fired()
        # The new process knows only from its journal which of these it has applied.
        for done in random.sample(list(discord.interactions.values())[known:][-2 * TABLES :], 3):
            await discord.redeliver(done)
    await asyncio.gather(*(party.do(party.referee, "roll", expression="d6") for party in parties))
    await process.drained(120)
    sent = list(discord.interactions.values())[set_up:]
    fired = sum([await table.audit() for table in card_tables])
    assert fired, "no timer ran out"
    return {"kills": kills, **await _audit(process, parties, sent), "timers that ran out, each firing once": fired}


async def _audit(process, parties, sent):
    entries = Counter(await process.journalled())
    presses = [done for done in sent if done.source]
    answered = [done for done in sent if succeeded(done) and not done.source]
    answered += [done for done in presses if done.callback == UPDATE]
    lost = [done for done in answered if done.id not in entries]
    assert not lost, f"{len(lost)} answered commands are not in the journal"
    assert max(entries.values()) == 1, "a command is in the journal twice"
    cut_off = repeated = 0
    for party in parties:
        own = [done for done in sent if done.channel is party.channel and done.id in entries]
        payments = sum(done.payload["data"]["name"] == "character" for done in own)
        assert (paid := await party.paid(process)) == payments, f"{payments} payments took {paid} silver"
        rolls = {label: done for done in own for label in re.findall(r"roll\d+", str(done.payload["data"]))}
        shown = Counter(re.findall(r"roll\d+", "\n".join(party.public())))
        assert not rolls.keys() - shown, f"committed rolls were never shown: {sorted(rolls.keys() - shown)}"
        assert not shown.keys() - rolls, f"rolls were shown and not committed: {sorted(shown.keys() - rolls)}"
        results = {text for text in party.public() if re.search(r"roll\d", text)}
        assert len(results) == len(rolls), "a roll was shown with two different results"
        cut_off += sum(not succeeded(done) for done in rolls.values())
        repeated += shown.total() - len(shown)
    status, printed = await process.program("check")
    assert status == 0, printed
    return {
        "commands and presses sent": len(sent),
        "presses committed": sum(done.id in entries for done in presses),
        "presses committed and never answered": sum(done.id in entries and not done.callback for done in presses),
        "answered": len(answered),
        "committed": sum(done.id in entries for done in sent),
        "rolls cut off and posted after the restart": cut_off,
        "rolls shown a second time": repeated,
    }
