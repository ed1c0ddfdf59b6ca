"""Work on a whole SQLite file, done on a thread while the bot goes on."""

import asyncio
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.storage.database import LOCK_SECONDS
from bot.storage.diagnosis import CORRUPT, translated_errors
from bot.storage.errors import StorageError


async def require_sound(file: Path, *, thorough: bool = False) -> None:
    """Thorough also compares the indexes with their tables, and follows the foreign keys."""
    verdict = await _run(file, "PRAGMA integrity_check(1)" if thorough else "PRAGMA quick_check(1)")
    if verdict != [("ok",)] or (thorough and await _run(file, "PRAGMA foreign_key_check")):
        raise StorageError(CORRUPT)


async def snapshot(file: Path, target: Path) -> None:
    """A compact copy of one moment, with nothing of deleted rows in it."""
    await _run(file, "VACUUM INTO ?", str(target))


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """An empty file, for its owner's eyes only, that takes the target's name once it is whole and on the disk."""
    with translated_errors():
        target.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with tempfile.TemporaryDirectory(prefix=f"{target.name}.", suffix=".partial", dir=target.parent) as folder:
            draft = Path(folder, "draft.db")
            draft.touch(mode=0o600)
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(target)


async def _run(file: Path, sql: str, *parameters: str) -> list[tuple[object, ...]]:
    uri = f"{file.resolve().as_uri()}?mode=rw"  # Never creates the file. A read-only one is opened as that.
    with (
        translated_errors(),
        closing(sqlite3.connect(uri, timeout=LOCK_SECONDS, uri=True, check_same_thread=False)) as connection,
    ):
        work = asyncio.create_task(asyncio.to_thread(lambda: connection.execute(sql, parameters).fetchall()))
        try:
            return await asyncio.shield(work)
        except asyncio.CancelledError:
            connection.interrupt()  # Else a shutdown would wait for the whole file.
            await asyncio.gather(work, return_exceptions=True)
            raise
