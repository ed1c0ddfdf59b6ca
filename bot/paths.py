"""Paths as hosts type them, on any system. One that could mean two things is refused."""

import os
import re
from pathlib import PurePath, PureWindowsPath
from typing import TypeVar
from urllib.parse import unquote

P = TypeVar("P", bound=PurePath)

# Before a drive letter, people give any number of slashes.
_SQLITE_URL = re.compile(r"sqlite(?:\+\w+)?:(?:/{2,4}(?=[A-Za-z]:[\\/])|///)(.+)", re.DOTALL)
_SCHEME = re.compile(r"[\w+]{2,}:")
_BARE_FILE = re.compile(r"(?:[A-Za-z]:|[\\/]|[.~][\\/]).*|[^@]*\.(?:db|sqlite3?)", re.DOTALL | re.IGNORECASE)
_URL_SYNTAX = re.compile(r"%[0-9A-Fa-f]{2}|\?\w+=")
_VARIABLE = re.compile(r"(?:^|[\\/])%\w+%(?:[\\/]|$)|^\$")


class PathError(ValueError):
    """`str()` goes on from the setting's name, and says what to write."""


def database_file(text: str, home: P) -> P | None:
    """The SQLite file that a URL or a bare path names. None if the text is neither."""
    url = _SQLITE_URL.fullmatch(text)
    if not url:
        return full_path(text, home) if _BARE_FILE.fullmatch(text) and not _SCHEME.match(text) else None
    if url[1].startswith((":memory:", "?")):
        return None
    typed = full_path(url[1], home)
    # In a URL, %20 may be a space and ? may begin options. A database that is there shows which was meant.
    readings = {typed, type(home)(unquote(str(typed).partition("?")[0]))}
    found = [file for file in readings if os.path.isfile(file)]  # noqa: PTH113  They may be pure paths.
    if len(found) > 1 or (not found and _URL_SYNTAX.search(url[1])):
        raise PathError("has a % or a ? that could be read in two ways. Give the file's path alone, with no sqlite:///")
    return found[0] if found else typed


def full_path(text: str, home: P) -> P:
    """A relative one starts from `home`, which also tells what kind of system this is."""
    path = home / os.path.expanduser(text)  # noqa: PTH111  Unlike pathlib's, it raises nothing on odd text.
    if os.path.exists(path):  # noqa: PTH110
        return path  # However odd its name, data that is there stays in reach.
    on_windows, as_windows = isinstance(home, PureWindowsPath), PureWindowsPath(text)
    if re.search(r"[\x00-\x1f]", text):
        raise PathError("holds a tab, a line break or the like. Put a path in 'single quotes', on one line")
    if text.startswith("file:"):
        raise PathError("is a file: URI. Give the plain path")
    if _VARIABLE.search(text):
        raise PathError("has a %VARIABLE% or $VARIABLE, which isn't filled in. Write it out, or use ~ for your home")
    if on_windows and bool(as_windows.drive) != bool(as_windows.root):
        raise PathError(r"is only part of a full path. Begin it as in 'C:\folder' or '\\server\share'")
    if not on_windows and as_windows.anchor and not text.startswith("/"):
        raise PathError("is a Windows path, and this isn't Windows. Give the path as this system knows it")
    expanded = os.path.expanduser(text if text.startswith("/") else text.replace("\\", "/"))  # noqa: PTH111
    if expanded.startswith("~"):
        raise PathError("begins with a ~ that is nobody's home folder. Write the path out")
    return home / expanded


def on_a_share(file: PurePath) -> bool:
    """Windows resolves a mapped drive to its share. Other systems' mounts look like any folder."""
    return file.drive.startswith("\\\\") and not file.drive.endswith(":")
