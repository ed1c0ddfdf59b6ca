"""The text of a file, however an editor saved it."""

from json import detect_encoding

_LEGACY = "windows-1252"


def decode(data: bytes, *, lenient: bool = False) -> str:
    """UTF-8, 16 or 32, with or without a mark; and if `lenient`, what spreadsheets save on Western Windows."""
    from bs4 import UnicodeDammit  # Only now, since most runs read no file.

    # It tries these in order. Statistical detectors misread short tables.
    found = UnicodeDammit(data, [detect_encoding(data), _LEGACY, "latin-1"])
    if not lenient and not str(found.original_encoding).startswith("utf"):
        raise UnicodeError("not Unicode text")
    return found.unicode_markup or ""
