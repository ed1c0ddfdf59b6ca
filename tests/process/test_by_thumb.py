"""Buttons, menus, forms, files and threads, against the unmodified process."""

import json

from tests.fakediscord import Upload
from tests.fakediscord.limits import walk
from tests.fakediscord.model import MEMBER
from tests.scenario import Table, reply, running, text_of


async def tap(table, who, message, label):
    """Press a button, or choose from whichever menu has that label."""
    user = table.bot.user(who)
    for item in walk(message["components"]):
        for option in item.get("options", ()):
            if option["label"] == label:
                return await table.discord.click(user, message, item["custom_id"], option["value"])
    return await table.discord.click(user, message, label)


async def posted(table, pattern):
    await table.wait(lambda: any(pattern in text_of(m) for m in table.public()), f"no post has {pattern!r}", 20)
    return next(m for m in reversed(table.public()) if pattern in text_of(m))


async def tracker(table, pattern=""):
    await table.wait(lambda: table.channel.pins and pattern in text_of(table.channel.pins[0]), "no tracker", 20)
    return table.channel.pins[0]


def assert_clean(discord):
    assert "Traceback" not in discord.log and [request.error for request in discord.rejected] == []


async def test_a_fight_from_first_roll_to_summary_by_controls_alone():
    async with running() as bot:
        table = Table(bot)
        await table.type('ann> /character new name:Brona hd:30 combat_bonus:50 gear:"long sword +10"')
        await table.type('ref> /fight start monsters:"2 Orc HD 1 HP 2"')

        assert "Brona** throws" in text_of((await tap(table, "ann", await tracker(table), "Roll HD")).message)
        await tap(table, "bob", (await tap(table, "bob", await tracker(table), "Roll HD")).message, "5 HD")
        screen = (await tap(table, "ref", await tracker(table, "bob"), "Referee")).message
        for label in ("Next round", "Orc 1", "Brona"):
            await tap(table, "ref", screen, label)
        call = await posted(table, "defend!")

        await bot.start()  # Killed, and started again: every control must still work.
        assert not (await tap(table, "ann", call, "Defend")).ephemeral
        moves = (await tap(table, "ann", await tracker(table), "My moves")).message
        for _ in range(20):  # Only a natural 1 misses.
            await tap(table, "ref", screen, "Refresh")
            foe = next((name for name in ("Orc 2", "Orc 1") if f"{name}** dead" not in text_of(screen)), None)
            if foe is None:
                break
            await tap(table, "ref", screen, "Next round")
            await tap(table, "ann", moves, "Refresh")
            await tap(table, "ann", moves, foe)
        await tap(table, "ref", screen, "End fight")

        summary = await posted(table, "2 slain")
        await table.wait(lambda: not table.channel.pins, "the tracker stayed pinned", 20)
        assert "rests" in text_of((await tap(table, "ref", summary, "Rest a night")).message)
        assert_clean(bot.discord)


async def test_forms_and_autocomplete():
    async with running() as bot:
        table, discord = Table(bot), bot.discord
        form = await discord.slash(bot.user("ann"), table.channel, "character new")
        assert len(form.modal["components"]) == 5
        await bot.start()
        made = await discord.submit(form, {"name": "Brona", "class": "fighter 2", "gear": "spear, chain"})
        assert "HD 2+1" in text_of(made.message) and not made.ephemeral
        form = await discord.slash(bot.user("ref"), table.channel, "monster add")
        assert (await discord.submit(form, {"lines": "2 Orc HD 1\nOgre HD 4"})).ephemeral
        offered = await discord.autocomplete(bot.user("ann"), table.channel, "attack", "target", target="or")
        assert [choice["name"] for choice in offered.choices] == ["Orc 1", "Orc 2"]
        offered = await discord.autocomplete(bot.user("ref"), table.channel, "attack", "weapon", character="bro")
        assert [choice["name"] for choice in offered.choices] == ["spear", "unarmed"]
        assert_clean(discord)


async def test_an_export_moves_to_another_server_with_only_its_members():
    async with running() as bot:
        table, discord = Table(bot), bot.discord
        for line in ("ref> /fight start", "ann> /rollhd hd:2", "bob> /rollhd hd:2"):
            await table.type(line)
        export = await table.export()
        there = Table(bot, discord.channel("hall", guild=discord.guild()))
        bot.user("bob").absent_from.add(there.channel.guild_id)
        await there.slash("ref", "campaign import", file=Upload("campaign.json", json.dumps(export).encode()))
        assert [c["player"] for c in (await there.export())["characters"]] == [bot.user("ann").id, None]


async def test_threads_links_permissions_and_direct_messages():
    async with running() as bot:
        discord = bot.discord
        table = Table(bot, discord.channel("table", MEMBER))
        assert "Pin Messages" in text_of(reply(await table.type("ref> /fight start")))
        assert "Pin Messages" not in text_of(reply(await table.type("ann> /rollhd hd:9")))

        screen, annals = Table(bot, discord.channel("screen")), Table(bot, discord.channel("annals"))
        await table.slash("ref", "campaign link", channel=screen.channel)
        await table.slash("ref", "campaign posts", channel=annals.channel)
        await screen.type("ref> /ref kill who:ann")
        await posted(table, "ann is dead")
        await posted(annals, "ann is dead")

        thread = Table(bot, discord.thread(table.channel, "aside", private=True))
        await thread.type("ref> /ref revive who:ann")
        await posted(thread, "injury")
        await thread.type("ref> /fight start")
        await table.slash("ref", "fight end", channel=thread.channel)
        await posted(thread, "The fight is over")
        assert len(annals.public()) == 1 and screen.public() == []

        direct = Table(bot, discord.direct(bot.user("ann")))
        assert not (await direct.type("ann> /roll expression:d20")).ephemeral
        assert "in a server's channels" in text_of(reply(await direct.type("ann> /attack")))
        assert "Traceback" not in discord.log
