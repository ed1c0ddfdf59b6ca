"""Every interaction comes again: while it runs, after its answer, and after a restart. It applies once."""

import asyncio

from tests.measure.party import Party, succeeded

SHORT, LONG = 20, 2000
PER_PROCESS = 100


async def soak(process, commands, random):
    discord, party, repeats = process.discord, Party(process.discord), 0
    await process.start()
    await party.seated()

    async def pay_again_and_again(times):
        paying = asyncio.create_task(party.pay(random.choice(party.players)))
        await asyncio.sleep(0)
        for _ in range(times):
            await discord.redeliver(next(reversed(discord.interactions.values())))
        done = await paying
        assert succeeded(done), "a redelivery took the place of the first answer"
        await discord.redeliver(done)
        return done

    for first in range(0, commands, PER_PROCESS):
        times = [random.randint(1, 3) for _ in range(min(PER_PROCESS, commands - first))]
        paid = [await pay_again_and_again(count) for count in times]
        await process.kill()
        await process.start()
        for done in paid:
            await discord.redeliver(done)
        await party.do(party.referee, "roll", expression="d6")  # It waits its turn behind them.
        repeats += sum(times) + 2 * len(paid)
    assert (taken := await party.paid(process)) == commands, f"{commands} payments took {taken} silver"
    return {"commands": commands, "redeliveries": repeats}
