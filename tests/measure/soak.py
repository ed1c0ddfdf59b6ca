"""Soaks the real bot through the loopback Discord: python -m tests.measure.soak --help"""

import argparse
import asyncio
import sys
import time
from contextlib import nullcontext
from random import Random

from tests.databases import empty_postgres
from tests.measure.harness import bot_process, like_discord
from tests.measure.soaks import crowd, kills, posts, reconnects, redelivery

SOAKS = {"kills": kills, "posts": posts, "crowd": crowd, "redelivery": redelivery, "reconnects": reconnects}


async def run(name, *, size=None, seed=0, url=None, slow=False):
    """The seed fixes the load and the faults. The bot's dice, and where a kill lands, differ from run to run."""
    module = SOAKS[name]
    async with bot_process(url) as process:
        with like_discord(process.discord) if slow else nullcontext():
            figures = await module.soak(process, size or module.SHORT, Random(seed))
        log = process.discord.log
        assert "Traceback" not in log, log[log.index("Traceback") - 200 :][:4000]
    return figures


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.measure.soak", description=__doc__.partition(":")[0])
    parser.add_argument("name", nargs="?", choices=SOAKS, help="by default, all")
    parser.add_argument("--long", action="store_true", help="the full size, and not that of the tests")
    parser.add_argument("--size", type=int, metavar="N", help="so many kills, posts, bursts, commands or reconnects")
    parser.add_argument("--like-discord", action="store_true", help="with a network's delay and a channel's limits")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    parser.add_argument("--postgres", action="store_true", help="on PostgreSQL, under .ci/with-postgres")
    arguments, failed = parser.parse_args(), False
    for name in [arguments.name] if arguments.name else SOAKS:
        began, size = time.monotonic(), SOAKS[name].LONG if arguments.long else arguments.size
        try:
            with empty_postgres() if arguments.postgres else nullcontext() as url:
                figures = asyncio.run(run(name, size=size, seed=arguments.seed, url=url, slow=arguments.like_discord))
        except (AssertionError, TimeoutError) as failure:
            failed = True
            print(f"{name}: FAILED: {str(failure) or 'something awaited never happened'}", flush=True)
        else:
            print(f"{name}: holds ({time.monotonic() - began:.0f} s)")
            print(*(f"  {what}: {figure:,}" for what, figure in figures.items()), sep="\n", flush=True)
    return failed


if __name__ == "__main__":
    sys.exit(main())
