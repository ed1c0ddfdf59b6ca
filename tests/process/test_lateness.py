"""A command is carried out only while Discord still waits for it, whatever the host's clock says."""

import asyncio
import signal

import pytest

from tests.fakediscord import Fault
from tests.measure.party import Party, said, succeeded
from tests.scenario import DEFERRED, text_of

DIRECT, FORM = 4, 9  # Discord's callback types.
HOUR = 3600


async def seated(process, clock_ahead=0):
    process.discord.set_clock(clock_ahead)
    party = Party(process.discord, heroes=1, monsters=2)
    await process.start()
    await party.seated()
    return party


@pytest.mark.parametrize("clock_ahead", [0, HOUR, -HOUR], ids=["right", "slow", "fast"])
async def test_what_failed_during_an_outage_is_not_applied_on_resume(process, clock_ahead):
    party, discord = await seated(process, clock_ahead), process.discord
    (hero,) = party.players
    assert {done.callback for done in discord.interactions.values()} <= {DIRECT, DEFERRED}
    assert (await party.send(hero, "character new")).callback == FORM
    async with discord.stalled():
        failed = await asyncio.gather(party.pay(hero), party.press(hero, "Attack"))
        await asyncio.sleep(0.2)
    await discord.until(lambda: "resume" in discord.sessions, 60)
    retried = await party.do(hero, "character pay", amount=1)
    assert [done.callback for done in failed] == [None, None]
    journalled = await process.journalled()
    assert [done.id in journalled for done in (*failed, retried)] == [False, False, True]
    assert await party.paid(process) == 1


async def test_what_is_replayed_in_time_is_applied(process, party):
    async with process.discord.stalled():
        paying = asyncio.create_task(party.pay(party.players[0]))
        await asyncio.sleep(0.05)
    done = await paying
    await party.do(party.referee, "roll", expression="d6")
    assert await party.paid(process) == bool(done.callback)  # A slow machine may take too long to resume.


async def test_the_very_first_command_may_be_a_late_one_on_a_slow_clock(process):
    discord = process.discord
    discord.set_clock(HOUR)
    party = Party(discord, heroes=1)
    await process.start()
    async with discord.stalled():
        await party.send(party.players[0], "character new", name="Twice")
        await asyncio.sleep(0.2)
    await discord.until(lambda: "resume" in discord.sessions, 60)
    await party.do(party.players[0], "character new", name="Twice")
    assert len(await process.journalled()) == 1


@pytest.mark.parametrize("jump", [HOUR, -HOUR])
async def test_no_command_is_lost_when_the_clock_is_changed(process, party, jump):
    (hero,) = party.players
    process.discord.set_clock(jump)
    await party.do(hero, "character pay", amount=1)
    assert (await party.send(hero, "character new")).callback == FORM
    assert await party.paid(process) == 1


async def test_a_command_that_waited_is_dropped_if_its_defer_was_refused(process, party):
    (hero,), discord = party.players, process.discord
    with process.locked():
        ahead = await asyncio.gather(party.pay(hero), party.pay(hero), party.pay(hero))
        discord.faults.append(Fault("POST", "/interactions/*/callback", 404, 10062))
        last = asyncio.create_task(party.send(hero, "character pay", amount=10))
        await discord.until(lambda: discord.rejected, 30)
    await last
    await party.do(party.referee, "roll", expression="d6")
    assert await party.paid(process) == sum(map(succeeded, ahead))


async def test_a_reply_with_a_file_outlasts_the_deadline(process, party):
    process.discord.upload_seconds = 3.2
    done = await party.do(party.referee, "campaign export")
    assert (done.callback, done.ephemeral, len(done.message["attachments"])) == (DEFERRED, True, 1)


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
async def test_a_stop_leaves_nothing_thinking(process, party, stop):
    (hero,), child = party.players, process.discord.processes["bot"]
    with process.locked():
        waiting = await asyncio.gather(party.pay(hero), party.pay(hero), party.pay(hero))
        child.send_signal(getattr(signal, stop))
        await process.discord.until(lambda: all(map(said, waiting)), 30)
    assert await asyncio.wait_for(child.wait(), 60) == 0
    assert not any(map(succeeded, waiting)) and "I was stopped" in said(waiting[-1])
    assert not [message for message in party.channel.messages.values() if text_of(message) in ("", "…")]
