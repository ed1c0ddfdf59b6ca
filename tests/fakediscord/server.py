"""The side the bot talks to: REST routes and a tiny CDN."""

from __future__ import annotations

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from email.utils import formatdate
from fnmatch import fnmatchcase
from pathlib import Path
from random import Random
from typing import Any

from aiohttp import web

from . import limits
from .emojis import Emojis
from .launcher import HOST
from .model import ApiError, Fault, Interaction, Json, Request, Upload, User
from .rate_limits import Window

TOKEN = "fake.discord.token"
ACK_SECONDS, TOKEN_SECONDS = 3.0, 900.0
API = "/api/v10"
_CALLBACKS = {2: {4, 5, 9}, 3: {4, 5, 6, 7, 9}, 4: {8}, 5: {4, 5, 6, 7}}  # by interaction type


def _json(status: int, body: Any) -> web.Response:
    if body is None:
        return web.Response(status=204)
    # discord.py wants this exact Content-Type (no charset), and a 429 without Via is a ban to it.
    headers = {"Content-Type": "application/json", "Via": "1.1 fake"}
    return web.Response(status=status, body=json.dumps(body).encode(), headers=headers)


class Server(Emojis):
    def __init__(self, openapi: Path | None = None) -> None:
        super().__init__()
        self.users: dict[str, User] = {}
        self.commands: dict[str | None, list[Json]] = {}  # by guild id; None is global
        self.interactions: dict[str, Interaction] = {}  # by token
        self.requests: list[Request] = []
        self.faults: list[Fault] = []
        self.mishap: Callable[[Request], Fault | None] = lambda _: None  # asked when no fault matches
        self.delay: tuple[float, float] = (0, 0)  # the range of seconds for a request to arrive, and for its answer
        self.channel_limit: tuple[int, float] | None = None  # (5, 2.0): 5 posts and 5 edits a channel in 2 seconds
        self.upload_seconds = 0.0  # how long a request with a file takes to arrive
        self._windows: dict[tuple[str, str], Window] = {}  # by channel id and method
        self._delays = Random(1)
        self._openapi = limits.OpenApi(openapi) if openapi else None

    async def start(self) -> None:
        app = web.Application(client_max_size=25 << 20)
        posts = "/channels/{channel_id}/messages"
        hook = "/webhooks/{webhook_id}/{webhook_token}"
        emojis = "/applications/{application_id}/emojis"
        routes: list[tuple[str, str, Callable[[Request], Any]]] = [
            ("GET", "/users/@me", lambda _: self.bot.payload()),
            ("GET", "/oauth2/applications/@me", self._application),
            ("GET", emojis, self._list_emojis),
            ("POST", emojis, self._create_emoji),
            ("GET", emojis + "/{emoji_id}", self._get_emoji),
            ("DELETE", emojis + "/{emoji_id}", self._delete_emoji),
            ("GET", "/gateway/bot", self._gateway_info),
            ("GET PUT", "/applications/{application_id}/commands", self._commands),
            ("GET PUT", "/applications/{application_id}/guilds/{guild_id}/commands", self._commands),
            ("POST", "/interactions/{interaction_id}/{interaction_token}/callback", self._callback),
            ("POST", hook, self._followup),
            ("GET PATCH DELETE", hook + "/messages/{message_id}", self._hook_message),
            ("GET", "/guilds/{guild_id}/members/{user_id}", self._member),
            ("GET", "/channels/{channel_id}", lambda r: self._channel(r).payload(self.bot.id)),
            ("POST", posts, self._post),
            ("GET", posts, self._history),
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

    # REST plumbing

    def _endpoint(
        self, template: str, handler: Callable[[Request], Any]
    ) -> Callable[[web.Request], Awaitable[web.Response]]:
        template = template.replace(r":\d+", "")
        public = template.startswith(("/interactions", "/webhooks"))

        async def endpoint(http: web.Request) -> web.Response:
            request = Request(http.method, http.path.removeprefix(API), dict(http.match_info), query=dict(http.query))
            await self._read(http, request)
            request.received_at += await self._wait_delay()
            if request.files and self.upload_seconds:
                await asyncio.sleep(self.upload_seconds)
                request.received_at += self.upload_seconds
            window = self._count(request)
            if window and window.exceeded:
                fault = Fault(request.method, request.path, status=429, retry_after=window.seconds_left)
            else:
                fault = self._take_fault(request)
            try:
                if not public and http.headers.get("Authorization") != f"Bot {TOKEN}":
                    raise ApiError(401, 0, "401: Unauthorized")
                result = None
                if fault is None or fault.applied:
                    if self._openapi:
                        limits.require(self._openapi.check(request.method, template, request.body))
                    result = handler(request)
                if fault:
                    raise ApiError(
                        fault.status, fault.code, "rate limited" if fault.status == 429 else "injected fault"
                    )
                response = _json(200, result)
            except ApiError as error:
                request.code, request.error = error.code, str(error)
                wait = {"retry_after": fault.retry_after} if fault and error.status == 429 else {}
                response = _json(error.status, {"code": error.code, "message": str(error), **wait})
            request.status, request.seconds = response.status, time.perf_counter() - request.received_at
            self.requests.append(request)
            response.headers["Date"] = formatdate(self.now(), usegmt=True)
            if window:
                response.headers.update(window.headers())
            await self._wait_delay()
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

    async def _wait_delay(self) -> float:
        if seconds := self._delays.uniform(*self.delay):
            await asyncio.sleep(seconds)
        return seconds

    def _count(self, request: Request) -> Window | None:
        """An interaction's routes name no channel, and so are never counted."""
        channel_id = request.args.get("channel_id")
        if self.channel_limit is None or channel_id is None or request.method not in ("POST", "PATCH"):
            return None
        window = self._windows.get((channel_id, request.method))
        if window is None or not window.seconds_left:
            most, seconds = self.channel_limit
            window = Window(request.method, most, time.perf_counter() + seconds)
            self._windows[channel_id, request.method] = window
        window.requests += 1
        return window

    def _take_fault(self, request: Request) -> Fault | None:
        for fault in self.faults:
            if fault.times and fault.method == request.method and fnmatchcase(request.path, fault.path):
                fault.times -= 1
                return fault
        return self.mishap(request)

    def _unimplemented(self, request: Request) -> None:
        raise ApiError(501, 0, f"fakediscord has no {request.method} {request.path}")

    async def _download(self, http: web.Request) -> web.Response:
        data = self.cdn.get(http.match_info["id"])
        return web.Response(status=404) if data is None else web.Response(body=data)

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

    def _member(self, request: Request) -> Json:
        guild_id, user = request.args["guild_id"], self.users.get(request.args["user_id"])
        if guild_id not in self.guilds:
            raise ApiError(404, 10004, "Unknown Guild")
        if user is None or guild_id in user.absent_from:
            raise ApiError(404, 10007, "Unknown Member")
        return user.member()

    def _commands(self, request: Request) -> list[Json]:
        scope = request.args.get("guild_id")
        if request.method == "PUT":
            limits.require(limits.commands(request.body))
            ids = {c["name"]: c["id"] for c in self.commands.get(scope, ())}
            common = {"application_id": self.bot.id, "guild_id": scope, "description": ""}
            self.commands[scope] = [{**common, **c, "id": ids.get(c["name"]) or self.snowflake()} for c in request.body]
        return self.commands.get(scope, [])

    def _callback(self, request: Request) -> Json | None:
        it = self.interactions.get(request.args["interaction_token"])
        if it is not None and it.callback is not None:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if it is None or request.received_at - it.sent_at > ACK_SECONDS:
            raise ApiError(404, 10062, "Unknown interaction")
        kind, data = request.body["type"], request.body.get("data") or {}
        if kind not in _CALLBACKS[it.type] or (kind in (6, 7) and it.source is None):
            limits.require([f"callback type {kind} cannot answer interaction type {it.type}"])
        if kind in (4, 5):
            it.message = self._create(it.channel, data, request.files, loading=kind == 5)
        elif it.source is not None and kind in (6, 7):
            source = self._find(it.channel, it.source["id"], ephemeral_too=True)
            it.message = self._write(source, data, request.files) if kind == 7 else source
        elif kind == 8:
            limits.require(limits.choices(data["choices"]))
            it.choices = data["choices"]
        else:
            limits.require(limits.modal(data))
            it.modal = data
        it.callback, it.latency = kind, request.received_at - it.sent_at
        it.acked.set()
        if request.query.get("with_response", "").lower() not in ("1", "true"):
            return None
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
