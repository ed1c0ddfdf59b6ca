"""Buttons that were posted before there were cards, with their ids written out as they were then."""

import zlib

import pytest

from tests.bot.game import ROUND_ONE, STURDY, text_of

# Waiting attacks are numbered on from the monsters, so this one is w5.
WAITING = ROUND_ONE + '/monster attack attacker:"Orc 1" target:Brona'
SWORD = zlib.crc32(b"short sword")


async def old_id(game, template):
    stored = await game.store.load(await game.store.find(1, game.id("table")))
    return template.format(at=f"{stored.id % 1_000_000}|{stored.step}")


@pytest.mark.parametrize(
    ("script", "speaker", "template", "told"),
    [
        (STURDY + "cy> /character new name:Mira", "cy", "rollhd|{at}|0||||0|", "**Mira** throws"),
        (STURDY, "cy", "rollhd|{at}|0|||3|0|panel", "**cy** throws"),
        (STURDY, "cy", "rollhd|{at}|0||||0|", "how many hit dice"),
        (ROUND_ONE, "ann", "attack|{at}|0||||0|", "**Brona**"),
        (ROUND_ONE, "ann", f"attack|{{at}}|1|m3|i{SWORD}|trip|0|panel", "Orc 3"),
        (STURDY, "ann", "attack|{at}|1|t2|||0|", "TN 12"),
        (WAITING, "ann", "defend|{at}|0||||0|", "Orc 1"),
        (WAITING, "ann", "defend|{at}|0|w5||counter|0|", "counter"),
        (ROUND_ONE, "ann", "act pass|{at}|1||||0|panel", "Brona passes"),
        (ROUND_ONE, "ann", "act help|{at}|1|c2|||0|panel", "Wick"),
        (ROUND_ONE, "ann", "panel|{at}|0||||0|", "weapon: short sword"),
        (ROUND_ONE, "ref", "referee|{at}|0||g1||0|referee", "Chosen: **Orc**"),
        (ROUND_ONE, "ref", "monster attack|{at}|0|party|g1||0|referee", "To defend: **Brona, Wick**"),
        (ROUND_ONE, "ref", "round next|{at}|0||||0|", "Initiative"),
        (ROUND_ONE, "ref", "round end|{at}|0||||0|referee", "Round 1 ends"),
        (ROUND_ONE, "ref", "fight morale|{at}|0||||0|referee", "morale"),
        (ROUND_ONE, "ref", "undo|{at}|0||||0|referee", "Undid /round next"),
        (ROUND_ONE, "ref", "fight end|{at}|0||||0|referee", "The fight is over"),
        (ROUND_ONE + "/fight end", "ref", "time rest|{at}|0||||0|", "The party rests"),
    ],
)
async def test_it_still_works(game, script, speaker, template, told):
    await game.play(script)
    said = await game.press(speaker, await old_id(game, template))
    assert "🚫" not in said.text and told in said.logged + text_of([*said.reply.messages, *said.added])


async def test_an_attack_with_no_obvious_target_opens_the_panel(game):
    await game.play(STURDY + "ref> /monster add Ogre HD 4")
    said = await game.press("ann", await old_id(game, "attack|{at}|0||||0|"))
    assert said.reply.private and "Ogre" in (await game.choose("ann", said, "Ogre")).logged


@pytest.mark.parametrize(
    ("script", "template", "since", "why"),
    [
        (STURDY, "attack|{at}|1|m1|||0|", "ann> /attack", "already been used"),
        (STURDY, "attack|{at}|1|m1|||0|", "ref> /round next", "earlier round"),
        (STURDY, "attack|{at}|1|m1|||0|", "ref> /undo", "an undo"),
        (WAITING, "defend|{at}|0|w5|||0|", "ref> /round next", "no longer waiting"),
        (WAITING, "defend|{at}|0|w5|||0|", '/undo\n /monster attack attacker:"Orc 2" target:Brona', "undone"),
        (WAITING, "defend|{at}|0|w5|||0|", "/fight end", "before this fight"),
    ],
)
async def test_it_still_goes_stale(game, script, template, since, why):
    await game.play(script)
    button = await old_id(game, template)
    await game.play(since)
    await game.refused(game.press("ann", button), why)
