"""JSON written a piece at a time, since encoding megabytes in one call would hold up every table."""

import asyncio
from collections.abc import AsyncIterator
from io import BytesIO

import msgspec

from bot.caller import Reply
from bot.render.replies import file_reply


class Fields(dict[str, object]):
    """An object whose values are written one by one. An async iterator among them becomes a list."""


async def encode(document: Fields, *, laid_out: bool = True) -> bytes:
    file = BytesIO()
    await _write(file, document, b"\n" if laid_out else b"")
    file.write(b"\n")
    return file.getvalue()


async def reply_with(text: str, name: str, data: bytes) -> Reply:
    return await asyncio.to_thread(file_reply, text, name, data)  # It may copy the data into many parts.


async def _write(file: BytesIO, value: object, newline: bytes) -> None:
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
