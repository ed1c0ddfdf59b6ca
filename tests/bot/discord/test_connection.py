"""Whose certificates are trusted, on a TLS server of the test's own."""

import ssl
import sys
from contextlib import asynccontextmanager

import aiohttp
import pytest
import trustme
from aiohttp import web

from bot.discord.clock import DiscordClock
from bot.discord.connection import connection_options
from tests.fakediscord.launcher import HOST


@asynccontextmanager
async def tls_server(authority):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(HOST).configure_cert(context)
    runner = web.AppRunner(web.Application(), access_log=None)
    await runner.setup()
    await web.TCPSite(runner, HOST, 0, ssl_context=context).start()
    try:
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


def session(clock):
    options = connection_options(clock)
    return aiohttp.ClientSession(connector=options["connector"], trace_configs=[options["http_trace"]])


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the system's store isn't a file")
async def test_what_the_system_trusts_is_trusted(tmp_path, monkeypatch):
    authority, clock = trustme.CA(), DiscordClock()
    authority.cert_pem.write_to_path(tmp_path / "store.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "store.pem"))
    async with tls_server(authority) as port, session(clock) as http, http.get(f"https://{HOST}:{port}") as answer:
        assert answer.status == 404 and clock.is_set


async def test_a_certificate_that_fails_during_play_is_reported_once(caplog):
    (clock := DiscordClock()).start_from(0)
    async with tls_server(trustme.CA()) as port, session(clock) as http:
        for _ in range(3):
            with pytest.raises(aiohttp.ClientConnectorCertificateError):
                await http.get(f"https://{HOST}:{port}")
    assert caplog.text.count(f"doesn't trust the certificate of {HOST}") == 1
