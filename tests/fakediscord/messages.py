"""Messages in channels: posting, editing, pinning, and whom they notify."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import UTC, datetime

from . import limits
from . import model as m
from .gateway import Gateway
from .launcher import HOST
from .model import ApiError, Channel, Json, Request, Upload


def _pinged(data: Json) -> list[str]:
    """The mentions in a message body that it allows: "everyone", a user id or "&" + a role id."""
    text = " ".join([data.get("content") or "", *(c.get("content", "") for c in limits.walk(data.get("components")))])
    allowed = data.get("allowed_mentions")
    if allowed is None:
        allowed = {"parse": ["everyone", "users", "roles"]}
    parse = allowed.get("parse", ())
    found = ["everyone"] if "everyone" in parse and re.search("@(everyone|here)", text) else []
    for mark, number in re.findall(r"<@([!&]?)(\d+)>", text):
        kind, prefix = ("roles", "&") if mark == "&" else ("users", "")
        if kind in parse or number in map(str, allowed.get(kind, ())):
            found.append(prefix + number)
    return found


class Messages(Gateway):
    def __init__(self) -> None:
        super().__init__()
        self.pings: list[str] = []  # every mention that was allowed, even in an edit
        self.notified: list[str] = []  # only those that Discord tells the user about
        self.on_write: Callable[[Json], None] = lambda _: None  # told of each message that is sent or edited
        self.cdn: dict[str, bytes] = {}
        self._nonces: dict[str, Json] = {}
        self.selected: dict[tuple[str, str], list[str]] = {}  # what a select shows, by message and custom_id

    def store(self, upload: Upload) -> Json:
        key = self.snowflake()
        self.cdn[key] = upload.data
        url = f"http://{HOST}:{self.port}/cdn/{key}"
        return {"id": key, "filename": upload.filename, "size": len(upload.data), "url": url, "proxy_url": url}

    def _write(self, message: Json, data: Json, files: list[Upload], keep: int = m.COMPONENTS_V2) -> Json:
        """Apply ``data`` to ``message``, or change nothing. Only the flags in ``keep`` can be set."""
        if any(len(f.data) > 10 << 20 for f in files):
            raise ApiError(413, 40005, "Request entity too large")
        new = {**message, "flags": message["flags"] & ~m.LOADING | (data.get("flags") or 0) & keep}
        for key in ("content", "embeds", "components"):
            if key in data:
                new[key] = data[key] or type(message[key])()
        if "attachments" in data:
            kept = {str(a["id"]) for a in data["attachments"] or ()}
            new["attachments"] = [a for a in message["attachments"] if a["id"] in kept]
        new["attachments"] = new["attachments"] + [self.store(f) for f in files]
        limits.require(limits.message({**new, "nonce": data.get("nonce", "")}))
        if not any((new["content"].strip(), new["embeds"], new["components"], new["attachments"])):
            raise ApiError(400, 50006, "Cannot send an empty message")
        self.pings += _pinged(data)
        message.update(new)
        self.selected = {key: values for key, values in self.selected.items() if key[0] != message["id"]}
        self.on_write(message)
        return message

    def _create(self, channel: Channel, data: Json, files: list[Upload], *, loading: bool = False) -> Json:
        message: Json = {
            "id": self.snowflake(),
            "channel_id": channel.id,
            "author": self.bot.payload(),
            "timestamp": datetime.now(UTC).isoformat(),
            "edited_timestamp": None,
            "type": 0,
            "flags": 0,
            "content": "",
            **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
            **{key: [] for key in ("embeds", "components", "attachments", "mentions", "mention_roles")},
        }
        if loading:
            message["flags"] = m.LOADING | (data.get("flags") or 0) & m.EPHEMERAL
        else:
            self._write(message, data, files, m.COMPONENTS_V2 | m.EPHEMERAL | m.SILENT)
            if not message["flags"] & (m.EPHEMERAL | m.SILENT):
                self.notified.extend(_pinged(data))
        channel.messages[message["id"]] = message
        if not message["flags"] & m.EPHEMERAL:
            channel.last_message_id = message["id"]
        channel.archived = False
        return message

    def _channel(self, request: Request, needs: int = 0) -> Channel:
        channel = self.channels.get(request.args["channel_id"])
        if channel is None:
            raise ApiError(404, 10003, "Unknown Channel")
        shut_out = channel.type == m.PRIVATE_THREAD and not channel.joined
        absent = channel.guild_id and channel.guild_id not in self.guilds
        if not channel.bot_permissions & m.VIEW_CHANNEL or shut_out or absent:
            raise ApiError(403, 50001, "Missing Access")
        if needs & ~channel.bot_permissions:
            raise ApiError(403, 50013, "Missing Permissions")
        return channel

    @staticmethod
    def _find(channel: Channel, message_id: str, *, ephemeral_too: bool = False) -> Json:
        message = channel.messages.get(message_id)
        if message is None or (message["flags"] & m.EPHEMERAL and not ephemeral_too):
            raise ApiError(404, 10008, "Unknown Message")
        return message

    def _get_edit_delete(self, request: Request, channel: Channel, message: Json) -> Json | None:
        if request.method == "DELETE":
            del channel.messages[message["id"]]
            return None
        if request.method == "PATCH":
            if channel.archived:
                raise ApiError(400, 50083, "Thread is archived")
            self._write(message, request.body, request.files)
            message["edited_timestamp"] = datetime.now(UTC).isoformat()
        return message

    def _post(self, request: Request) -> Json:
        needs = m.SEND_IN_THREADS if self._channel(request).parent_id else m.SEND_MESSAGES
        needs |= m.ATTACH_FILES if request.files else 0
        channel = self._channel(request, needs | (m.EMBED_LINKS if request.body.get("embeds") else 0))
        if channel.type == m.FORUM:
            raise ApiError(400, 50008, "Cannot send messages in a non-text channel")
        if channel.locked:
            raise ApiError(403, 160005, "Thread is locked")
        nonce = request.body.get("nonce")
        if request.body.get("enforce_nonce") and nonce in self._nonces:
            return self._nonces[nonce]
        message = self._create(channel, request.body, request.files)
        if nonce is not None:
            self._nonces[nonce] = message
        return message

    def _channel_message(self, request: Request) -> Json | None:
        channel = self._channel(request)
        if request.method == "DELETE" and channel.pin_notices.pop(request.args["message_id"], None):
            return None
        return self._get_edit_delete(request, channel, self._find(channel, request.args["message_id"]))

    def _history(self, request: Request) -> list[Json]:
        """Newest first. Without the permission it is empty, and no error."""
        channel, after = self._channel(request), int(request.query.get("after", 0))
        every = {**channel.messages, **channel.pin_notices} if channel.bot_permissions & m.READ_HISTORY else {}
        later = [every[key] for key in sorted(every, key=int) if int(key) > after]
        return [one for one in later if not one["flags"] & m.EPHEMERAL][: int(request.query["limit"])][::-1]

    def _pin(self, request: Request) -> None:
        channel = self._channel(request, m.PIN_MESSAGES)
        message = self._find(channel, request.args["message_id"])
        if channel.type == m.VOICE:
            raise ApiError(400, 50024, "Cannot execute action on this channel type")
        if request.method == "PUT" and not message["pinned"]:
            if len(channel.pins) >= 250:
                raise ApiError(400, 30003, "Maximum number of pins reached (250)")
            about = {"message_id": message["id"], "channel_id": channel.id}
            notice = {**message, "id": self.snowflake(), "type": m.PIN_NOTICE, "message_reference": about}
            channel.pin_notices[notice["id"]] = {**notice, "content": "", "embeds": [], "components": []}
        message["pinned"] = request.method == "PUT"
