"""The command line: what it starts, what it says, and how it exits. The bot and the terminal are stood in for."""

import asyncio
import json
import logging
import signal
import subprocess
import sys
from types import SimpleNamespace

import discord
import pytest
import trustme

from bot import config
from bot.cli import main
from bot.discord import client as real_client
from bot.storage import documents as real_documents
from bot.storage.errors import StorageError
from bot.storage.store import Store
from tests.bot.discord.test_connection import tls_server
from tests.bot.storage.samples import commit, found
from tests.databases import postgres_url, sqlite_url  # noqa: F401
from tests.fakediscord import FakeDiscord, Fault
from tests.fakediscord.launcher import HOST
from tests.fakediscord.server import API, TOKEN
from tests.systems import environment_in, posix_only


@pytest.fixture
async def program(tmp_path, monkeypatch, capsys, sqlite_url):  # noqa: F811
    """Runs `main` with a database, folders and a loopback Discord of the test's own."""

    async def run_bot(settings):
        program.started.append(("run", settings.token))
        if program.failure:
            raise program.failure

    async def play(database_url, seed):
        program.started.append(("play", database_url, seed))

    async def program(*argv):
        status = await asyncio.to_thread(main, [str(word) for word in argv])
        return status, "".join(capsys.readouterr())

    stand_ins = {
        "bot.discord.client": SimpleNamespace(run_bot=run_bot),
        "bot.terminal.session": SimpleNamespace(play=play),
        "bot.storage.documents": SimpleNamespace(verify=lambda kind, body: json.loads(body)),
    }
    for name, module in stand_ins.items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.setattr(config, "default_file", lambda: tmp_path / "config.toml")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("NOTCHKEEPER_DATABASE_URL", sqlite_url)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    program.started, program.failure, program.url = [], None, sqlite_url
    async with FakeDiscord() as program.world:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://{HOST}:{program.world.port}{API}")
        yield program
    for name in ("discord", "aiosqlite", "alembic"):
        logging.getLogger(name).setLevel(logging.NOTSET)


async def with_campaign(url, documents=None):
    store = await Store.open(url)
    await commit(store, await found(store), documents)
    await store.close()


async def test_run_without_a_token_says_how_to_get_one(program):
    status, said = await program("run")
    assert (status, program.started) == (2, [])
    assert "Reset Token" in said


async def test_bare_plays_without_a_token_and_runs_with_one(program, monkeypatch):
    assert "Reset Token" in (await program())[1]
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert await program() == (0, "")
    assert await program("play", "--seed", 7) == (0, "")
    assert program.started == [("play", program.url, None), ("run", TOKEN), ("play", program.url, 7)]


async def test_config_goes_before_or_after_the_command(program, tmp_path):
    (file := tmp_path / "other.toml").write_text('token = "filed"')
    await program("--config", file, "run")
    await program("run", "--config", file)
    assert program.started == [("run", "filed")] * 2


async def test_a_mistake_in_the_config_is_one_line(program, tmp_path):
    (tmp_path / "config.toml").write_text("backups.keep = true")
    status, said = await program("run")
    assert (status, said.count("\n")) == (2, 1)
    assert "`backups.keep`" in said


@pytest.mark.parametrize(
    ("failure", "status", "words"),
    [(StorageError("The disk is full."), 1, "disk is full"), (discord.LoginFailure(), 2, "refused the token")],
)
async def test_a_failure_to_run_is_one_line(program, monkeypatch, failure, status, words):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    program.failure = failure
    result, said = await program("run")
    assert (result, said.count("\n")) == (status, 1)
    assert words in said


