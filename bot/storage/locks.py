"""Keeps a second process off the same servers. Both kinds of lock end with their process, however it dies."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

from sqlalchemy import URL, NullPool, func, select, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.config import Shards
from bot.storage.diagnosis import translated_errors
from bot.storage.errors import DatabaseUnavailable, StorageError
from bot.storage.url import sqlite_file

# PostgreSQL's advisory locks have two keys. A shard's are (_SPACE + shard count, shard id).
_SPACE = 0x4E000000
_OTHER_COUNTS = text(
    "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2"
    " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    f" AND classid::bigint BETWEEN {_SPACE + 1} AND {_SPACE + 0xFFFFFF} AND classid::bigint <> :own"
)


class FileLock:
    """An exclusive transaction on an empty SQLite file beside the real one: a lock that works on every system."""

    def __init__(self, file: Path) -> None:
        self._file = file

    @asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        with translated_errors():
            self._file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            lock = sqlite3.connect(f"{self._file}-lock", timeout=0, isolation_level=None)
        with closing(lock):
            try:
                with translated_errors():
                    lock.execute("PRAGMA journal_mode=OFF")
                    lock.execute("BEGIN EXCLUSIVE")
            except DatabaseUnavailable:
                raise StorageError(f"Another Notchkeeper is already using {self._file}. Stop it first.") from None
            yield

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        yield  # Whoever holds the file is alone already.

    async def renew(self) -> None:
        """A file lock can't lapse."""


class ShardLock:
    """An advisory lock for each shard, on a connection of their own."""

    _connection: AsyncConnection

    def __init__(self, url: URL, shards: Shards) -> None:
        self._engine = create_async_engine(
            url, poolclass=NullPool, isolation_level="AUTOCOMMIT", connect_args={"timeout": 5}
        )
        self._key, self._ids = _SPACE + (shards.count or 1), shards.own

    @asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        with translated_errors():
            self._connection = await self._engine.connect()
        try:
            await self._take()
            yield
        finally:
            await self._connection.close()

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        """Makes processes that start together take turns."""
        with translated_errors():
            await self._connection.execute(select(func.pg_advisory_lock(_SPACE, 0)))
            try:
                yield
            finally:
                await self._connection.execute(select(func.pg_advisory_unlock(_SPACE, 0)))

    async def renew(self) -> None:
        """Takes the locks again, in case a restart of the server has dropped them."""
        with translated_errors():
            with suppress(DBAPIError):
                await self._connection.execute(select(1))
            await self._connection.rollback()  # Lets a lost connection be made anew.
        await self._take()

    async def _take(self) -> None:
        # The server takes a moment to notice that a killed predecessor has gone.
        for _ in range(10):
            async with self.alone():
                obstacle = await self._try_locks()
            if obstacle is None:
                return
            await asyncio.sleep(0.1)
        raise StorageError(f"Another Notchkeeper is already using this database {obstacle}. Stop it first.")

    async def _try_locks(self) -> str | None:
        if await self._connection.scalar(_OTHER_COUNTS, {"own": self._key}):
            return "with a different shard count"
        for shard in self._ids:
            if not await self._connection.scalar(select(func.pg_try_advisory_lock(self._key, shard))):
                return f"for shard {shard}"
        return None


Lock = FileLock | ShardLock


def lock_for(url: URL, shards: Shards) -> Lock:
    file = sqlite_file(url)
    return FileLock(file) if file else ShardLock(url, shards)
