"""Files that wait in memory for their sender to confirm an import."""

from cachetools import FIFOCache

from rules.refusal import Refusal

MOST_WAITING = 8


class Uploads:
    def __init__(self) -> None:
        self._waiting: FIFOCache[int, tuple[str, bytes]] = FIFOCache(MOST_WAITING)  # By user.

    def hold(self, user_id: int, token: str, data: bytes) -> None:
        self._waiting[user_id] = token, data

    def take(self, user_id: int, token: str) -> bytes:
        if user_id not in self._waiting or self._waiting[user_id][0] != token:
            raise Refusal("I no longer have that file. Attach it to /campaign import again.")
        return self._waiting.pop(user_id)[1]
