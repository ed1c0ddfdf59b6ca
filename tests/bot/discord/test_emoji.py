"""Loading the dice emoji, through discord.py and the loopback Discord."""

import asyncio
import subprocess
import sys

import discord
import pytest

from bot.delivery.timing import Timing
from bot.discord import emoji
from bot.discord.emoji import load_emoji
from bot.render.dice_images import draw_emoji
from bot.render.emoji import NAMES
from tests.fakediscord import FakeDiscord, Fault
from tests.fakediscord.launcher import HOST
from tests.fakediscord.server import API, TOKEN

EMOJIS = "/applications/*/emojis"


@pytest.fixture
async def world():
    async with FakeDiscord() as world:
        yield world


@pytest.fixture
async def client(world, monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://{HOST}:{world.port}{API}")
    monkeypatch.setattr(emoji, "RETRIES", Timing(first_retry_seconds=0.001, attempts=3))
    async with discord.Client(intents=discord.Intents.none(), max_ratelimit_timeout=30) as client:
        await client.login(TOKEN)
        yield client


async def loaded(client):
    found = {}
    await load_emoji(client, found)
    return found


def complete(world):
    """What a loader should have found, given that Discord has each die just once."""
    dice = [e for e in world.emojis.values() if e["name"] in NAMES]
    assert sorted(e["name"] for e in dice) == sorted(NAMES)
    return {e["name"]: f"<:{e['name']}:{e['id']}>" for e in dice}


def uploads(world):
    return [request.body["name"] for request in world.requests if request.method == "POST"]


def logged(caplog):
    return [record.getMessage() for record in caplog.records if record.name == emoji.__name__]


async def test_only_what_is_missing_is_uploaded(world, client):
    for name in ("d3", "logo"):
        world.add_emoji(name, b"picture")
    assert await loaded(client) == complete(world)
    assert await loaded(client) == complete(world)
    assert uploads(world) == [name for name in NAMES if name != "d3"]
    assert [world.cdn[key] for key, e in world.emojis.items() if e["name"] == "d5x"] == [draw_emoji("d5x")]


@pytest.mark.parametrize(
    "fault",
    [
        Fault("GET", EMOJIS, 503, times=2),
        Fault("POST", EMOJIS, 503),
        Fault("POST", EMOJIS, drop=True),
        Fault("POST", EMOJIS, drop=True, applied=True),
    ],
)
async def test_a_passing_failure_is_retried(world, client, caplog, fault):
    world.faults.append(fault)
    assert await loaded(client) == complete(world)
    assert (fault.times, logged(caplog)) == (0, [])


async def test_a_long_rate_limit_is_waited_out(world, client, monkeypatch):
    waits, sleep = [], asyncio.sleep

    async def skip(seconds):
        waits.append(seconds)
        await sleep(0)

    monkeypatch.setattr(asyncio, "sleep", skip)
    world.faults.append(Fault("POST", EMOJIS, 429, retry_after=900))
    assert await loaded(client) == complete(world)
    assert 900 in waits


async def test_a_name_that_another_process_took_first_is_used(world, client):
    def rival(request):
        if request.method == "POST" and request.body["name"] == "d2":
            for name in ("d2", "d3"):
                world.add_emoji(name, b"picture")

    world.mishap = rival
    assert await loaded(client) == complete(world)
    assert [request.body["name"] for request in world.rejected] == ["d2"]


async def test_two_loaders_at_once_agree(world, client):
    assert await asyncio.gather(loaded(client), loaded(client)) == [complete(world)] * 2


@pytest.mark.parametrize(("status", "tries"), [(400, 1), (403, 1), (503, 3)])
async def test_a_lasting_failure_logs_one_line_and_keeps_what_was_found(world, client, caplog, status, tries):
    world.add_emoji("d6", b"picture")
    world.faults.append(Fault("POST", EMOJIS, status, times=99))
    assert list(await loaded(client)) == ["d6"]
    assert len(uploads(world)) == tries
    [line] = logged(caplog)
    assert str(status) in line


async def test_a_failure_to_draw_is_survived(client, caplog, monkeypatch):
    monkeypatch.setitem(sys.modules, "bot.render.dice_images", None)
    assert await loaded(client) == {}
    assert len(logged(caplog)) == 1


def test_importing_the_loader_leaves_pillow_out():
    code = "import sys, bot.discord.emoji; print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
