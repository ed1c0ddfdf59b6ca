"""The side the bot talks to: REST routes, the gateway and a tiny CDN."""

from __future__ import annotations

import asyncio
import json
import re
import time
from collections.abc import Awaitable, Callable, Iterable
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from aiohttp import WSMsgType, web

from . import limits
from . import model as m
from .launcher import HOST
from .model import ApiError, Channel, Fault, Interaction, Json, Request, Upload, User

TOKEN = "fake.discord.token"
ACK_SECONDS, TOKEN_SECONDS = 3.0, 900.0
API = "/api/v10"
_CALLBACKS = {2: {4, 5, 9}, 3: {4, 5, 6, 7, 9}, 4: {8}, 5: {4, 5, 6, 7}}  # by interaction type


def _require(problems: Iterable[str]) -> None:
    if found := list(problems):
        raise ApiError(400, 50035, "Invalid Form Body: " + "; ".join(found))


def _pinged(data: Json) -> list[str]:
    """The mentions in a message body that would notify someone: "everyone", a user id or "&" + a role id."""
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


def _json(status: int, body: Any) -> web.Response:
    if body is None:
        return web.Response(status=204)
    # discord.py wants this exact Content-Type (no charset), and a 429 without Via is a ban to it.
    headers = {"Content-Type": "application/json", "Via": "1.1 fake"}
    return web.Response(status=status, body=json.dumps(body).encode(), headers=headers)


