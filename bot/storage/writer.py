"""Commits for the whole process. Writers that arrive together share a transaction, and so one wait for the disk."""

import asyncio
import logging
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from bot.storage.database import Database
from bot.storage.errors import DatabaseUnavailable, StorageError
from bot.storage.statements import Write, batched

log = logging.getLogger(__name__)

IDLE_SECONDS = 0.05  # How long deferred writes wait for a commit to share.
RETRY_SECONDS = 5.0


@dataclass
class _Job:
    writes: list[Write]
    settle: Callable[[Exception | None], None]


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._jobs: list[_Job] = []
        self._deferred: dict[Hashable, list[Write]] = {}
        self._task: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._closed = False

    async def write(self, writes: list[Write], then: Callable[[bool], None] = lambda _: None) -> None:
        """Returns once the writes are durable. `then` hears whether they are, even if the caller is cancelled."""
        if self._closed:
            raise StorageError("The bot is shutting down. Try again in a moment.")
        outcome: asyncio.Future[None] = asyncio.get_running_loop().create_future()

        def settle(error: Exception | None) -> None:
            then(error is None)
            if outcome.cancelled():
                return
            if error is None:
                outcome.set_result(None)
            else:
                outcome.set_exception(error)

        self._jobs.append(_Job(writes, settle))
        self._start()
        await outcome

    def later(self, subject: Hashable, writes: list[Write]) -> None:
        """Defers a write that nobody waits for. It replaces any unwritten one on the same subject."""
        self._deferred[subject] = writes
        self._start_in(IDLE_SECONDS)

    async def flush(self) -> None:
        """Tries once to write all that is waiting."""
        if self._task:
            await asyncio.shield(self._task)
        await asyncio.shield(self._start())

    async def close(self) -> None:
        self._closed = True
        await self.flush()

    def _start_in(self, seconds: float) -> None:
        if self._timer is None and not self._closed:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._on_timer)

    def _on_timer(self) -> None:
        self._timer = None
        self._start()

    def _start(self) -> asyncio.Task[None]:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run(), name="writer")
        return self._task

    async def _run(self) -> None:
        while True:
            jobs, self._jobs = self._jobs, []
            await self._commit(jobs + self._take_deferred())
            if not self._jobs:
                break
        if self._deferred:
            self._start_in(IDLE_SECONDS)

    def _take_deferred(self) -> list[_Job]:
        if self._timer:
            self._timer.cancel()
        deferred, self._deferred, self._timer = self._deferred, {}, None

        def settle(error: Exception | None) -> None:
            if isinstance(error, StorageError):
                log.warning("Delivered posts can't be deleted yet: %s", error)
                self._deferred = deferred | self._deferred
                self._start_in(RETRY_SECONDS)
            elif error:
                log.error("Delivered posts couldn't be deleted", exc_info=error)

        return [_Job([write for writes in deferred.values() for write in writes], settle)] if deferred else []

    async def _commit(self, jobs: list[_Job]) -> None:
        if not jobs:
            return
        failure = None
        try:
            await self._database.commit(batched(write for job in jobs for write in job.writes))
        except Exception as error:
            failure = error
        if failure and len(jobs) > 1 and not isinstance(failure, DatabaseUnavailable):
            for job in jobs:  # One of them may be to blame, so each gets a try alone.
                await self._commit([job])
        else:
            for job in jobs:
                job.settle(failure)
