"""The servers that the bot is in, and the gateway that tells it of them: one session for each shard."""

from __future__ import annotations

import asyncio
import contextlib
import json
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from . import model as m
from .launcher import HOST
from .model import Channel, Json, Request, User


@dataclass
class Session:
    id: str
    shard: int
    shard_count: int
    socket: web.WebSocketResponse | None
    events: list[str] = field(default_factory=list)  # replayed on resume

    def serves(self, guild_id: str | None) -> bool:
        """Direct messages go to shard 0."""
        return (int(guild_id or 0) >> 22) % self.shard_count == self.shard

    async def send(self, event: str, data: Json) -> None:
        self.events.append(json.dumps({"op": 0, "t": event, "s": len(self.events) + 1, "d": data}))
        if self.socket is not None:
            with contextlib.suppress(ConnectionError):  # the bot has just been killed
                await self.socket.send_str(self.events[-1])


class Gateway:
    def __init__(self) -> None:
        self._last_id = 0
        self.clock_ahead = 0.0
        self.port = 0
        self.bot = User(self.snowflake(), "bot", bot=True)
        self.guild_id = self.snowflake()
        self.guilds = [self.guild_id]
        self.strange_guilds: set[str] = set()  # servers that have installed neither the bot nor its commands
        self.channels: dict[str, Channel] = {}
        self.recommended_shards = 1
        self.sessions: list[str] = []  # "identify" or "resume", in order
        self.identify: Json = {}
        self.connected = asyncio.Event()
        self._by_shard: dict[int, Session] = {}

    def now(self) -> float:
        return time.time() + self.clock_ahead

    def set_clock(self, ahead: float) -> None:
        """Make the host's clock wrong: Discord's leads it by so many seconds from now on."""
        self.clock_ahead, self._last_id = ahead, 0

    def snowflake(self) -> str:
        self._last_id = max(self._last_id + 1, (int(self.now() * 1000) - 1420070400000) << 22)
        return str(self._last_id)

    @property
    def shards(self) -> set[int]:
        """Those that are connected."""
        return {shard for shard, session in self._by_shard.items() if session.socket is not None}

    async def dispatch(self, event: str, data: Json) -> None:
        """Send an event to the shard of the server that it is about."""
        guild_id = data["id"] if event in ("GUILD_CREATE", "GUILD_DELETE") else data.get("guild_id")
        for session in list(self._by_shard.values()):
            if session.serves(guild_id):
                await session.send(event, data)

    async def reconnect(self) -> None:
        """Ask every shard to reconnect; whatever is dispatched meanwhile is replayed on resume."""
        for session in list(self._by_shard.values()):
            socket, session.socket = session.socket, None
            if socket is not None:
                await socket.send_json({"op": 7, "d": None})

    @contextlib.asynccontextmanager
    async def stalled(self) -> AsyncIterator[None]:
        """Nothing reaches the bot meanwhile. Then it is asked to reconnect, and all is replayed on resume."""
        sockets = [session.socket for session in self._by_shard.values() if session.socket is not None]
        for session in self._by_shard.values():
            session.socket = None
        yield
        for socket in sockets:
            await socket.send_json({"op": 7, "d": None})

    async def hang_up(self) -> None:
        """Close every shard's connection unannounced, with the code for an unknown error."""
        for session in list(self._by_shard.values()):
            socket, session.socket = session.socket, None
            if socket is not None:
                await socket.close(code=4000)

    async def remove_bot(self, guild_id: str) -> None:
        self.guilds.remove(guild_id)
        await self.dispatch("GUILD_DELETE", {"id": guild_id})

    async def outage(self, guild_id: str) -> None:
        """The server is unavailable, which is no removal. ``add_bot`` ends it."""
        await self.dispatch("GUILD_DELETE", {"id": guild_id, "unavailable": True})

    async def add_bot(self, guild_id: str) -> None:
        guild = self._guild(guild_id)
        if guild_id not in self.guilds:
            self.guilds.append(guild_id)
            del guild["unavailable"]  # that is how a bot tells joining from the end of an outage
        await self.dispatch("GUILD_CREATE", guild)

    async def _gateway(self, http: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(http)
        try:
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                packet = frame.json()
                if packet["op"] == 1:
                    await socket.send_json({"op": 11})
                elif packet["op"] == 2:
                    await self._identify(socket, packet["d"])
                elif packet["op"] == 6:
                    await self._resume(socket, packet["d"])
        finally:
            for session in self._by_shard.values():
                if session.socket is socket:
                    session.socket = None
        return socket

    async def _identify(self, socket: web.WebSocketResponse, identify: Json) -> None:
        self.identify = identify
        self.sessions.append("identify")
        shard, count = identify.get("shard", [0, 1])
        session = Session(self.snowflake(), shard, count, socket)
        self._by_shard = {s.shard: s for s in (*self._by_shard.values(), session) if s.shard_count == count}
        own = list(filter(session.serves, self.guilds))
        ready = {
            "v": 10,
            "user": self.bot.payload(),
            "guilds": [{"id": guild_id, "unavailable": True} for guild_id in own],
            "shard": [shard, count],
            "session_id": session.id,
            "resume_gateway_url": f"ws://{HOST}:{self.port}/gateway",
            "application": {"id": self.bot.id, "flags": 0},
        }
        await session.send("READY", ready)
        for guild_id in own:
            await session.send("GUILD_CREATE", self._guild(guild_id))
        self.connected.set()

    async def _resume(self, socket: web.WebSocketResponse, resume: Json) -> None:
        session = next((s for s in self._by_shard.values() if s.id == resume["session_id"]), None)
        if session is None:
            await socket.send_json({"op": 9, "d": False})
            return
        self.sessions.append("resume")
        seen = resume["seq"]
        while seen < len(session.events):
            await socket.send_str(session.events[seen])
            seen += 1
        session.socket = socket
        await session.send("RESUMED", {})

    def _guild(self, guild_id: str) -> Json:
        own = [c for c in self.channels.values() if c.guild_id == guild_id and not c.archived]
        return {
            "id": guild_id,
            "name": "Fake guild",
            "unavailable": False,
            "member_count": 1,
            "roles": [{"id": guild_id, "name": "@everyone", "permissions": str(m.MEMBER)}],
            "members": [self.bot.member()],
            "channels": [c.payload(self.bot.id) for c in own if not c.parent_id],
            "threads": [c.payload(self.bot.id) for c in own if c.parent_id],
        }

    def _gateway_info(self, _: Request) -> Json:
        starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        url = f"ws://{HOST}:{self.port}/gateway"
        return {"url": url, "shards": self.recommended_shards, "session_start_limit": starts}
