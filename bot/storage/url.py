"""Reads a database URL as people write it, or the path of an SQLite file, and picks the driver."""

from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.paths import PathError, database_file
from bot.storage.errors import StorageError

_FORMS = "Write sqlite:///path/to/file.db, that path alone, or postgresql://user:password@host/database."


def read_url(text: str) -> URL:
    """No refusal quotes the URL, which may hold a password."""
    try:
        if file := database_file(text, Path()):
            return file_url(file)
        url = make_url(text)
    except PathError as error:
        raise StorageError(f"The database URL {error}.") from None
    except (ArgumentError, ValueError):
        raise StorageError(f"The database URL can't be read. {_FORMS}") from None
    if url.get_backend_name() == "sqlite":
        raise StorageError(f"The database URL names no file. {_FORMS}")
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise StorageError(f"The database URL is for neither SQLite nor PostgreSQL. {_FORMS}")
    if "@" in (url.host or ""):
        raise StorageError("The database URL has an @ in its password. Write it as %40.")
    if find_spec("asyncpg") is None:
        raise StorageError("PostgreSQL needs the asyncpg driver. Install Notchkeeper with its [postgres] extra.")
    # Hosting services hand out libpq's spelling.
    query = {"ssl" if key == "sslmode" else key: value for key, value in url.query.items()}
    return url.set(drivername="postgresql+asyncpg", query=query)


def file_url(file: Path) -> URL:
    # Resolved, so that two names for one file share one lock.
    return URL.create("sqlite+aiosqlite", database=str(file.expanduser().resolve()))


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database) if url.database and url.get_backend_name() == "sqlite" else None
