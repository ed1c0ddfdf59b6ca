"""How fast the courier works, and how long it perseveres."""

import asyncio
import random
from collections import deque

from msgspec import Struct


class Pace(Struct, frozen=True, kw_only=True):
    # Discord allows a bot 50. The rest is room for discord.py's own retries. None: no limit, for a terminal.
    requests_per_second: int | None = 36
    tracker_seconds: float = 1.0
    hold_seconds: float = 120.0  # Longer than discord.py goes on retrying an interaction's answer.
    first_retry_seconds: float = 0.25
    longest_retry_seconds: float = 60.0
    attempts: int = 15  # About five minutes' worth.
    stop_seconds: float = 2.0

    def back_off(self, failures: int) -> float:
        """Jittered, so that channels which failed together don't come back together."""
        seconds = min(self.first_retry_seconds * 2.0 ** (failures - 1), self.longest_retry_seconds)
        return seconds * random.uniform(0.5, 1)


class Gate:
    """Lets so many requests through in any second, and urgent ones first."""

    def __init__(self, per_second: int | None) -> None:
        self._free = per_second
        self._urgent: deque[asyncio.Future[None]] = deque()
        self._patient: deque[asyncio.Future[None]] = deque()

    async def enter(self, *, urgent: bool) -> None:
        if self._free is None:
            return
        loop = asyncio.get_running_loop()
        if self._free:
            self._free -= 1
            loop.call_later(1, self._pass_on)
        else:
            turn = loop.create_future()
            (self._urgent if urgent else self._patient).append(turn)
            await turn

    def _pass_on(self) -> None:
        while waiting := self._urgent or self._patient:
            if not (turn := waiting.popleft()).cancelled():
                turn.set_result(None)
                asyncio.get_running_loop().call_later(1, self._pass_on)
                return
        self._free = (self._free or 0) + 1
