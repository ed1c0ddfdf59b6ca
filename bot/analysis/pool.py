"""A bounded queue of jobs for one worker process, which is started when needed and released when idle."""

import asyncio
import logging
import multiprocessing
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from pebble import ProcessPool

from bot.analysis.process import initialize, worker_environment
from bot.analysis.worker import Job, compute, picture
from bot.message import File
from bot.render.figures import Analysis
from rules.refusal import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
# A fork would copy the bot's token, sockets and database locks. Pebble's type for this fits only POSIX.
_SPAWN: Any = multiprocessing.get_context("spawn")


class JobResult(NamedTuple):
    analysis: Analysis
    chart: File | None


@dataclass(kw_only=True)
class WorkerPool:
    """It holds no process or thread until it is first asked."""

    what: str  # Its jobs, in the plural.
    most_waiting: int
    most_each: int  # So that one user can't fill the queue.
    niceness: int
    seconds: float = 20  # For the analysis, and again for its chart. Far more than either should need.
    idle_seconds: float = 300
    initializer: Callable[[int], None] = initialize
    _waiting: Counter[int] = field(default_factory=Counter, init=False)
    _lock: asyncio.Lock = field(init=False)
    _idle_timer: asyncio.TimerHandle | None = field(default=None, init=False)
    _pool: ProcessPool | None = field(default=None, init=False)

    async def submit(self, user_id: int, job: Job) -> JobResult:
        async with self._turn(user_id):
            return await self._run(job)

    async def call(self, user_id: int, function: Callable[..., T], argument: object) -> T:
        """Any function that the worker can import."""
        async with self._turn(user_id):
            return await self._call_or_refuse(function, argument)

    @asynccontextmanager
    async def _turn(self, user_id: int) -> AsyncIterator[None]:
        if self._waiting[user_id] >= self.most_each:
            raise Refusal(f"You have {self.most_each} {self.what} waiting, which is the limit. Let them finish first.")
        if self._waiting.total() >= self.most_waiting:
            raise Refusal(f"I have {self.most_waiting} {self.what} waiting, which is the limit. Try again in a moment.")
        if not self._waiting:
            self._lock = asyncio.Lock()  # A lock is tied to one event loop, which a pool may outlive.
        if self._idle_timer:
            self._idle_timer.cancel()
        self._waiting[user_id] += 1
        try:
            async with self._lock:  # One at a time, so that a failure costs no other job and waiting isn't timed.
                yield
        finally:
            self._waiting -= Counter([user_id])
            if not self._waiting:
                self._idle_timer = asyncio.get_running_loop().call_later(self.idle_seconds, self.release)

    def release(self) -> None:
        """Ends the worker, without waiting for it. The next job starts another."""
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            Thread(target=self._pool.join).start()
        self._pool = None

    async def _call_or_refuse(self, function: Callable[..., T], argument: object) -> T:
        try:
            return await self._call(function, argument)
        except Refusal:
            raise
        except Exception as error:
            log.exception("The worker for %s failed or ran out of time", self.what)
            self.release()
            raise Refusal("I couldn't finish working that out. It is logged; try again in a moment.") from error

    async def _run(self, job: Job) -> JobResult:
        analysis = await self._call_or_refuse(compute, job)
        try:
            return JobResult(analysis, await self._call(picture, analysis))
        except Exception:
            log.exception("The worker for %s failed or ran out of time while drawing", self.what)
            self.release()
            return JobResult(analysis, None)

    async def _call(self, function: Callable[..., T], argument: object) -> T:
        if self._pool is None or not self._pool.active:  # Pebble gives up on a pool whose worker died while idle.
            self.release()
            self._pool = await asyncio.to_thread(self._start)
        try:
            # Pebble's own timeout runs only once a worker takes the job, and would miss one that hangs before that.
            async with asyncio.timeout(self.seconds):
                return await asyncio.wrap_future(self._pool.schedule(function, [argument]))
        except asyncio.CancelledError:
            self.release()  # Else Pebble starts a new worker, even while the bot is exiting.
            raise

    def _start(self) -> ProcessPool:
        pool = ProcessPool(max_workers=1, initializer=self.initializer, initargs=[self.niceness], context=_SPAWN)
        with worker_environment():
            _ = pool.active  # Pebble starts the process on first use.
        return pool
