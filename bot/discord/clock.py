"""How old an interaction is. Its id has Discord's time, and the host's clock may be wrong."""

import time
from collections import deque

from discord.utils import snowflake_time

DEADLINE = 3.0  # Seconds in which Discord wants the first response.
_SAMPLES = 20


class DiscordClock:
    def __init__(self) -> None:
        # How far Discord's clock led the host's, less the time on the way. So the greatest is the nearest.
        self._leads: deque[float] = deque(maxlen=_SAMPLES)

    def age(self, interaction_id: int) -> float:
        return max(0, time.time() + max(self._leads, default=0) - snowflake_time(interaction_id).timestamp())

    @property
    def is_set(self) -> bool:
        return bool(self._leads)

    def start_from(self, discords_time: float) -> None:
        """Any answer's date will do until there are interactions to go by."""
        self._leads.append(discords_time - time.time())

    def answered(self, interaction_id: int, *, arrived: float, age: float) -> None:
        """Discord took the first response, which proves that the interaction wasn't too old."""
        if age > DEADLINE:
            self._leads.clear()  # The host's clock has been set forward.
        self._leads.append(snowflake_time(interaction_id).timestamp() - arrived)
