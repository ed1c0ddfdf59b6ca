"""How old an interaction is. Its id has Discord's time, and the host's clock may be wrong."""

import time
from collections import deque
from typing import NamedTuple

from discord.utils import snowflake_time

DEADLINE = 3.0  # Seconds in which Discord wants the first response.
_SAMPLES = 20


class Moment(NamedTuple):
    """By both of the host's clocks: one can be set back, and the other stops while the machine sleeps."""

    wall: float
    monotonic: float


def now() -> Moment:
    return Moment(time.time(), time.monotonic())


class DiscordClock:
    def __init__(self) -> None:
        # Discord's time, and when word of it arrived. Each lags by its time on the way, so the latest is the nearest.
        self._samples: deque[tuple[float, Moment]] = deque(maxlen=_SAMPLES)

    def age(self, interaction_id: int, at: Moment) -> float:
        guesses = (then + max(at.wall - seen.wall, at.monotonic - seen.monotonic) for then, seen in self._samples)
        return max(0, max(guesses, default=at.wall) - snowflake_time(interaction_id).timestamp())

    @property
    def is_set(self) -> bool:
        return bool(self._samples)

    def start_from(self, discords_time: float) -> None:
        """Any answer's date will do until there are interactions to go by."""
        self._samples.append((discords_time, now()))

    def answered(self, interaction_id: int, arrived: Moment) -> None:
        """Discord took the first response, which proves that the interaction wasn't too old."""
        if self.age(interaction_id, arrived) > DEADLINE:
            self._samples.clear()  # The host's clock has been set forward.
        self._samples.append((snowflake_time(interaction_id).timestamp(), arrived))
