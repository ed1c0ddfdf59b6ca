"""The loopback Discord's shards, channels, messages and limits, as discord.py and a bare HTTP client find them."""

import asyncio
from pathlib import Path

import aiohttp
import discord
import pytest

from tests.fakediscord import ClientRefused, FakeDiscord
from tests.fakediscord.launcher import HOST
from tests.fakediscord.model import EPHEMERAL, SILENT
from tests.fakediscord.server import API, TOKEN

PROBE = [str(Path(__file__).with_name("probe_bot.py"))]


@pytest.fixture
async def world():
    async with FakeDiscord() as world:
        yield world


@pytest.fixture
def crypt(world):
    return world.channel("crypt")


@pytest.fixture
async def client(world, monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://{HOST}:{world.port}{API}")
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(TOKEN)
        yield client


@pytest.fixture
async def bare(world, crypt):
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as session:
        yield BareBot(world, crypt, session)


class BareBot:
    """Makes each request once and as given, which discord.py wouldn't."""

    def __init__(self, world, channel, session):
        self.world, self.channel, self.session = world, channel, session
        self.ann = world.user("ann")

    async def call(self, method, path, body=None):
        async with self.session.request(method, f"http://{HOST}:{self.world.port}{API}{path}", json=body) as response:
            await response.read()
            return response

    async def send(self, **body):
        return await self.call("POST", f"/channels/{self.channel.id}/messages", body)

    async def post(self, **body):
        return self.channel.messages[(await (await self.send(**body)).json())["id"]]

    async def edit(self, message, **body):
        return await self.call("PATCH", f"/channels/{self.channel.id}/messages/{message['id']}", body)

    async def answer(self, acting, kind, query="", **data):
        """Returns the interaction that `acting` makes, and the response to its callback."""
        before = len(self.world.interactions)
        task = asyncio.create_task(acting)
        await self.world.until(lambda: len(self.world.interactions) > before)
        token, it = list(self.world.interactions.items())[-1]
        path = f"/interactions/{it.id}/{token}/callback{query}"
        response = await self.call("POST", path, {"type": kind, "data": data})
        return await task, response

    async def press(self, message, kind, query="", **data):
        return await self.answer(self.world.click(self.ann, message, "Attack"), kind, query, **data)

    async def edit_original(self, it, **body):
        return await self.call("PATCH", f"/webhooks/{self.world.bot.id}/{it.payload['token']}/messages/@original", body)


def row(*items):
    return [{"type": 1, "components": list(items)}]


def button(**extra):
    return {"type": 2, "style": 1, "label": "Attack", "custom_id": "attack", **extra}


def select(values="abc", **extra):
    return {"type": 3, "custom_id": "whom", "options": [{"label": v, "value": v} for v in values], **extra}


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


@pytest.mark.parametrize("flags", [0, EPHEMERAL])
@pytest.mark.parametrize(("kind", "shown"), [(6, "first"), (7, "second")])
async def test_a_press_updates_its_message_and_its_token_edits_it_again(bare, crypt, kind, shown, flags):
    opener = await bare.post(components=row(button()))
    panel, _ = await bare.press(opener, 4, content="first", components=row(button()), flags=flags)
    it, _ = await bare.press(panel.message, kind, content="second")
    assert (it.callback, it.content, it.loading) == (kind, shown, False)
    await bare.edit_original(it, content="third")
    assert [message["content"] for message in crypt.messages.values()] == ["", "third"]


@pytest.mark.parametrize("kind", [6, 7])
async def test_a_token_edits_a_channel_message_outside_the_channels_limit(world, bare, kind):
    world.channel_limit = (1, 600)
    card = await bare.post(content="first", components=row(button()))
    assert [(await bare.edit(card, content="second")).status for _ in range(2)] == [200, 429]
    it, _ = await bare.press(card, kind)
    for text in ("third", "fourth"):
        response = await bare.edit_original(it, content=text)
        assert (response.status, card["content"]) == (200, text)
        assert "X-RateLimit-Limit" not in response.headers


async def test_a_callback_names_its_message_only_when_asked(bare):
    card = await bare.post(components=row(button()))
    it, response = await bare.press(card, 4, "?with_response=1", content="new")
    told = await response.json()
    assert told["interaction"]["response_message_id"] == told["resource"]["message"]["id"] == it.message["id"]
    assert it.message is not card
    assert (await bare.press(card, 4, content="newer"))[1].status == 204


async def test_a_deleted_message_is_unknown_to_the_channel_and_to_a_token(world, bare, client, crypt):
    card = await bare.post(components=row(button()))
    it, _ = await bare.press(card, 6)
    await client.http.delete_message(crypt.id, card["id"])
    assert crypt.messages == {}
    await bare.edit(card, content="late")
    await bare.edit_original(it, content="late")
    assert [request.code for request in world.rejected] == [10008, 10008]


async def test_an_edit_of_the_components_keeps_the_rest(bare):
    card = await bare.post(content="Round 1", embeds=[{"title": "Log"}], components=row(button()))
    await bare.edit(card, components=[])
    assert (card["content"], card["embeds"], card["components"]) == ("Round 1", [{"title": "Log"}], [])


async def test_a_select_takes_as_many_values_as_it_says(world, bare):
    panel = await bare.post(components=row(select(max_values=2)))
    it, _ = await bare.answer(world.click(bare.ann, panel, "whom", "c", "a"), 6)
    assert it.payload["data"]["values"] == ["c", "a"]
    for values in ("", "abc", "aa", "z"):
        with pytest.raises(ClientRefused):
            await world.click(bare.ann, panel, "whom", *values)


async def test_a_disabled_button_cannot_be_pressed(world, bare):
    card = await bare.post(components=row(button(disabled=True)))
    with pytest.raises(ClientRefused):
        await world.click(bare.ann, card, "Attack")
    assert world.interactions == {}


async def test_a_form_opened_from_a_message_can_update_it(world, bare):
    card = await bare.post(content="before", components=row(button()))
    fields = [
        {"type": 18, "label": "Damage", "component": {"type": 4, "style": 1, "custom_id": "damage"}},
        {"type": 18, "label": "Whom", "component": select(max_values=3)},
    ]
    shown, _ = await bare.press(card, 9, custom_id="form", title="Damage", components=fields)
    it, _ = await bare.answer(world.submit(shown, {"damage": "4", "whom": ["a", "b"]}), 7, content="after")
    damage, whom = (field["component"] for field in it.payload["data"]["components"])
    assert (damage["value"], whom["values"]) == ("4", ["a", "b"])
    assert (it.payload["message"]["id"], card["content"]) == (card["id"], "after")


async def test_registered_commands_can_be_fetched_with_their_ids(client):
    tree = discord.app_commands.CommandTree(client)

    @tree.command(description="Roll")
    async def roll(interaction): ...

    assert await tree.fetch_commands() == []
    [synced] = await tree.sync()
    assert [command.mention for command in await tree.fetch_commands()] == [f"</roll:{synced.id}>"]


async def test_only_the_content_of_a_new_public_message_notifies(world, bare):
    card = await bare.post(content="<@1>", embeds=[{"description": "<@2>"}], components=row(button()))
    await bare.post(content="<@3> <@4>", allowed_mentions={"users": ["3"]})
    await bare.press(card, 4, content="<@5>")
    await bare.post(content="<@6>", flags=SILENT)
    await bare.press(card, 4, content="<@6>", flags=EPHEMERAL)
    await bare.edit(card, content="<@7>")
    await bare.press(card, 7, content="<@8>")
    deferred, _ = await bare.press(card, 5)
    await bare.edit_original(deferred, content="<@9>")
    assert world.notified == ["1", "3", "5"]
    assert world.pings == ["1", "3", "5", "6", "6", "7", "8", "9"]


@pytest.mark.parametrize(
    ("embeds", "most"),
    [
        (lambda n: [{"title": "x" * n}], 256),
        (lambda n: [{"description": "x" * n}], 4096),
        (lambda n: [{"footer": {"text": "x" * n}}], 2048),
        (lambda n: [{"fields": [{"name": "x", "value": "x" * n}]}], 1024),
        (lambda n: [{"fields": [{"name": "x", "value": "x"}] * n}], 25),
        (lambda n: [{"title": "x"}] * n, 10),
        (lambda n: [{"description": "x" * 4000}, {"description": "x" * (n - 4000)}], 6000),
        (lambda n: [{"title": "x", "color": n}], 0xFFFFFF),
    ],
)
async def test_an_embed_is_taken_up_to_its_limit(world, bare, embeds, most):
    assert [(await bare.send(embeds=embeds(n))).status for n in (most, most + 1)] == [200, 400]
    assert world.rejected[0].code == 50035


@pytest.mark.parametrize(
    "body",
    [
        {"embeds": [{"color": 1}]},
        {"components": row(select(max_values=4))},
        {"components": row(select(min_values=2))},
        {"components": row(select("aa"))},
        {"components": row(select(), button())},
    ],
)
async def test_a_malformed_message_is_refused(world, bare, body):
    await bare.send(**body)
    assert [request.code for request in world.rejected] == [50035]


async def test_each_channel_counts_its_posts_and_says_when_to_retry(world, bare, crypt):
    world.channel_limit = (2, 600)
    responses = [await bare.send(content="x") for _ in range(3)]
    assert [(r.status, r.headers["X-RateLimit-Remaining"]) for r in responses] == [(200, "1"), (200, "0"), (429, "0")]
    assert 0 < (await responses[-1].json())["retry_after"] <= 600
    assert len(crypt.messages) == 2
    bare.channel = world.channel("tower")
    assert (await bare.send(content="x")).status == 200


async def test_discord_py_gets_every_post_through_a_channels_limit(world, client, crypt):
    world.channel_limit = (2, 0.1)
    for text in "abcde":
        await client.get_partial_messageable(int(crypt.id)).send(text)
    assert [message["content"] for message in crypt.messages.values()] == list("abcde")


async def test_delay_lets_requests_overtake_each_other(world, bare, crypt):
    world.delay = (0, 0.2)
    texts = list("abcdefghijkl")
    await asyncio.gather(*(bare.send(content=text) for text in texts))
    arrived = [message["content"] for message in crypt.messages.values()]
    assert arrived != texts
    assert sorted(arrived) == texts


async def test_an_interaction_names_the_channels_last_public_message(world, bare, crypt):
    card = await bare.post(components=row(button()))
    said = world.chat(bare.ann, crypt, "Run!")
    await bare.press(card, 4, content="private", flags=EPHEMERAL)
    it, _ = await bare.press(card, 6)
    assert it.payload["channel"]["last_message_id"] == said["id"]


async def test_application_emoji_are_created_listed_and_deleted(world, client):
    image = b"\x89PNG\r\n\x1a\n picture"
    made = await client.create_application_emoji(name="d5", image=image)
    assert world.cdn[str(made.id)] == image
    assert [str(emoji) for emoji in await client.fetch_application_emojis()] == [f"<:d5:{made.id}>"]
    for name, data in (("d5", image), ("d", image), ("d-5", image), ("big", image + bytes(256 * 1024))):
        with pytest.raises(discord.HTTPException, match="50035"):
            await client.create_application_emoji(name=name, image=data)
    await made.delete()
    assert await client.fetch_application_emojis() == []
    with pytest.raises(discord.NotFound):
        await made.delete()
