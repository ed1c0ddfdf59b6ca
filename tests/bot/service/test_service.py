import asyncio
import logging

import pytest
from msgspec import structs

from bot.render.replies import say
from bot.service.service import MOST_WAITING
from rules.actions import rulings
from rules.events.bookkeeping import SettingsChanged
from tests.bot.game import SKIRMISH


def caller_of(game, speaker, **changes):
    return structs.replace(game.terminal._interaction("test", speaker).caller, **changes)


async def test_a_first_throw_needs_no_set_up(game):
    said = await game.play("ann> /rollhd hd:3")
    assert not said.reply.private and "**ann** throws" in said.text
    assert "**ann**" in game.pinned.whole_text


@pytest.mark.parametrize("line", ["/roll 2d6", "/status", "/campaign rules", "/attack", "/rollhd hd:banana"])
async def test_only_a_change_founds_a_campaign(game, line):
    await game.type(f"ann> {line}")
    assert await game.stored() is None


@pytest.mark.parametrize(
    "line", ["/fight start", "/monster add Orc HD 1", "/campaign preset archons", "/campaign referee member:bob"]
)
async def test_whoever_first_takes_charge_is_named_referee_in_the_channel(game, line):
    said = await game.play(f"bob> {line}")
    assert any(f"<@{game.id('bob')}> is now a **referee**" in message.text for message in said.public)
    await game.refused("ann> /fight start", "Only a referee")


async def test_with_no_referee_anyone_ends_a_fight_and_is_told_how_to_become_one(game):
    await game.play("ann> /rollhd hd:1\n bob> /fight end\n bob> /time rest")
    await game.refused("bob> /ref damage who:ann amount:1", "Become one with /fight start")


async def test_an_exception_rolls_back_is_logged_and_is_owned_up_to(game, caplog):
    await game.play(SKIRMISH)
    before, service = await game.stored(), game.terminal.service

    def half_done(table):
        rulings.kill(table, "Brona")
        raise KeyError("a bug")

    with caplog.at_level(logging.ERROR):
        reply = await service.answer(caller_of(game, "ref"), lambda caller: service.play(caller, half_done))
    assert reply.private and "nothing was changed" in reply.messages[0].text
    assert "a bug" in caplog.text and await game.stored() == before


async def test_state_that_could_not_be_loaded_again_is_never_stored(game):
    await game.play(SKIRMISH)
    service = game.terminal.service

    def out_of_range(table):
        table.state.characters[1].fatigue = -1

    assert (await service.answer(caller_of(game, "ref"), lambda caller: service.play(caller, out_of_range))).refused
    assert (await game.character("Brona"))["fatigue"] == 0


async def test_commands_at_once_lose_no_update_and_found_one_campaign(game):
    service = game.terminal.service

    def tick(table):
        table.state.campaign.clock += 1
        table.claim_referee("tick")
        table.emit(SettingsChanged(()))

    replies = await asyncio.gather(*(service.play(caller_of(game, "ref"), tick) for _ in range(50)))
    for reply in replies:
        service.answered(reply, True)
    assert (await game.export())["clock"] == 50


async def test_a_repeated_interaction_applies_once_even_after_a_restart(game):
    await game.play(SKIRMISH)
    service, caller = game.terminal.service, caller_of(game, "ref")

    def once():
        return service.answer(caller, lambda c: service.play(c, lambda table: rulings.damage(table, "Orc 1", "1")))

    service.answered(await once(), True)
    assert (await once()).messages == ()
    service._seen.clear()
    assert "already been carried out" in (await once()).messages[0].text
    assert (await game.export())["encounters"][0]["monsters"][0]["hp"] == 5


async def test_a_flood_is_refused_past_the_limit_and_only_for_its_sender(game):
    service, release, served = game.terminal.service, asyncio.Event(), say(["Served."])

    async def wait(_):
        await release.wait()
        return served

    flood = [asyncio.create_task(service.answer(caller_of(game, "ann"), wait)) for _ in range(MOST_WAITING)]
    other = asyncio.create_task(service.answer(caller_of(game, "bob"), wait))
    await asyncio.sleep(0)
    assert "200 commands waiting" in (await service.answer(caller_of(game, "ann"), wait)).messages[0].text
    release.set()
    assert set(await asyncio.gather(*flood, other)) == {served}
    assert await service.answer(caller_of(game, "ann"), wait) == served


async def test_a_reply_that_is_not_delivered_is_posted(game):
    await game.play(SKIRMISH)
    service = game.terminal.service
    reply = await service.play(caller_of(game, "ref"), lambda table: rulings.damage(table, "Orc 1", "2"))
    service.answered(reply, False)
    assert "Orc 1 takes **2**" in (await game.type("ann> /status")).posted


async def test_entered_dice_are_marked_and_spare_ones_mentioned(game):
    said = await game.play(SKIRMISH + 'ann> /attack target:"Orc 1" dice:"8, 4, 6"')
    assert "d20 (8✍)" in said.text and "unused: 6" in said.text


async def test_only_a_referee_enters_dice_by_default(game):
    await game.refused("ann> /rollhd hd:1 dice:3", "Only a referee may enter")
    await game.play('ref> /fight start monsters:"Orc HD 1" dice:4')
    await game.refused("ann> /roll d20 dice:20", "own_dice")


async def test_a_direct_message_has_dice_but_no_campaign(game):
    game.go("direct", guild=None)
    assert "**7**" in (await game.play('ann> /roll 2d6 dice:"3 4"')).text
    for line in ("/rollhd hd:1", "/status", "/save", "/campaign referee member:ann", "/privacy export"):
        await game.refused(f"ann> {line}", "in a server's channels")


async def test_a_missing_permission_is_named_once_and_play_goes_on(game):
    game.terminal.traits = {"lacks": ("Pin Messages",)}
    assert "“Pin Messages”" in (await game.play("ann> /rollhd hd:3")).text
    assert "Pin Messages" not in (await game.play("bob> /rollhd hd:3")).text
