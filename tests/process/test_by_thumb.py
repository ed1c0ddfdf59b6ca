"""Buttons, menus, forms, files and threads, against the unmodified process."""

import json
import re

from tests.fakediscord import Upload
from tests.fakediscord.limits import walk
from tests.fakediscord.model import MEMBER
from tests.scenario import Table, look_up, reply, running, text_of


def choices(message):
    """The menu and the value of each choice, by label."""
    items = reversed(list(walk(message["components"])))
    return {one["label"]: (item["custom_id"], one["value"]) for item in items for one in item.get("options", ())}


async def tap(table, who, message, *labels):
    """Press a button, or choose from whichever menu has those labels."""
    user, offered = table.bot.user(who), choices(message)
    if labels[0] in offered:
        return await table.discord.click(user, message, offered[labels[0]][0], *(offered[one][1] for one in labels))
    return await table.discord.click(user, message, *labels)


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
        for label in ("Next round", "Orc 1", "Attack Brona"):
            await tap(table, "ref", screen, label)
        call = await posted(table, "defend!")

        await bot.start()  # Killed, and started again: every control must still work.
        await tap(table, "ann", call, "Defend")
        await table.wait(lambda: re.search(r"Brona\*\* (fends off|is hit by) Orc 1", text_of(call)), "no defence", 20)
        moves = (await tap(table, "ann", await tracker(table), "My moves")).message
        for _ in range(20):  # Only a natural 1 misses.
            await tap(table, "ref", screen, "Refresh")
            foe = next((name for name in ("Orc 2", "Orc 1") if name in choices(screen)), None)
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


async def test_the_referee_chooses_several_and_damages_them_by_a_form():
    async with running() as bot:
        table, discord = Table(bot), bot.discord
        await table.type('ref> /fight start monsters:"3 Orc HD 1 HP 50"')
        screen = (await table.press("ref", "Referee")).message
        await tap(table, "ref", screen, "Orc 1", "Orc 3")
        form = await tap(table, "ref", screen, "Damage…")
        await bot.start()
        before = len(table.public())

        refused = await discord.submit(form, {"amount": "plenty"})
        assert refused.ephemeral and "plenty" in text_of(refused.message)
        done = await discord.submit(form, {"amount": "2d6"})
        assert done.message is screen and done.ephemeral
        first, second, third = look_up(await table.export(), "fight", "hp in monsters")
        assert first == third < second == 50
        card = await tracker(table, "2d6 (")
        assert f") = {50 - first}" in text_of(card) and "/50" not in text_of(card)
        assert len(table.public()) == before
        assert_clean(discord)


async def test_a_refusal_mentions_the_command_by_its_registered_id():
    async with running() as bot:
        table = Table(bot)
        refusal = text_of(reply(await table.type("ann> /fight card")))
        mentions = re.findall(r"</([a-z ]+):(\d+)>", refusal)
        ids = {command["name"]: command["id"] for command in bot.discord.commands[None]}
        assert mentions and not re.search(r"\s/[a-z]", refusal), refusal
        for name, id_ in mentions:
            assert id_ == ids[name.split()[0]]
            assert all(option["type"] > 2 for option in bot.discord.options(name).values()), "it can't be run"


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
