"""Work on a whole SQLite file, done on a thread while the bot goes on."""

import asyncio
import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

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
            flush(draft)
            draft.replace(target)
        with suppress(OSError):  # Windows and some shares can't flush a folder, which holds the new name.
            flush(target.parent)


def flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)  # Windows flushes only what it may write.
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            with suppress(OSError):  # It empties the drive's own cache, and a share has none.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def uri_of(file: PurePath) -> str:
    """It never creates the file, and opens a read-only one as that."""
    # Not `as_uri`: it makes a host of a share's server, and SQLite refuses any host.
    return f"file:{quote(os.fsencode(file), safe='')}?mode=rw"


async def _run(file: Path, sql: str, *parameters: str) -> list[tuple[object, ...]]:
    uri = uri_of(file.resolve())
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
