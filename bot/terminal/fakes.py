"""Fakes of the few Discord objects that the cogs read."""

import string
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace

import discord

from bot.caller import Caller
from bot.frontend import Frontend

_DIGITS = string.digits + string.ascii_lowercase
_LONGEST_SPELLED = 10
_UNSPELLED: int = 36**_LONGEST_SPELLED


class NameRegistry:
    """Gives names steady ids. A short plain name is its id in base 36, so it can be read back on another day."""

    def __init__(self) -> None:
        self._names: dict[int, str] = {}

    def id_of(self, name: str) -> int:
        plain = name.casefold()
        spelled = len(plain) <= _LONGEST_SPELLED and set(plain) <= set(_DIGITS) and plain[:1] not in ("", "0")
        number = int(plain, 36) if spelled else _UNSPELLED + zlib.crc32(plain.encode(errors="replace"))
        self._names[number] = name
        return number

    def is_own(self, number: int) -> bool:
        """Discord's ids count time, and were past all of these before it opened."""
        return number < _UNSPELLED + 2**32

    def name_of(self, number: int) -> str:
        if number in self._names or number >= _UNSPELLED:
            return self._names.get(number, "someone")
        name = ""
        while number:
            number, digit = divmod(number, 36)
            name = _DIGITS[digit] + name
        return name


@dataclass
class Interaction:
    client: Frontend
    caller: Caller
    namespace: SimpleNamespace = field(default_factory=SimpleNamespace)


@dataclass
class User:
    id: int
    bot: bool = False


@dataclass
class Channel:
    id: int
    type: discord.ChannelType = discord.ChannelType.text
    parent_id: int | None = None
    permissions: discord.Permissions = field(default_factory=discord.Permissions.all)


@dataclass
class Attachment:
    path: Path

    @property
    def size(self) -> int:
        return self.path.stat().st_size

    async def read(self) -> bytes:
        return self.path.read_bytes()
