"""The options of discord.py's connection: whom it trusts, and what it must notice beneath the library's retries."""

import logging
import ssl
from email.utils import parsedate_to_datetime
from typing import Any

import aiohttp
import discord
import truststore
from cachetools import TTLCache

from bot.delivery.timing import PERMIT
from bot.discord.clock import DiscordClock

log = logging.getLogger(__name__)

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)  # Of any request.
LONGEST_WAIT = 30.0  # For one of Discord's rate limits; the least that discord.py allows.
EDIT_LIMIT = 30046
REPORT_SECONDS = 600


def connection_options(clock: DiscordClock | None = None) -> dict[str, Any]:
    """For a `discord.Client`. Python from python.org trusts nobody on macOS, so the system's store is used."""
    return {
        "connector": aiohttp.TCPConnector(limit=0, ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)),
        "max_ratelimit_timeout": LONGEST_WAIT,
        "http_trace": _trace(clock or DiscordClock()),
    }


def certificate_advice(error: aiohttp.ClientConnectorCertificateError) -> str:
    return (
        f"This machine doesn't trust the certificate of {error.host}: {error.certificate_error}. "
        "Check the machine's date, and update the system's certificates. "
        "If a proxy or an antivirus inspects HTTPS, add its certificate to the system's trust store."
    )


def _trace(clock: DiscordClock) -> aiohttp.TraceConfig:
    reported: TTLCache[str, None] = TTLCache(10, REPORT_SECONDS)

    async def started(*_: object) -> None:
        if permit := PERMIT.get(None):  # discord.py retries requests by itself, and those need permits too.
            await permit.use()

    async def ended(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        if permit := PERMIT.get(None):
            permit.answered()
        response = request.response
        if not clock.is_set and "Date" in response.headers:
            clock.start_from(parsedate_to_datetime(response.headers["Date"]).timestamp())
        if response.status == 429 and request.method == "PATCH" and response.content_type == "application/json":
            # discord.py would sleep and try again, for minutes, while the card is wrong.
            body = await response.json()
            if body.get("code") == EDIT_LIMIT:
                raise discord.HTTPException(response, body)

    async def failed(_: object, __: object, request: aiohttp.TraceRequestExceptionParams) -> None:
        if permit := PERMIT.get(None):
            permit.answered()
        error = request.exception
        if isinstance(error, aiohttp.ClientConnectorCertificateError) and clock.is_set and error.host not in reported:
            reported[error.host] = None  # Before any answer, it ends the login, and is reported there.
            log.error("%s", certificate_advice(error))

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(started)
    trace.on_request_end.append(ended)
    trace.on_request_exception.append(failed)
    return trace