class Server:
    def __init__(self, openapi: Path | None = None) -> None:
        self._last_id = 0
        self.port = 0
        self.bot = User(self.snowflake(), "bot", bot=True)
        self.guild_id = self.snowflake()
        self.guilds = [self.guild_id]
        self.channels: dict[str, Channel] = {}
        self.pings: list[str] = []
        self.commands: dict[str | None, list[Json]] = {}  # by guild id; None is global
        self.interactions: dict[str, Interaction] = {}  # by token
        self.requests: list[Request] = []
        self.faults: list[Fault] = []
        self.cdn: dict[str, bytes] = {}
        self.sessions: list[str] = []  # "identify" or "resume", in order
        self.identify: Json = {}
        self.connected = asyncio.Event()
        self._openapi = limits.OpenApi(openapi) if openapi else None
        self._nonces: dict[str, Json] = {}
        self._socket: web.WebSocketResponse | None = None
        self._events: list[str] = []  # this session's dispatches, replayed on resume

    def snowflake(self) -> str:
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - 1420070400000) << 22)
        return str(self._last_id)

    async def start(self) -> None:
        app = web.Application(client_max_size=25 << 20)
        posts = "/channels/{channel_id}/messages"
        hook = "/webhooks/{webhook_id}/{webhook_token}"
        routes: list[tuple[str, str, Callable[[Request], Any]]] = [
            ("GET", "/users/@me", lambda _: self.bot.payload()),
            ("GET", "/oauth2/applications/@me", self._application),
            ("GET", "/gateway/bot", self._gateway_info),
            ("GET PUT", "/applications/{application_id}/commands", self._commands),
            ("GET PUT", "/applications/{application_id}/guilds/{guild_id}/commands", self._commands),
            ("POST", "/interactions/{interaction_id}/{interaction_token}/callback", self._callback),
            ("POST", hook, self._followup),
            ("GET PATCH DELETE", hook + "/messages/{message_id}", self._hook_message),
            ("GET", "/channels/{channel_id}", lambda r: self._channel(r).payload(self.bot.id)),
            ("POST", posts, self._post),
            ("PUT DELETE", posts + "/pins/{message_id}", self._pin),
            ("GET PATCH DELETE", posts + r"/{message_id:\d+}", self._channel_message),
            ("*", "/{unknown:.*}", self._unimplemented),
        ]
        for methods, template, handler in routes:
            for method in methods.split():
                app.router.add_route(method, API + template, self._endpoint(template, handler))
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/cdn/{id}", self._download)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0).start()
        self.port = self._runner.addresses[0][1]

    async def close(self) -> None:
        await self._runner.cleanup()

    # Gateway

    async def dispatch(self, event: str, data: Json) -> None:
        self._events.append(json.dumps({"op": 0, "t": event, "s": len(self._events) + 1, "d": data}))
        if self._socket is not None:
            await self._socket.send_str(self._events[-1])

    async def reconnect(self) -> None:
        """Ask the bot to reconnect; whatever is dispatched meanwhile is replayed on resume."""
        socket, self._socket = self._socket, None
        if socket is not None:
            await socket.send_json({"op": 7, "d": None})

    async def _gateway(self, http: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(http)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is not WSMsgType.TEXT:
                break
            packet = frame.json()
            if packet["op"] == 1:
                await socket.send_json({"op": 11})
            elif packet["op"] == 2:
                self._socket, self._events, self.identify = socket, [], packet["d"]
                self.sessions.append("identify")
                await self._ready()
            elif packet["op"] == 6:
                self.sessions.append("resume")
                seen = packet["d"]["seq"]
                while seen < len(self._events):
                    await socket.send_str(self._events[seen])
                    seen += 1
                self._socket = socket
                await self.dispatch("RESUMED", {})
        if self._socket is socket:
            self._socket = None
        return socket

    async def _ready(self) -> None:
        ready = {
            "v": 10,
            "user": self.bot.payload(),
            "guilds": [{"id": guild_id, "unavailable": True} for guild_id in self.guilds],
            "shard": self.identify.get("shard", [0, 1]),
            "session_id": self.snowflake(),
            "resume_gateway_url": f"ws://{HOST}:{self.port}/gateway",
            "application": {"id": self.bot.id, "flags": 0},
        }
        await self.dispatch("READY", ready)
        for guild_id in self.guilds:
            await self.dispatch("GUILD_CREATE", self._guild(guild_id))
        self.connected.set()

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
        return {"url": f"ws://{HOST}:{self.port}/gateway", "shards": 1, "session_start_limit": starts}

    # REST plumbing

    def _endpoint(
        self, template: str, handler: Callable[[Request], Any]
    ) -> Callable[[web.Request], Awaitable[web.Response]]:
        template = template.replace(r":\d+", "")
        public = template.startswith(("/interactions", "/webhooks"))

        async def endpoint(http: web.Request) -> web.Response:
            request = Request(http.method, http.path.removeprefix(API), dict(http.match_info))
            await self._read(http, request)
            fault = self._take_fault(request)
            try:
                if not public and http.headers.get("Authorization") != f"Bot {TOKEN}":
                    raise ApiError(401, 0, "401: Unauthorized")
                result = None
                if fault is None or fault.applied:
                    if self._openapi:
                        _require(self._openapi.check(request.method, template, request.body))
                    result = handler(request)
                if fault:
                    raise ApiError(fault.status, fault.code, "injected fault")
                response = _json(200, result)
            except ApiError as error:
                request.code, request.error = error.code, str(error)
                wait = {"retry_after": fault.retry_after} if fault and error.status == 429 else {}
                response = _json(error.status, {"code": error.code, "message": str(error), **wait})
            request.status, request.seconds = response.status, time.perf_counter() - request.received_at
            self.requests.append(request)
            if fault and fault.drop and http.transport:
                http.transport.abort()
            return response

        return endpoint

    @staticmethod
    async def _read(http: web.Request, request: Request) -> None:
        if http.content_type == "application/json":
            request.body = await http.json()
            return
        for name, part in (await http.post()).items():
            if isinstance(part, web.FileField):
                with part.file:
                    request.files.append(Upload(part.filename, part.file.read()))
            elif name == "payload_json":
                request.body = json.loads(part)

    def _take_fault(self, request: Request) -> Fault | None:
        for fault in self.faults:
            if fault.times and fault.method == request.method and fnmatchcase(request.path, fault.path):
                fault.times -= 1
                return fault
        return None

    def _unimplemented(self, request: Request) -> None:
        raise ApiError(501, 0, f"fakediscord has no {request.method} {request.path}")

    async def _download(self, http: web.Request) -> web.Response:
        data = self.cdn.get(http.match_info["id"])
        return web.Response(status=404) if data is None else web.Response(body=data)

    # Messages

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
        _require(limits.message({**new, "nonce": data.get("nonce", "")}))
        if not any((new["content"].strip(), new["embeds"], new["components"], new["attachments"])):
            raise ApiError(400, 50006, "Cannot send an empty message")
        self.pings += _pinged(data)
        message.update(new)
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
            self._write(message, data, files, m.COMPONENTS_V2 | m.EPHEMERAL)
        channel.messages[message["id"]] = message
        channel.archived = False
        return message

    def _channel(self, request: Request, needs: int = 0) -> Channel:
        channel = self.channels.get(request.args["channel_id"])
        if channel is None:
            raise ApiError(404, 10003, "Unknown Channel")
        if not channel.bot_permissions & m.VIEW_CHANNEL:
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
        nonce = request.body.get("nonce")
        if request.body.get("enforce_nonce") and nonce in self._nonces:
            return self._nonces[nonce]
        message = self._create(channel, request.body, request.files)
        if nonce is not None:
            self._nonces[nonce] = message
        return message

    def _channel_message(self, request: Request) -> Json | None:
        channel = self._channel(request)
        return self._get_edit_delete(request, channel, self._find(channel, request.args["message_id"]))

    def _pin(self, request: Request) -> None:
        channel = self._channel(request, m.PIN_MESSAGES)
        message = self._find(channel, request.args["message_id"])
        if request.method == "PUT" and not message["pinned"] and len(channel.pins) >= 250:
            raise ApiError(400, 30003, "Maximum number of pins reached (250)")
        message["pinned"] = request.method == "PUT"

    # Application and interactions

    def _application(self, _: Request) -> Json:
        return {
            "id": self.bot.id,
            "name": self.bot.name,
            "description": "",
            "icon": None,
            "bot_public": False,
            "bot_require_code_grant": False,
            "owner": User(self.guild_id, "owner").payload(),
            "verify_key": "",
        }

    def _commands(self, request: Request) -> list[Json]:
        scope = request.args.get("guild_id")
        if request.method == "PUT":
            _require(limits.commands(request.body))
            ids = {c["name"]: c["id"] for c in self.commands.get(scope, ())}
            common = {"application_id": self.bot.id, "guild_id": scope, "description": ""}
            self.commands[scope] = [{**common, **c, "id": ids.get(c["name"]) or self.snowflake()} for c in request.body]
        return self.commands.get(scope, [])

    def _callback(self, request: Request) -> Json:
        it = self.interactions.get(request.args["interaction_token"])
        if it is not None and it.callback is not None:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if it is None or request.received_at - it.sent_at > ACK_SECONDS:
            raise ApiError(404, 10062, "Unknown interaction")
        kind, data = request.body["type"], request.body.get("data") or {}
        if kind not in _CALLBACKS[it.type] or (kind in (6, 7) and it.source is None):
            _require([f"callback type {kind} cannot answer interaction type {it.type}"])
        if kind in (4, 5):
            it.message = self._create(it.channel, data, request.files, loading=kind == 5)
        elif it.source is not None and kind in (6, 7):
            source = self._find(it.channel, it.source["id"], ephemeral_too=True)
            it.message = self._write(source, data, request.files) if kind == 7 else source
        elif kind == 8:
            _require(limits.choices(data["choices"]))
            it.choices = data["choices"]
        else:
            _require(limits.modal(data))
            it.modal = data
        it.callback, it.latency = kind, request.received_at - it.sent_at
        it.acked.set()
        summary: Json = {"id": it.id, "type": it.type}
        if it.message:
            summary |= {
                "response_message_id": it.message["id"],
                "response_message_loading": it.loading,
                "response_message_ephemeral": it.ephemeral,
            }
        resource = {"type": kind, "message": it.message} if kind in (4, 7) else {"type": kind}
        return {"interaction": summary, "resource": resource}

    def _by_token(self, request: Request) -> Interaction:
        it = self.interactions.get(request.args["webhook_token"])
        if it is None or it.callback is None:
            raise ApiError(404, 10015, "Unknown Webhook")
        if request.received_at - it.sent_at > TOKEN_SECONDS:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        return it

    def _followup(self, request: Request) -> Json:
        it = self._by_token(request)
        if it.message and it.loading:  # the first follow-up after a defer edits the original
            return self._write(it.message, request.body, request.files)
        it.followups.append(self._create(it.channel, request.body, request.files))
        return it.followups[-1]

    def _hook_message(self, request: Request) -> Json | None:
        it = self._by_token(request)
        own = {f["id"]: f["id"] for f in it.followups}
        if it.message:
            own |= dict.fromkeys(("@original", it.message["id"]), it.message["id"])
        message = self._find(it.channel, own.get(request.args["message_id"], ""), ephemeral_too=True)
        return self._get_edit_delete(request, it.channel, message)
