"""How fast the dispatcher works, and how long it retries."""

import asyncio
import random
from collections import deque
from contextvars import ContextVar

from msgspec import Struct

HANGING_SECONDS = 10  # After this, an unanswered request gives up its permit.


class Timing(Struct, frozen=True, kw_only=True):
    # Discord allows a bot 50. The rest is for requests that aren't the outbox's. None: no limit, for a terminal.
    requests_per_second: int | None = 36
    # Discord publishes no limit on a channel's edits or posts. This is what bots report, with a margin for the network.
    writes: int = 5
    writes_seconds: float = 5.3
    card_seconds: float = 0.4  # Between two edits of the card at the bottom, so that several changes become one.
    tracker_seconds: float = 2.0  # The same, for any other card.
    burst_gap_seconds: float = 0.2  # Changes closer than this are a burst, whose end a card waits for.
    longest_burst_seconds: float = 1.0  # It waits no longer than this.
    overtake_seconds: float = 1.0  # How long a card that is a reply waits for older cards to be posted.
    token_seconds: float = 14 * 60  # Of the 15 minutes for which an interaction can edit its message.
    refused_seconds: float = 20.0  # For so long after a channel has refused a post, a token is tried first.
    hold_seconds: float = 120.0  # Longer than discord.py goes on retrying an interaction's answer.
    first_retry_seconds: float = 0.25
    longest_retry_seconds: float = 60.0
    attempts: int = 15  # About five minutes' worth.
    stop_seconds: float = 2.0

    def back_off(self, failures: int) -> float:
        """Jittered, so that channels which failed together don't come back together."""
        seconds = min(self.first_retry_seconds * 2.0 ** (failures - 1), self.longest_retry_seconds)
        return seconds * random.uniform(0.5, 1)


class RateLimiter:
    """Lets so many requests through in any second, and urgent ones first."""

    def __init__(self, per_second: int | None) -> None:
        self._free = per_second
        self._urgent: deque[asyncio.Future[Permit]] = deque()
        self._patient: deque[asyncio.Future[Permit]] = deque()

    async def acquire(self, *, urgent: bool) -> None:
        if self._free is None:
            return
        if self._free:
            self._free -= 1
            PERMIT.set(Permit(self, urgent))
        else:
            turn: asyncio.Future[Permit] = asyncio.get_running_loop().create_future()
            (self._urgent if urgent else self._patient).append(turn)
            PERMIT.set(await turn)

    def release(self) -> None:
        while waiting := self._urgent or self._patient:
            if not (turn := waiting.popleft()).cancelled():
                turn.set_result(Permit(self, waiting is self._urgent))
                return
        self._free = (self._free or 0) + 1


class Permit:
    """Good for one request. Its slot is released when it expires."""

    def __init__(self, limiter: RateLimiter, urgent: bool) -> None:
        self._limiter, self._urgent, self._used = limiter, urgent, False
        self._expiry: asyncio.TimerHandle | None = asyncio.get_running_loop().call_later(1, self._expire)

    async def use(self) -> None:
        """A retry, or a request that was kept waiting, queues for a new one."""
        if self._used or self._expiry is None:
            await self._limiter.acquire(urgent=self._urgent)
            await PERMIT.get().use()
        else:
            self._used = True
            self._expire_in(HANGING_SECONDS)

    def answered(self) -> None:
        """The second counts from now, since only an answer shows that Discord has counted the request."""
        self._expire_in(1)

    def _expire_in(self, seconds: float) -> None:
        if self._expiry:
            self._expiry.cancel()
            self._expiry = asyncio.get_running_loop().call_later(seconds, self._expire)

    def _expire(self) -> None:
        self._expiry = None
        self._limiter.release()


PERMIT: ContextVar[Permit] = ContextVar("permit")  # The latest of this task, if it has acquired one.
