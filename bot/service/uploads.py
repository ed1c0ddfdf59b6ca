"""Files that wait in memory for their sender to confirm an import."""

from rules.refusal import Refusal

MOST_WAITING = 8


class Uploads:
    def __init__(self) -> None:
        self._waiting: dict[int, tuple[str, bytes]] = {}  # By user, oldest first.

    def hold(self, user_id: int, token: str, data: bytes) -> None:
        self._waiting.pop(user_id, None)
        self._waiting[user_id] = token, data
        if len(self._waiting) > MOST_WAITING:
            del self._waiting[next(iter(self._waiting))]

    def take(self, user_id: int, token: str) -> bytes:
        if user_id not in self._waiting or self._waiting[user_id][0] != token:
            raise Refusal("I no longer have that file. Attach it to /campaign import again.")
        return self._waiting.pop(user_id)[1]
