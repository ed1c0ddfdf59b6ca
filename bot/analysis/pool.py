"""A bounded queue of jobs for one worker process, which is started when needed and let go when idle."""

import asyncio
import logging
from collections import Counter
from concurrent.futures import Future
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NamedTuple

from msgspec import DecodeError, msgpack

from bot.analysis.process import COMMAND, WorkerProcess
from bot.analysis.wire import Analysis, Job, Refused
from bot.message import File
from rules.refusal import Refusal

log = logging.getLogger(__name__)

_ANALYSES: msgpack.Decoder[Analysis | Refused] = msgpack.Decoder(Analysis | Refused)
_CHARTS: msgpack.Decoder[File | None] = msgpack.Decoder(File | None)
_LOST = (EOFError, OSError, DecodeError)


class JobResult(NamedTuple):
    analysis: Analysis
    chart: File | None


@dataclass(kw_only=True)
class WorkerPool:
    """A thread waits on the pipes, so the event loop never does. It holds nothing until it is first asked."""

    what: str  # Its jobs, in the plural.
    most_waiting: int
    most_each: int  # So that one user can't fill the queue.
    niceness: int
    seconds: float = 20  # For the finding, and again for its chart. Far more than either should need.
    idle_seconds: float = 300
    command: tuple[str, ...] = COMMAND
    _waiting: Counter[int] = field(default_factory=Counter, init=False)
    _jobs: SimpleQueue[tuple[Job, Future[JobResult]]] = field(default_factory=SimpleQueue, init=False)
    _thread: Thread | None = field(default=None, init=False)
    _worker: WorkerProcess | None = field(default=None, init=False)

    async def submit(self, user_id: int, job: Job) -> JobResult:
        if self._waiting[user_id] >= self.most_each:
            raise Refusal(f"You have {self.most_each} {self.what} waiting, which is the limit. Let them finish first.")
        if self._waiting.total() >= self.most_waiting:
            raise Refusal(f"I have {self.most_waiting} {self.what} waiting, which is the limit. Try again in a moment.")
        if self._thread is None:
            self._thread = Thread(target=self._serve, name=self.what, daemon=True)
            self._thread.start()
        result: Future[JobResult] = Future()
        self._jobs.put((job, result))
        self._waiting[user_id] += 1
        try:
            return await asyncio.wrap_future(result)
        finally:
            self._waiting -= Counter([user_id])

    def _serve(self) -> None:
        while True:
            try:
                job, result = self._jobs.get(timeout=self.idle_seconds if self._worker else None)
            except Empty:
                self._let_go()
                continue
            if result.set_running_or_notify_cancel():
                try:
                    result.set_result(self._see(job))
                except Exception as error:
                    result.set_exception(error)

    def _see(self, job: Job) -> JobResult:
        if self._worker is None or not self._worker.alive:
            self._let_go()
            self._worker = WorkerProcess(self.command, self.niceness)
        try:
            analysis = _ANALYSES.decode(self._worker.reply(self.seconds, to=job))
        except _LOST as error:
            log.error("The worker for %s died or ran out of time: %r", self.what, error)
            self._let_go()
            raise Refusal("I couldn't finish working that out. It is logged; try again in a moment.") from error
        if isinstance(analysis, Refused):
            raise Refusal(analysis.why)
        try:
            return JobResult(analysis, _CHARTS.decode(self._worker.reply(self.seconds)))
        except _LOST as error:
            log.error("The worker for %s died or ran out of time while drawing: %r", self.what, error)
            self._let_go()
            return JobResult(analysis, None)

    def _let_go(self) -> None:
        if self._worker:
            self._worker.end()
        self._worker = None
