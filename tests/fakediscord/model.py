"""The things a test arranges and inspects."""

from __future__ import annotations

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

ADMINISTRATOR = 1 << 3
MANAGE_GUILD = 1 << 5
VIEW_CHANNEL = 1 << 10
SEND_MESSAGES = 1 << 11
EMBED_LINKS = 1 << 14
ATTACH_FILES = 1 << 15
READ_HISTORY = 1 << 16
SEND_IN_THREADS = 1 << 38
PIN_MESSAGES = 1 << 51
MEMBER = VIEW_CHANNEL | SEND_MESSAGES | SEND_IN_THREADS | EMBED_LINKS | ATTACH_FILES | READ_HISTORY

TEXT, DIRECT, VOICE, PUBLIC_THREAD, PRIVATE_THREAD, FORUM = 0, 1, 2, 11, 12, 15  # channel types
PIN_NOTICE = 6  # a message type

EPHEMERAL = 1 << 6
LOADING = 1 << 7
SILENT = 1 << 12
COMPONENTS_V2 = 1 << 15


class ClientRefused(Exception):
    """The Discord client would not have let a person do this."""


class ApiError(Exception):
    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code


@dataclass
class User:
    id: str
    name: str
    permissions: int = MEMBER
    bot: bool = False
    absent_from: set[str] = field(default_factory=set)  # a member of every server but these

    def payload(self) -> Json:
        return {"id": self.id, "username": self.name, "discriminator": "0", "avatar": None, "bot": self.bot}

    def member(self) -> Json:
        return {
            "user": self.payload(),
            "roles": [],
            "flags": 0,
            "joined_at": "2024-01-01T00:00:00+00:00",
            "permissions": str(self.permissions),
        }


@dataclass
class Channel:
    id: str
    guild_id: str | None  # None for direct messages
    name: str
    bot_permissions: int = MEMBER | PIN_MESSAGES
    parent_id: str | None = None  # set on a thread
    archived: bool = False
    messages: dict[str, Json] = field(default_factory=dict, repr=False)
    type: int = TEXT
    locked: bool = False
    joined: bool = False  # the bot has been added, which a private thread needs for all but interactions
    pin_notices: dict[str, Json] = field(default_factory=dict, repr=False)  # Discord's own lines, by id
    recipient: User | None = None  # set on direct messages
    last_message_id: str | None = None  # of the last public one, even if it has since been deleted

    @property
    def pins(self) -> list[Json]:
        return [m for m in self.messages.values() if m["pinned"]]

    def payload(self, bot_id: str) -> Json:
        if self.recipient:
            return {"id": self.id, "type": DIRECT, "recipients": [self.recipient.payload()]}
        allow = self.bot_permissions
        common = {"id": self.id, "guild_id": self.guild_id, "name": self.name, "last_message_id": self.last_message_id}
        if self.parent_id:
            return {
                **common,
                "type": self.type,
                "parent_id": self.parent_id,
                "owner_id": bot_id,
                "message_count": len(self.messages),
                "member_count": 1,
                "thread_metadata": {
                    "archived": self.archived,
                    "auto_archive_duration": 1440,
                    "archive_timestamp": "2024-01-01T00:00:00+00:00",
                    "locked": self.locked,
                },
            }
        return {
            **common,
            "type": self.type,
            "position": 0,
            **({"bitrate": 64000, "user_limit": 0} if self.type == VOICE else {}),
            "permission_overwrites": [{"id": bot_id, "type": 1, "allow": str(allow), "deny": str(MEMBER & ~allow)}],
        }


@dataclass(frozen=True)
class Upload:
    filename: str
    data: bytes


@dataclass
class Interaction:
    id: str
    type: int
    user: User
    channel: Channel
    source: Json | None = None  # the message whose component was used
    sent_at: float = field(default_factory=time.perf_counter)
    latency: float | None = None  # seconds from dispatch until the accepted callback arrived
    callback: int | None = None
    message: Json | None = None  # @original, kept current as the bot edits it
    followups: list[Json] = field(default_factory=list)
    choices: list[Json] | None = None
    modal: Json | None = None
    payload: Json = field(default_factory=dict, repr=False)  # as it was dispatched
    acked: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def content(self) -> str | None:
        return self.message["content"] if self.message else None

    @property
    def loading(self) -> bool:
        return bool(self.message and self.message["flags"] & LOADING)

    @property
    def ephemeral(self) -> bool:
        return bool(self.message and self.message["flags"] & EPHEMERAL)


@dataclass
class Request:
    """One REST call as it came off the wire."""

    method: str
    path: str
    args: dict[str, str]
    received_at: float = field(default_factory=time.perf_counter)
    query: dict[str, str] = field(default_factory=dict)
    body: Any = None
    files: list[Upload] = field(default_factory=list)
    status: int = 0
    code: int = 0
    error: str = ""
    seconds: float = 0.0  # time spent in the fake


@dataclass
class Fault:
    """Fail the next matching calls; with ``applied`` they take effect and only the answer is lost."""

    method: str
    path: str  # fnmatch pattern
    status: int = 500
    code: int = 0
    times: int = 1
    applied: bool = False
    drop: bool = False  # close the connection instead of answering
    retry_after: float = 0.05
