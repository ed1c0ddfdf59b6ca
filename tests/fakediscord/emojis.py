"""The application's own emoji."""

from __future__ import annotations

import base64

from . import limits
from .messages import Messages
from .model import ApiError, Json, Request, Upload

MOST_EMOJIS = 2000


class Emojis(Messages):
    def __init__(self) -> None:
        super().__init__()
        self.emojis: dict[str, Json] = {}  # by id, which is also the image's key in ``cdn``

    def add_emoji(self, name: str, image: bytes) -> Json:
        emoji_id = self.store(Upload(name, image))["id"]
        self.emojis[emoji_id] = {"id": emoji_id, "name": name, "animated": False, "available": True, "roles": []}
        return self.emojis[emoji_id]

    def _list_emojis(self, _: Request) -> Json:
        return {"items": [*self.emojis.values()]}

    def _create_emoji(self, request: Request) -> Json:
        _, _, encoded = request.body["image"].partition(";base64,")
        name, image = request.body["name"], base64.b64decode(encoded)
        limits.require(limits.emoji(name, image, taken={emoji["name"] for emoji in self.emojis.values()}))
        if len(self.emojis) >= MOST_EMOJIS:
            raise ApiError(400, 30008, f"Maximum number of emojis reached ({MOST_EMOJIS})")
        return self.add_emoji(name, image)

    def _get_emoji(self, request: Request) -> Json:
        if emoji := self.emojis.get(request.args["emoji_id"]):
            return emoji
        raise ApiError(404, 10014, "Unknown Emoji")

    def _delete_emoji(self, request: Request) -> None:
        del self.emojis[self._get_emoji(request)["id"]]
