"""JSON written a piece at a time, since encoding megabytes in one call would hold up every table."""

from collections.abc import AsyncIterator
from io import BytesIO

import msgspec

from bot.storage.pacing import paced
from rules import limits


class Fields(dict[str, object]):
    """An object whose values are written one by one. An async iterator among them becomes a list."""


class _Parts:
    """A file in parts of one upload each, so that no step copies more than that."""

    def __init__(self) -> None:
        self.parts = [BytesIO()]

    def write(self, data: bytes) -> None:
        while (room := limits.UPLOAD_BYTES - self.parts[-1].tell()) < len(data):
            self.parts[-1].write(data[:room])
            self.parts.append(BytesIO())
            data = data[room:]
        self.parts[-1].write(data)


async def encode(document: Fields, *, laid_out: bool = True) -> list[bytes]:
    """In as many parts as it takes uploads."""
    file = _Parts()
    await _write(file, document, b"\n" if laid_out else b"")
    file.write(b"\n")
    return [part.getvalue() async for part in paced(file.parts)]


async def _write(file: _Parts, value: object, newline: bytes) -> None:
    """`newline` has this level's indent, and is empty for no layout."""
    inner, comma = newline and newline + b" ", b""
    if isinstance(value, Fields):
        file.write(b"{")
        for key, part in value.items():
            file.write(comma + inner + msgspec.json.encode(key) + (b": " if newline else b":"))
            await _write(file, part, inner)
            comma = b","
        file.write(newline + b"}")
    elif isinstance(value, AsyncIterator):
        file.write(b"[")
        async for part in value:
            file.write(comma + inner)
            await _write(file, part, inner)
            comma = b","
        file.write((comma and newline) + b"]")
    else:
        data = msgspec.json.encode(value)
        file.write(msgspec.json.format(data, indent=1).replace(b"\n", newline) if newline else data)
