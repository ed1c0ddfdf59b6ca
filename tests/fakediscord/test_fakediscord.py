"""The loopback Discord's shards, channels and events, as discord.py understands them."""

from pathlib import Path

import pytest

from tests.fakediscord import ClientRefused, FakeDiscord

PROBE = [str(Path(__file__).with_name("probe_bot.py"))]


@pytest.fixture
async def world():
    async with FakeDiscord() as world:
        yield world


async def test_each_process_hears_its_own_shard_through_kills_and_reconnects(world):
    ann = world.user("ann")
    channels = [world.channel("crypt", guild=world.guild(shard=shard, of=2)) for shard in (0, 1)]

    async def answers():
        return [(await world.slash(ann, channel, "where")).content for channel in channels]

    for shard in "01":
        await world.launch(PROBE, env={"SHARD": shard}, name=shard)
    assert await answers() == ["0 text", "1 text"]
    await world.stop(name="1", kill=True)
    await world.until(lambda: world.shards == {0})
    await world.launch(PROBE, env={"SHARD": "1"}, name="1")
    await world.reconnect()
    assert await answers() == ["0 text", "1 text"]
    assert world.sessions == ["identify"] * 3 + ["resume"] * 2
    assert world.rejected == []


async def test_kinds_of_channel_members_and_redelivery(world):
    ann, bob, crypt, forum = world.user("ann"), world.user("bob"), world.channel("crypt"), world.forum("games")
    bob.absent_from.add(world.guild_id)
    places = [world.thread(crypt, "aside", private=True), world.thread(forum, "post"), world.direct(ann)]
    await world.launch(PROBE)
    answers = [await world.slash(ann, place, "where") for place in places]
    assert [it.content for it in answers] == ["None private_thread", "None public_thread", "None private"]
    found = [await world.slash(ann, crypt, "member", user_id=user.id) for user in (ann, bob)]
    assert [it.content for it in found] == ["ann", "nobody"]
    with pytest.raises(ClientRefused):
        await world.slash(ann, places[-1], "member", user_id=ann.id)
    await world.redeliver(answers[0])
    await world.until(lambda: len(world.rejected) == 2)
    assert [request.code for request in world.rejected] == [10007, 40060]


async def test_an_outage_is_told_from_a_removal(world):
    await world.launch(PROBE)
    await world.until(lambda: "ready" in world.log, 30)
    for happen in (world.outage, world.add_bot, world.remove_bot, world.add_bot):
        await happen(world.guild_id)
    await world.until(lambda: f"joined {world.guild_id}" in world.log)
    assert [line.split()[0] for line in world.log.splitlines() if line.endswith(world.guild_id)] == [
        "unavailable",
        "left",
        "joined",
    ]
