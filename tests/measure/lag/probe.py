"""The bot, noting each time that its event loop is held: python probe.py FILE ARGUMENT...

A line of FILE has a kind of hold and its seconds, or else the id of an interaction that is finished with.
Cards are redrawn without their usual pauses.
"""

import asyncio
import gc
import sys
import time
from functools import partial
from pathlib import Path

TICK = 0.001
LEAST = 0.002  # Shorter holds aren't noted.


def note(file, kind, seconds):
    if seconds > LEAST:
        file.write(f"{kind} {seconds}\n".encode())


async def tick(file):
    """Its lateness is all that another table would wait, threads and other programs included."""
    while True:
        due = time.monotonic() + TICK
        await asyncio.sleep(TICK)
        note(file, "lag", time.monotonic() - due)


def watch(file):
    run, ticking, collecting = asyncio.Handle._run, [], []

    def timed(handle):
        if not ticking:
            ticking.append(asyncio.create_task(tick(file)))
        began = time.thread_time()
        run(handle)
        note(file, "cpu", time.thread_time() - began)

    def collected(phase, _):
        """In whichever thread it runs, it stops them all."""
        if phase == "start":
            collecting.append(time.thread_time())
        else:
            note(file, "cpu", time.thread_time() - collecting.pop())

    asyncio.Handle._run = timed
    gc.callbacks.append(collected)


def noting_the_end(file, answer):
    async def noted(client, interaction, *arguments, **options):
        try:
            await answer(client, interaction, *arguments, **options)
        finally:
            file.write(f"done {interaction.id}\n".encode())

    return noted


if __name__ == "__main__":
    from bot.cli import main
    from bot.delivery import dispatcher
    from bot.discord.client import Notchkeeper

    dispatcher.Timing = partial(
        dispatcher.Timing,
        requests_per_second=None,
        writes_seconds=0,
        card_seconds=0,
        tracker_seconds=0,
        burst_gap_seconds=0,
    )
    with Path(sys.argv.pop(1)).open("ab", buffering=0) as holds:
        watch(holds)
        Notchkeeper.answer = noting_the_end(holds, Notchkeeper.answer)
        raise SystemExit(main())
