"""Soaks the real bot through the loopback Discord: python -m tests.measure.soak [NAME] [--long] [--seed N]"""

import argparse
import asyncio
import sys
import time
from contextlib import nullcontext
from random import Random

from tests.databases import empty_postgres
from tests.measure.harness import bot_process
from tests.measure.soaks import crowd, kills, posts, reconnects, redelivery

SOAKS = {"kills": kills, "posts": posts, "crowd": crowd, "redelivery": redelivery, "reconnects": reconnects}


async def run(name, *, long=False, seed=0, url=None):
    """The seed fixes the load and the faults. The bot's dice, and where a kill lands, differ from run to run."""
    module = SOAKS[name]
    async with bot_process(url) as process:
        figures = await module.soak(process, module.LONG if long else module.SHORT, Random(seed))
        log = process.discord.log
        assert "Traceback" not in log, log[log.index("Traceback") - 200 :][:4000]
    return figures


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.measure.soak", description=__doc__.partition(":")[0])
    parser.add_argument("name", nargs="?", choices=SOAKS, help="by default, all")
    parser.add_argument("--long", action="store_true", help="the full size, and not that of the tests")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    parser.add_argument("--postgres", action="store_true", help="on PostgreSQL, under .ci/with-postgres")
    arguments, failed = parser.parse_args(), False
    for name in [arguments.name] if arguments.name else SOAKS:
        began = time.monotonic()
        try:
            with empty_postgres() if arguments.postgres else nullcontext() as url:
                figures = asyncio.run(run(name, long=arguments.long, seed=arguments.seed, url=url))
        except (AssertionError, TimeoutError) as failure:
            failed = True
            print(f"{name}: FAILED: {str(failure) or 'something awaited never happened'}", flush=True)
        else:
            print(f"{name}: holds ({time.monotonic() - began:.0f} s)")
            print(*(f"  {what}: {figure:,}" for what, figure in figures.items()), sep="\n", flush=True)
    return failed


if __name__ == "__main__":
    sys.exit(main())
