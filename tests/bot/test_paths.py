"""Paths as hosts type them. Windows' rules are tried on any system, with pure paths."""

from pathlib import PurePosixPath, PureWindowsPath
from unittest.mock import patch

import pytest

from bot.paths import PathError, database_file, full_path, on_a_share
from tests.systems import posix_only

WINDOWS, POSIX = PureWindowsPath(r"Q:\settings"), PurePosixPath("/no/such/settings")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"sqlite:///C:\Users\ann\nk.db", r"C:\Users\ann\nk.db"),
        (r"sqlite://C:\Users\ann\nk.db", r"C:\Users\ann\nk.db"),
        ("sqlite:////C:/Users/ann/nk.db", r"C:\Users\ann\nk.db"),
        ("sqlite+aiosqlite:///C:/Users/ann/nk.db", r"C:\Users\ann\nk.db"),
        (r"C:\Users\Ann Lee\100% #1\campaigns", r"C:\Users\Ann Lee\100% #1\campaigns"),
        (r"C:\My%20Games\nk.db", r"C:\My%20Games\nk.db"),
        (r"sqlite:///C:\100% #1\nk.db", r"C:\100% #1\nk.db"),
        (r"\\server\share\nk.db", r"\\server\share\nk.db"),
        (r"sqlite:///\\server\share\nk.db", r"\\server\share\nk.db"),
        ("sqlite://///server/share/nk.db", r"\\server\share\nk.db"),
        (r"sqlite:///\\?\C:\long\nk.db", r"\\?\C:\long\nk.db"),
        (r"data\nk.db", r"Q:\settings\data\nk.db"),
    ],
)
def test_a_database_on_windows(typed, meant):
    with patch("os.path.exists", return_value=False), patch("os.path.isfile", return_value=False):  # Asks no server.
        assert str(database_file(typed, WINDOWS)) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("sqlite:////srv/a b#c/50%/who?.db", "/srv/a b#c/50%/who?.db"),
        ("/srv/a%20b/nk?mode=ro", "/srv/a%20b/nk?mode=ro"),
        ("nk.SQLite3", f"{POSIX}/nk.SQLite3"),
        (r"sqlite:///data\nk.db", f"{POSIX}/data/nk.db"),
    ],
)
def test_a_database_elsewhere(typed, meant):
    assert str(database_file(typed, POSIX)) == meant


@pytest.mark.parametrize(
    "text",
    ["postgresql://localhost/nk.db", "localhost/nk", "ann@localhost/nk.db", "sqlite:nk.db", "file:///C:/nk.db", ""],
)
def test_what_may_not_be_a_file_is_not_taken_for_one(text):
    assert database_file(text, WINDOWS) is None


@pytest.mark.parametrize(
    ("home", "typed", "advice"),
    [
        (WINDOWS, "sqlite:////server/share/nk.db", "part of a full path"),
        (WINDOWS, r"\server\share\nk.db", "part of a full path"),
        (WINDOWS, "C:nk.db", "part of a full path"),
        (WINDOWS, r"%LOCALAPPDATA%\nk.db", "isn't filled in"),
        (WINDOWS, r"C:\Users\%USERNAME%\nk.db", "isn't filled in"),
        (WINDOWS, r"sqlite:///$env:APPDATA\nk.db", "isn't filled in"),
        (WINDOWS, "D:/games\nk.db", "line break"),
        (POSIX, "$HOME/nk.db", "isn't filled in"),
        (POSIX, r"sqlite:///C:\Users\ann\nk.db", "isn't Windows"),
        (POSIX, "C:/Users/ann/nk.db", "isn't Windows"),
        (POSIX, r"\\server\share\nk.db", "isn't Windows"),
        (POSIX, "sqlite:///file:nk.db?mode=rwc&uri=true", "file: URI"),
        (POSIX, "sqlite:///My%20Games/nk.db", "two ways"),
        (POSIX, "sqlite:///nk.db?timeout=5", "two ways"),
        pytest.param(POSIX, "~no-such-user/nk.db", "nobody's home", marks=posix_only),
    ],
)
def test_a_doubtful_path_is_refused(home, typed, advice):
    with pytest.raises(PathError, match=advice):
        database_file(typed, home)


@pytest.mark.parametrize(
    ("typed", "there"),
    [
        ("a%20b.db", "a b.db"),
        ("a%20b.db", "a%20b.db"),
        ("nk.db?timeout=5", "nk.db"),
        ("$nk.db", "$nk.db"),
        pytest.param(r"a\b.db", r"a\b.db", marks=posix_only),
    ],
)
def test_a_database_that_is_there_still_opens_by_its_odd_url(tmp_path, typed, there):
    (tmp_path / there).touch()
    assert database_file(f"sqlite:///{typed}", tmp_path) == tmp_path / there


def test_a_url_that_fits_two_databases_is_refused(tmp_path):
    for name in ("a b.db", "a%20b.db"):
        (tmp_path / name).touch()
    with pytest.raises(PathError, match="two ways"):
        database_file("sqlite:///a%20b.db", tmp_path)


@pytest.mark.parametrize("typed", ["~/games/old", r"~\games\old"])
def test_a_tilde_is_the_home_folder(tmp_path, typed):
    assert full_path(typed, tmp_path) == tmp_path.home() / "games" / "old"


@pytest.mark.parametrize(
    ("path", "shared"),
    [(r"\\server\share\a", True), (r"\\?\UNC\server\share\a", True), (r"\\?\C:\a", False), (r"C:\a", False)],
)
def test_a_share_is_told_from_a_drive(path, shared):
    assert on_a_share(PureWindowsPath(path)) == shared
