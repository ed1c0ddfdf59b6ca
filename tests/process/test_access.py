"""Play where the bot may answer but not post, pin or edit."""

import pytest

from tests.fakediscord import ClientRefused, Fault
from tests.fakediscord import model as m
from tests.measure.card_reading import assert_cards_right
from tests.measure.party import Party, said
from tests.scenario import labels, text_of


def private_thread(discord):
    return discord.thread(discord.channel("hall"), "aside", private=True)


def without(permission):
    return lambda discord: discord.channel("table", (m.MEMBER | m.PIN_MESSAGES) & ~permission)


def uninvited(discord):
    """A server that took the commands without the bot."""
    return discord.channel("table", guild=discord.snowflake())


async def seated(process, place):
    party = Party(process.discord, heroes=1, monsters=2)
    party.channel = place(process.discord)
    await process.start()
    await process.discord.until(lambda: "Ready in" in process.discord.log, 60)
    await party.seated()
    await party.do(party.referee, "campaign rules", name="secrets", value="none")  # So that cards can be checked.
    return party


@pytest.fixture
async def party(process):
    return await seated(process, lambda discord: discord.channel("table"))


async def parked(process):
    return await process.rows("SELECT kind FROM outbox WHERE parked_at IS NOT NULL")


@pytest.mark.parametrize(
    ("place", "advice"),
    [
        (private_thread, "Mention <@"),
        (without(m.SEND_MESSAGES), "“Send Messages”"),
        (without(m.VIEW_CHANNEL), "“View Channel”"),
        (uninvited, "[invite me](<https://discord.com/oauth2/authorize?client_id="),
    ],
    ids=["a private thread", "no sending", "no viewing", "not in the server"],
)
async def test_cards_and_posts_come_through_interactions(process, place, advice):
    party, discord = await seated(process, place), process.discord
    (hero,), referee = party.players, party.referee
    await party.press(hero, "Attack")
    await party.press(referee, "Next round")
    await discord.until(lambda: "Round 1" in text_of(party.live()[-1]), 30)
    await party.press(referee, "Monsters act")
    await party.press(hero, "Defend")
    await party.do(hero, "attack", target="Orc 2")
    await assert_cards_right(process, party)
    discord.notified.clear()
    await party.do(referee, "ref kill", who="Hero1")
    await discord.until(lambda: hero.id in discord.notified, 30)
    await party.do(referee, "fight end")
    await discord.until(lambda: not any("Monsters act" in labels(card) for card in party.public_messages()), 30)
    assert sum(advice in text_of(message) for message in party.public_messages()) == 1


async def test_once_it_is_mentioned_in_the_thread_the_tracker_is_pinned(process):
    party, discord = await seated(process, private_thread), process.discord
    await assert_cards_right(process, party)
    discord.chat(party.referee, party.channel, f"<@{discord.bot.id}>")
    await process.discord.stop()  # It would wait a while before it tried the pin again.
    await process.start()
    await party.do(party.players[0], "attack", target="Orc 1")
    await discord.until(lambda: party.channel.pins, 30)
    assert party.channel.pins == party.live()


async def test_a_card_whose_token_is_gone_is_posted_afresh(process):
    party = await seated(process, private_thread)
    await party.do(party.referee, "fight card")
    await process.drained()
    stale = party.live()[-1]
    await process.kill()
    await process.start()
    await party.do(party.referee, "ref damage", who="Orc 1", amount="1000")
    await process.discord.until(lambda: party.live()[-1] is not stale, 30)
    assert "dead" in text_of(party.live()[-1])


async def test_a_secret_command_carries_the_card_and_stays_private(process):
    party = Party(process.discord, heroes=1)
    party.channel = private_thread(process.discord)
    await process.start()
    with process.locked():  # So that it is deferred, and a follow-up could take the placeholder's place.
        done = await party.send(party.referee, "fight start", monsters="Troll HD 6 HP 777")
    await process.discord.until(party.live, 30)
    assert done.ephemeral and "777" in said(done)
    assert "HP 777" not in "".join(map(text_of, party.public_messages()))


async def test_a_referee_elsewhere_hears_that_posts_are_waiting_and_undone_news_is_withdrawn(process, party):
    discord, screen, (hero,) = process.discord, process.discord.channel("screen"), party.players
    await party.do(party.referee, "campaign link", channel=screen)
    await process.drained()
    await process.kill()  # And with it goes every token.
    await process.start()
    party.channel.bot_permissions &= ~m.SEND_MESSAGES
    await discord.slash(party.referee, screen, "monster attack", attacker="Orc 1", target="Hero1")
    await discord.slash(party.referee, screen, "ref kill", who="Hero1")
    await discord.stop()
    await process.start()
    undone = [await discord.slash(party.referee, screen, "undo") for _ in range(2)]
    await discord.until(lambda: undone[0].followups, 30)
    assert f"aren't reaching <#{party.channel.id}>" in undone[0].followups[0]["content"]
    discord.notified.clear()
    await party.do(hero, "log")
    await discord.until(lambda: sum("Undone" in text or "Undid" in text for text in party.public()) >= 2, 30)
    await assert_cards_right(process, party)
    assert discord.notified == [] and not await parked(process)


async def test_a_voice_chat_is_neither_pinned_in_nor_asked_for_pins(process):
    await process.start()
    for restart in (False, True):  # The second is in the cache, and the first is known only from interactions.
        party = Party(process.discord, heroes=1, monsters=2)
        party.channel = process.discord.voice("tavern")
        if restart:
            await process.start()
        await party.seated()
        await party.do(party.referee, "fight end")
        await process.drained()
        assert "Pin" not in "".join(map(text_of, party.channel.messages.values()))
    assert not [request for request in process.discord.requests if "/pins/" in request.path]


@pytest.mark.parametrize("retry_after", [20, 600])
async def test_a_card_at_the_limit_on_old_edits_is_replaced_at_once(process, party, retry_after):
    discord = process.discord
    await process.drained()
    (old,) = party.live()
    limit = Fault("PATCH", f"/channels/*/{old['id']}", 429, 30046, times=99, retry_after=retry_after)
    discord.faults.append(limit)
    await party.do(party.players[0], "attack", target="Orc 1")
    await discord.until(lambda: old["id"] not in party.channel.messages and party.channel.pins, 15)
    await assert_cards_right(process, party)
    assert party.channel.pins == party.live() and limit.times == 98


async def test_commands_are_for_servers_that_installed_them_and_for_direct_messages(process):
    discord = process.discord
    await process.start()
    ann, guild = discord.user("ann"), discord.snowflake()
    discord.strange_guilds.add(guild)
    with pytest.raises(ClientRefused, match="isn't installed"):
        await discord.slash(ann, discord.channel("theirs", guild=guild), "fight start")
    assert {(*c["integration_types"], "|", *c["contexts"]) for c in discord.commands[None]} == {(0, "|", 0, 1)}
    assert "d6" in said(await discord.slash(ann, discord.direct(ann), "roll", expression="d6"))


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (403, 50001), (400, 30034)])
async def test_a_refusal_of_the_commands_is_one_line_and_play_goes_on(process, party, status, code):
    process.discord.faults.append(Fault("PUT", "/applications/*/commands", status, code))
    await process.start()
    await party.do(party.players[0], "attack", target="Orc 1")
    assert process.discord.log.count("Discord refused the commands") == 1
