"""The dice are uploaded once and then drawn as emoji, or else shown as text."""

import re

from bot.render.emoji import NAMES
from tests.fakediscord import Fault
from tests.measure.bursts import ready
from tests.measure.card_reading import assert_cards_right, fight_of


def uploads(discord):
    return [request for request in discord.requests if request.method == "POST" and request.path.endswith("/emojis")]


async def test_emoji_are_uploaded_once_and_used_after_a_restart(process):
    discord = process.discord
    await process.start()
    await discord.until(lambda: len(discord.emojis) == len(NAMES), 60)
    await process.kill()
    await process.start()
    party = await ready(process, heroes=1)
    await assert_cards_right(process, party)
    used = re.findall(r"<:(\w+):(\d+)>", fight_of(party.live()[-1]))
    assert len(used) == 5 and all(discord.emojis[id_]["name"] == name for name, id_ in used)
    assert sorted(request.body["name"] for request in uploads(discord)) == sorted(NAMES)


async def test_dice_are_text_when_uploads_fail(process):
    discord = process.discord
    discord.faults.append(Fault("POST", "/applications/*/emojis", 403, 50013, times=99))
    await process.start()
    await discord.until(lambda: "Dice are shown as text" in discord.log, 60)
    party = await ready(process, heroes=1)
    await assert_cards_right(process, party)
    assert re.search(r"\*\*Hero1\*\* \[\d( \d){4}\]", fight_of(party.live()[-1]))
    assert len(uploads(discord)) == 1
