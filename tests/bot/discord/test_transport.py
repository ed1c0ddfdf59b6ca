"""The transport and the payload, through discord.py and the loopback Discord."""

import discord
import pytest

from bot.delivery.timing import RateLimiter
from bot.delivery.transport import (
    ChannelBlocked,
    EditLimitReached,
    MessageDeleted,
    MessageNotEditable,
    PermanentError,
    TransientError,
)
from bot.discord.connection import connection_options
from bot.discord.transport import DiscordTransport
from bot.message import Button, Choice, Embed, File, Menu, Message
from tests.fakediscord import FakeDiscord, Fault
from tests.fakediscord.launcher import HOST
from tests.fakediscord.model import ATTACH_FILES
from tests.fakediscord.server import API, TOKEN

FULL = Message(
    "<@11> falls beside <@22>, @everyone and <@&33>",
    rows=((Button("Defend", "d", "danger"), Button("Flee", "f")), (Menu("Whom?", "m", (Choice("Orc", "1", "Near"),)),)),
    pings=(11,),
    embeds=(Embed("More"),),
    files=(File("odds.png", b"picture", "A chart"),),
)


@pytest.fixture
async def world():
    async with FakeDiscord() as world:
        yield world


@pytest.fixture
async def client(world, monkeypatch):
    """Never on the gateway, so no channel is in its cache."""
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://{HOST}:{world.port}{API}")
    async with discord.Client(intents=discord.Intents.none(), **connection_options()) as client:
        await client.login(TOKEN)
        yield client


@pytest.fixture
def transport(client):
    return DiscordTransport(client)


@pytest.fixture
def channel(world):
    return world.channel("crypt")


async def test_every_part_of_a_message_arrives_and_pings_one_user(world, client, transport, channel):
    sent = channel.messages[str(await transport.send(int(channel.id), FULL, "1"))]
    assert sent["content"] == FULL.text
    assert [embed["description"] for embed in sent["embeds"]] == ["More"]
    assert [[item["custom_id"] for item in row["components"]] for row in sent["components"]] == [["d", "f"], ["m"]]
    assert sent["components"][0]["components"][0]["style"] == discord.ButtonStyle.danger.value
    assert world.requests[-1].files[0].data == b"picture"
    assert world.requests[-1].body["attachments"][0]["description"] == "A chart"
    assert world.pings == ["11"]
    assert client.persistent_views == []


async def test_an_edit_clears_what_is_gone_and_pings_nobody(world, transport, channel):
    message_id = await transport.send(int(channel.id), FULL, "1")
    await transport.edit(int(channel.id), message_id, Message("<@11> is up", pings=(11,)))
    edited = channel.messages[str(message_id)]
    assert [edited[part] for part in ("content", "embeds", "components", "attachments")] == ["<@11> is up", [], [], []]
    assert world.pings == ["11"]


async def test_pins_come_and_go(transport, channel):
    message_id = await transport.send(int(channel.id), Message("Round 1"), "1")
    await transport.pin(int(channel.id), message_id)
    assert len(channel.pins) == 1
    await transport.unpin(int(channel.id), message_id)
    assert channel.pins == []


async def test_the_nonce_is_enforced_after_a_lost_answer(world, transport, channel):
    world.faults.append(Fault("POST", "/channels/*", applied=True, drop=True))
    with pytest.raises(TransientError):
        await transport.send(int(channel.id), Message("Falls"), "7")
    message_id = await transport.send(int(channel.id), Message("Falls"), "7")
    assert list(channel.messages) == [str(message_id)]


async def test_the_librarys_own_retries_go_through_the_rate_limiter(world, transport, channel):
    entries = []

    class Counting(RateLimiter):
        async def acquire(self, *, urgent):
            entries.append(urgent)
            await super().acquire(urgent=urgent)

    world.faults.append(Fault("POST", "/channels/*", 429, times=2, retry_after=0))
    await Counting(10).acquire(urgent=True)
    await transport.send(int(channel.id), Message("Falls"), "7")
    assert entries == [True] * 3


async def test_the_text_goes_where_files_may_not(transport, channel):
    channel.bot_permissions &= ~ATTACH_FILES
    sent = channel.messages[str(await transport.send(int(channel.id), FULL, "1"))]
    assert (sent["content"], sent["attachments"]) == (FULL.whole_text, [])


@pytest.mark.parametrize(
    ("status", "code", "failure"),
    [
        (503, 0, TransientError),
        (403, 50001, ChannelBlocked),
        (403, 50013, ChannelBlocked),
        (400, 160005, ChannelBlocked),
        (404, 10003, PermanentError),
        (400, 50035, PermanentError),
        (403, 200000, PermanentError),
        (404, 10008, MessageDeleted),
        (400, 30046, EditLimitReached),
        (429, 30046, EditLimitReached),
        (400, 50083, MessageNotEditable),
    ],
)
async def test_failures_are_sorted_by_what_retrying_can_do(world, transport, channel, status, code, failure):
    world.faults.append(Fault("PATCH", "/channels/*", status, code, times=5, retry_after=0))
    with pytest.raises(failure) as raised:
        await transport.edit(int(channel.id), 1, Message("Round 2"))
    assert raised.type is failure


async def test_a_post_is_not_given_up_because_the_client_has_closed(client, transport, channel):
    await client.close()
    with pytest.raises(ChannelBlocked):
        await transport.send(int(channel.id), Message("Falls"), "1")


async def test_buttons_are_taken_off_and_a_message_is_deleted(transport, channel):
    message_id = await transport.send(int(channel.id), FULL, "1")
    await transport.remove_buttons(int(channel.id), message_id)
    kept = channel.messages[str(message_id)]
    assert (kept["content"], len(kept["embeds"]), kept["components"]) == (FULL.text, 1, [])
    await transport.delete(int(channel.id), message_id)
    assert not channel.messages
