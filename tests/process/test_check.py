"""/campaign check, and the trial post of /campaign posts."""

import re

import pytest

from tests.fakediscord import Fault
from tests.fakediscord import model as m
from tests.measure.party import Party, said
from tests.process.test_access import private_thread, uninvited, without
from tests.scenario import text_of

ALL = ["Posting", "Editing", "Embedding cards", "Attaching files", "Pinning", "Showing dice emoji"]


async def check(process, channel):
    discord = process.discord
    done = await discord.slash(discord.user("anyone"), channel, "campaign check")
    await discord.until(lambda: done.message and not done.loading, 60)
    assert done.ephemeral
    assert list(channel.messages.values()) == [done.message] and not channel.pin_notices
    return text_of(done.message)


def marked(mark, text):
    return re.findall(rf"{mark} \*\*(.+?)\*\*", text)


async def test_where_all_works_it_says_so_and_leaves_nothing_behind(process):
    await process.start()
    text = await check(process, process.discord.channel("table"))
    assert marked("✅", text) == ALL and "Everything works" in text and text.count("<:d") == 6
    tried = {(r.method, "/pins/" in r.path, bool(r.files)) for r in process.discord.requests if "channel_id" in r.args}
    assert {("POST", False, True), ("PATCH", False, False), ("PUT", True, False)} <= tried
    assert not process.discord.notified and not await process.rows("SELECT id FROM campaign")


def locked(discord):
    thread = discord.thread(discord.channel("hall"), "old")
    thread.locked = True
    return thread


async def test_each_failure_has_its_remedy(process):
    discord = process.discord
    await process.start()
    await discord.until(lambda: "Ready in" in discord.log, 60)
    for place, what, remedy in [
        (without(m.PIN_MESSAGES), "Pinning", "**Pin Messages**"),
        (without(m.ATTACH_FILES), "Attaching files", "**Attach Files**"),
        (without(m.EMBED_LINKS), "Embedding cards", "**Embed Links**"),
        (without(m.SEND_MESSAGES), "Posting", "**Send Messages**"),
        (without(m.VIEW_CHANNEL), "Posting", "**View Channel**"),
        (private_thread, "Posting", f"Mention <@{discord.bot.id}>"),
        (uninvited, "Posting", "invite me"),
        (locked, "Posting", "unlock"),
    ]:
        text = await check(process, place(discord))
        assert marked("❌", text) == [what] and remedy in text, text
        assert marked("➖", text) == (ALL[1:-1] if what == "Posting" else [])
    voice = await check(process, discord.voice("tavern"))
    assert (marked("❌", voice), marked("➖", voice)) == ([], ["Pinning"])


async def test_emoji_that_failed_at_the_start_are_tried_again(process):
    discord = process.discord
    discord.faults.append(refusing := Fault("POST", "/applications/*/emojis", 403, 50013, times=99))
    await process.start()
    assert marked("❌", await check(process, discord.channel("table"))) == ["Showing dice emoji"]
    refusing.times = 0
    assert marked("✅", await check(process, discord.channel("table"))) == ALL
    party = Party(discord, heroes=1, monsters=2)
    await party.seated()
    await discord.until(lambda: party.live() and "<:d" in text_of(party.live()[-1]), 30)


async def test_what_discord_says_of_an_unknown_failure_is_passed_on(process):
    await process.start()
    process.discord.faults.append(Fault("PATCH", "/channels/*", 403, 200000))
    text = await check(process, process.discord.channel("table"))
    assert marked("❌", text) == ["Editing"] and "200000" in text


@pytest.mark.parametrize(
    ("place", "remedy"), [(private_thread, "Mention me"), (without(m.SEND_MESSAGES), "send messages")]
)
async def test_posts_are_copied_only_to_where_the_bot_can_post(process, party, place, remedy):
    shut, open_ = place(process.discord), process.discord.channel("news")
    refused = await party.ask(party.referee, "campaign posts", channel=shut)
    assert refused.ephemeral and remedy in said(refused)
    assert await process.rows("SELECT posts_channel FROM campaign") == [(None,)]
    assert "referee" in said(await party.ask(party.players[0], "campaign posts", channel=open_))
    assert not [request for request in process.discord.requests if open_.id in request.path]
    await party.do(party.referee, "campaign posts", channel=open_)
    assert await process.rows("SELECT posts_channel FROM campaign") == [(int(open_.id),)] and not open_.messages
