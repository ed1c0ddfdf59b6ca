"""Turns the errors of SQLite, PostgreSQL and the file system into StorageError."""

import errno
import logging
import sqlite3
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from bot.storage.errors import DatabaseUnavailable, StorageError

log = logging.getLogger(__name__)

FULL = "The disk that holds the bot's data is full. Whoever hosts the bot needs to free some space."
LOCKED = "The bot's database is locked by another program. Try again in a moment."
READ_ONLY = "The bot's database or its folder is read-only. Whoever hosts the bot needs to make it writable."
CORRUPT = "The bot's database is corrupt. Whoever hosts the bot needs to restore it from a backup."
UNOPENED = "The bot can't open its database file. Whoever hosts the bot needs to check its path and permissions."
DISK = "The bot can't read or write its disk, which may be full or failing. Whoever hosts the bot needs to check it."
LOST = "The bot has no connection to its database. Try again in a moment."
DENIED = "The database server refused the bot. Whoever hosts the bot needs to check the user, password and privileges."
ABSENT = "The database server has no database of that name. Whoever hosts the bot needs to create it."
UNKNOWN = "The bot's database failed. Whoever hosts the bot should read its log, and run `notchkeeper check`."

_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CORRUPT: CORRUPT,
    sqlite3.SQLITE_NOTADB: CORRUPT,
    sqlite3.SQLITE_CANTOPEN: UNOPENED,
    sqlite3.SQLITE_IOERR: DISK,
}
# A whole SQLSTATE, or the two characters of its class.
_BY_SQLSTATE = {
    "53100": FULL,
    "55P03": LOCKED,
    "40P01": LOCKED,
    "25006": READ_ONLY,
    "XX001": CORRUPT,
    "XX002": CORRUPT,
    "58030": DISK,
    "08": LOST,
    "57": LOST,
    "53300": LOST,
    "55000": LOST,  # Not accepting connections.
    "28": DENIED,
    "42501": DENIED,
    "3D000": ABSENT,
}
_BY_ERRNO = {errno.ENOSPC: FULL, errno.EDQUOT: FULL, errno.EROFS: READ_ONLY, errno.EACCES: READ_ONLY}


@contextmanager
def translated_errors() -> Iterator[None]:
    """Raises StorageError for a failure of the database. A broken constraint, or a bug, passes through."""
    try:
        yield
    except exc.IntegrityError:
        raise
    except Exception as error:
        sentence = _sentence(error)
        if sentence is None:
            raise
        if sentence == UNKNOWN:
            log.error("The database said: %.300s", getattr(error, "orig", error))
        raise (DatabaseUnavailable if sentence in (LOCKED, LOST) else StorageError)(sentence) from error


async def logging_failure(what: str, work: Awaitable[None]) -> None:
    """For work that nobody waits for, and that will be tried again."""
    try:
        await work
    except StorageError as error:
        log.error("%s failed: %s", what, error)
    except Exception:
        log.exception("%s failed", what)


def _sentence(error: BaseException) -> str | None:
    if isinstance(error, exc.DBAPIError):
        known = _sentence(error.orig) if error.orig else None
        return known or (LOST if error.connection_invalidated else UNKNOWN)
    if isinstance(error, sqlite3.Error):
        return _BY_SQLITE_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, UNKNOWN)
    if state := getattr(error, "sqlstate", None):
        return _BY_SQLSTATE.get(state) or _BY_SQLSTATE.get(state[:2], UNKNOWN)
    if getattr(error, "winerror", None) == 32:  # Windows won't replace or delete a file that is open elsewhere.
        return LOCKED
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno or 0, UNOPENED if error.filename else LOST)
    return LOCKED if isinstance(error, exc.TimeoutError) else None
