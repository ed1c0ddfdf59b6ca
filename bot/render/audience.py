"""Who will read a message."""

from collections.abc import Mapping
from typing import NamedTuple


class Audience(NamedTuple):
    secrets: str  # The campaign's setting.
    users: Mapping[int, int]  # By seat.
    referee: bool = False  # A referee, alone.
    seat: int | None = None  # Whose eyes alone, if it is private.

    @property
    def sees_hp(self) -> bool:
        return self.referee or self.secrets == "none"

    @property
    def sees_numbers(self) -> bool:
        """A monster's TN, HD, armour and the like."""
        return self.referee or self.secrets != "all"

    def mention(self, seat: int | None) -> str:
        """It shows as a name, and notifies only where a message's `ping` allows."""
        user_id = self.users.get(seat or 0)
        return f"<@{user_id}>" if user_id else "someone"