async def test_check_passes_a_sound_installation(program, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    await with_campaign(program.url)
    assert await program("check") == (
        0,
        "Settings: fine.\nDatabase: 1 campaign in 1 document.\nToken: fine. It is bot's.\n",
    )


@pytest.mark.parametrize(
    ("token", "body", "words"),
    [("", b"1", "Token: none"), ("wrong.token", b"1", "refused the token"), (TOKEN, b"{", "is unreadable")],
)
async def test_check_fails_on_any_problem(program, monkeypatch, token, body, words):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    await with_campaign(program.url, {"fight/1": body})
    status, said = await program("check")
    assert status == 1
    assert words in said


async def test_check_does_not_blame_the_token_for_an_outage(program, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    program.world.faults.append(Fault("GET", "/users/@me", 503))
    status, said = await program("check")
    assert status == 1
    assert "can't be reached" in said


@pytest.mark.parametrize("command", ["run", "check"])
async def test_a_certificate_that_is_not_trusted_is_named(program, monkeypatch, command):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setitem(sys.modules, "bot.discord.client", real_client)
    monkeypatch.setitem(sys.modules, "bot.storage.documents", real_documents)
    monkeypatch.setattr("gc.freeze", lambda: None)
    async with tls_server(trustme.CA()) as port:
        monkeypatch.setattr(discord.http.Route, "BASE", f"https://{HOST}:{port}{API}")
        status, said = await program(command)
    assert status == 1
    assert f"doesn't trust the certificate of {HOST}" in said


async def test_backup_and_restore(program, tmp_path):
    await with_campaign(program.url)
    file = tmp_path / "copy.db"
    assert await program("backup", file) == (0, f"Backed up to {file}\n")
    status, said = await program("restore", file)
    assert status == 0
    assert "Restored 1 campaign" in said
    assert str(next((tmp_path / "backups").glob("*-replaced-*.db"))) in said


async def test_move(program, postgres_url, monkeypatch):  # noqa: F811
    await with_campaign(program.url)
    assert (await program("move", program.url))[0] == 1
    assert (await program("move", postgres_url))[0] == 0
    monkeypatch.setenv("NOTCHKEEPER_DATABASE_URL", postgres_url)
    assert "1 campaign in 1 document" in (await program("check"))[1]


async def test_version(program):
    status, said = await program("--version")
    assert (status, said.split()[0]) == (0, "notchkeeper")


CARELESS_BOT = """
import asyncio, logging, sys, types
from bot.cli import main
async def run_bot(config):
    logging.getLogger("bot").error("Logging in", exc_info=ValueError(config.token))
    try:
        await asyncio.Event().wait()
    finally:
        print("tidied up", file=sys.stderr)
sys.modules["bot.discord.client"] = types.SimpleNamespace(run_bot=run_bot)
sys.exit(main(["run", "--config", sys.argv[1]]))
"""


@posix_only
def test_sigterm_stops_it_cleanly_and_the_log_never_holds_the_token(tmp_path):
    (file := tmp_path / "config.toml").write_text('token = "very.secret"')
    command = [sys.executable, "-c", CARELESS_BOT, file]
    with subprocess.Popen(command, env=environment_in(tmp_path), stderr=subprocess.PIPE, text=True) as bot:
        first = bot.stderr.readline()
        bot.send_signal(signal.SIGTERM)
        rest = bot.stderr.read()
    assert "Logging in" in first
    assert (bot.returncode, rest) == (0, "ValueError: ***\ntidied up\n")


TALKATIVE_BOT = """
import logging, sys, types
from bot.cli import main
async def run_bot(config):
    for number in range(1000):
        logging.getLogger("bot").info("%d 🎲 %s", number, "." * 1000)
    print("played on", flush=True)
sys.modules["bot.discord.client"] = types.SimpleNamespace(run_bot=run_bot)
sys.exit(main(["run"]))
"""


async def test_a_log_that_nobody_takes_holds_up_no_table_and_loses_no_line(tmp_path):
    variables = environment_in(tmp_path) | {"DISCORD_TOKEN": "made.up", "PYTHONIOENCODING": "cp1252"}
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", TALKATIVE_BOT, env=variables, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    try:
        assert (await asyncio.wait_for(bot.stdout.readline(), 60)).strip() == b"played on"
    finally:
        _, log = await bot.communicate()
    assert log.decode().count("🎲") == 1000
