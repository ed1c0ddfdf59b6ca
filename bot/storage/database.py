"""Connections and transactions, alike on SQLite and PostgreSQL."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, Self

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage.batches import Batch, commit_batches, driver_of
from bot.storage.diagnosis import translated_errors
from bot.storage.url import sqlite_file

LOCK_SECONDS = 2  # Long enough to outlast a checkpoint, short enough that a player hears soon.
_PRAGMAS = (
    "synchronous=FULL",  # NORMAL can lose commits in a power cut.
    "fullfsync=ON",  # On macOS, a plain fsync leaves the data in the drive's cache.
    "checkpoint_fullfsync=ON",
    "foreign_keys=ON",
    "secure_delete=ON",
    "journal_size_limit=16000000",  # Else the log stays as large as it ever grew.
)


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self.file = sqlite_file(url)
        self._turn = asyncio.Lock()  # To write.
        self._thread = ThreadPoolExecutor(1, "commits")
        self._direct: sqlite3.Connection | None = None  # That thread's.
        if self.file:
            self._reads, self._writes = _sqlite(url, connections=3), _sqlite(url, connections=1)
        else:
            self._reads, self._writes = _postgres(url, "REPEATABLE READ", 4), _postgres(url, "READ COMMITTED", 1)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        """One consistent view of the database, which holds up no writer."""
        with translated_errors():
            async with self._reads.connect() as connection:
                if self.file:
                    await (await driver_of(connection)).execute("BEGIN")
                yield connection

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncConnection]:
        """One durable transaction."""
        with translated_errors():
            async with self._turn, self._writes.begin() as connection:
                if self.file:
                    await (await driver_of(connection)).execute("BEGIN IMMEDIATE")
                yield connection

    async def commit(self, batches: Sequence[Batch]) -> None:
        """One durable transaction. On SQLite it is one trip to a thread, since trips are most of a small one's time."""
        if not self.file:
            async with self.writing() as connection:
                for statement, rows in batches:
                    await connection.execute(statement, rows)
            return
        with translated_errors():
            async with self._turn:
                await asyncio.wrap_future(self._thread.submit(self._commit_directly, batches))

    def _commit_directly(self, batches: Sequence[Batch]) -> None:
        if self._direct is None:
            connection = sqlite3.connect(str(self.file), timeout=LOCK_SECONDS, isolation_level=None)
            for setting in _PRAGMAS:
                connection.execute(f"PRAGMA {setting}")
            self._direct = connection
        commit_batches(self._direct, batches, self._writes.dialect)

    async def pragma(self, setting: str) -> None:
        """Runs an SQLite pragma on the writing connections, outside any transaction. PostgreSQL has none."""
        if self.file:
            with translated_errors():
                async with self._turn, self._writes.connect() as connection:
                    await connection.exec_driver_sql(f"PRAGMA {setting}")
                    if self._direct:
                        await asyncio.wrap_future(self._thread.submit(self._direct.executescript, f"PRAGMA {setting}"))

    async def close(self) -> None:
        if direct := self._direct:
            self._direct = None
            await asyncio.wrap_future(self._thread.submit(direct.close))
        await self._reads.dispose()
        await self._writes.dispose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


def _sqlite(url: URL, connections: int) -> AsyncEngine:
    # The driver's own transactions begin late and leave out DDL, so they are off.
    driver = {"isolation_level": None, "timeout": LOCK_SECONDS}
    engine = create_async_engine(url, pool_size=connections, max_overflow=0, hide_parameters=True, connect_args=driver)

    @event.listens_for(engine.sync_engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for setting in _PRAGMAS:
            cursor.execute(f"PRAGMA {setting}")
        cursor.close()

    return engine


def _postgres(url: URL, isolation: str, connections: int) -> AsyncEngine:
    settings = {"lock_timeout": f"{LOCK_SECONDS}s", "application_name": "notchkeeper"}
    return create_async_engine(
        url,
        isolation_level=isolation,
        pool_size=connections,
        max_overflow=0,
        pool_pre_ping=True,  # So that a restart of the server costs no command.
        hide_parameters=True,
        connect_args={"timeout": 5, "command_timeout": 120, "server_settings": settings},
    )
