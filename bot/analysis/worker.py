"""The process that does the heavy work: `python -m bot.analysis.worker`, with jobs on its standard input."""

import os
import signal
import sys
import time
import traceback
from contextlib import suppress
from queue import SimpleQueue
from random import Random
from threading import Thread
from typing import IO

from msgspec import msgpack

from bot.analysis.wire import Analysis, Job, Refused, receive, send
from bot.message import File
from bot.render.charts.contents import chart_of
from rules.dice.source import RandomDice
from rules.forecast.summary import forecast
from rules.odds.question import OddsRequest, answer
from rules.refusal import Refusal

PLAYING_SECONDS = 4.0
_JOBS: msgpack.Decoder[Job] = msgpack.Decoder(Job)


def compute(job: Job) -> Analysis:
    if isinstance(job, OddsRequest):
        return answer(job, RandomDice(Random(0)))  # Seeded, so that even an estimate is the same each time.
    deadline = time.monotonic() + PLAYING_SECONDS
    return forecast(job, RandomDice(Random()), lambda: time.monotonic() > deadline)


def picture(analysis: Analysis) -> File | None:
    try:
        from bot.render.charts.drawing import draw  # Only now: matplotlib is slow to load, and may be broken.

        chart = chart_of(analysis)
        return File(f"{chart.name}.png", draw(chart), chart.alt_text)
    except Exception:
        traceback.print_exc()
        return None


def _listen(pipe: IO[bytes], jobs: SimpleQueue[bytes]) -> None:
    """The pipe closes however the bot ends, and this process goes at once, even in the middle of a job."""
    with suppress(EOFError, OSError):
        while True:
            jobs.put(receive(pipe))
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle.
    replies, sys.stdout = sys.stdout.buffer, sys.stderr  # A stray print mustn't garble a reply.
    jobs: SimpleQueue[bytes] = SimpleQueue()
    # Not sys.stdin itself: Python aborts if it exits while a thread holds that.
    Thread(target=_listen, args=(os.fdopen(os.dup(0), "rb"), jobs), daemon=True).start()
    while True:
        try:
            analysis = compute(_JOBS.decode(jobs.get()))
        except Refusal as refusal:
            send(replies, Refused(str(refusal)))
        else:
            send(replies, analysis)
            send(replies, picture(analysis))


if __name__ == "__main__":
    main()
