"""What Windows and macOS need of the storage, as far as any system can show it."""

import errno
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import pytest

from bot.storage import maintenance, opening, sqlite_files
from bot.storage.diagnosis import translated_errors
from bot.storage.errors import StorageError
from tests.bot.storage.samples import commit, found
from tests.systems import posix_only


async def setting(connection, name):
    return (await connection.exec_driver_sql(f"PRAGMA {name}")).scalar()


async def test_commits_and_checkpoints_ask_for_a_full_flush(sqlite_store):
    for transaction in sqlite_store.database.writing, sqlite_store.database.reading:  # A reader may checkpoint.
        async with transaction() as connection:
            assert [await setting(connection, name) for name in ("fullfsync", "checkpoint_fullfsync")] == [1, 1]


@posix_only
def test_on_macos_a_backup_and_then_its_name_are_fully_flushed(tmp_path, monkeypatch):
    target, flushed = tmp_path / "copy.db", []

    def fcntl(descriptor, command):
        flushed.append((os.fstat(descriptor).st_ino, command, target.exists()))
        raise OSError("as on a share, where it must do no harm")

    monkeypatch.setattr(sqlite_files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=51))
    with sqlite_files.replacing(target) as draft:
        draft.write_bytes(b"whole")
    assert flushed == [(target.stat().st_ino, 51, False), (tmp_path.stat().st_ino, 51, True)]


def test_the_uri_of_a_file_on_a_share_has_no_host():
    uri = urlsplit(sqlite_files.uri_of(PureWindowsPath(r"\\server\share\50% #1.db")))
    assert (uri.netloc, unquote(uri.path), uri.query) == ("", r"\\server\share\50% #1.db", "mode=rw")


@posix_only
def test_sqlite_opens_the_uri_of_a_path_that_begins_with_two_slashes(tmp_path):
    (file := tmp_path / "nk.db").touch()
    with closing(sqlite3.connect(sqlite_files.uri_of(PurePosixPath(f"/{file}")), uri=True)) as connection:
        connection.execute("CREATE TABLE opened (yes)")
    assert file.stat().st_size


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("name", ["Zoë's 100% #1", "a%20b [2]", pytest.param("who?mode=ro", marks=posix_only)])
async def test_a_database_in_an_odd_place_is_backed_up_and_restored(
    tmp_path, open_store, backups, monkeypatch, name, shared
):
    monkeypatch.setattr(opening, "on_a_share", lambda file: shared)
    file = tmp_path / name / f"{name}.db"
    store = await open_store(str(file))
    async with store.database.writing() as connection:
        assert await setting(connection, "journal_mode") == ("delete" if shared else "wal")
    stored = await found(store)
    copy = await maintenance.backup(str(file), backups, None)
    await commit(store, stored)
    await store.close()
    await maintenance.restore(str(file), backups, copy, lambda kind, body: None)
    assert await (await open_store(str(file))).load(stored.id) == stored
    assert file.exists() and {path.name for path in tmp_path.iterdir()} == {name, "backups"}


async def test_a_doubtful_path_from_the_environment_makes_no_file(tmp_path, open_store, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(StorageError, match="The database URL has a %VARIABLE%"):
        await open_store(r"sqlite:///%APPDATA%\nk.db")
    assert not any(tmp_path.iterdir())


def test_a_file_that_windows_finds_open_elsewhere_is_locked_and_not_read_only():
    error = PermissionError(errno.EACCES, "It is being used by another process", "nk.db")
    error.winerror = 32
    with pytest.raises(StorageError, match="locked by another program"), translated_errors():
        raise error


async def test_a_replaced_database_is_kept_with_its_rollback_journal(sqlite_store, sqlite_url, backups, tmp_path):
    copy = await maintenance.backup(sqlite_url, backups, None)
    await sqlite_store.close()
    (tmp_path / "test.db-journal").write_bytes(b"left by a crash")
    _, kept = await maintenance.restore(sqlite_url, backups, copy, lambda kind, body: None)
    assert kept.with_suffix(".db-journal").read_bytes() == b"left by a crash"
