"""Keeps a channel's edits within its limit, with some held back for the card that players are looking at."""

import time
from collections import deque

from bot.delivery.timing import Timing

RESERVED = 2


class EditWindow:
    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        self._times: deque[float] = deque(maxlen=timing.edits)

    def wait(self, *, urgent: bool) -> float:
        """Seconds until another edit may go."""
        allowed = self._timing.edits if urgent else self._timing.edits - RESERVED
        if len(self._times) < allowed:
            return 0
        return max(0, self._times[-allowed] + self._timing.edits_seconds - time.monotonic())

    def note(self) -> None:
        self._times.append(time.monotonic())
