"""The host's view of the real program: starting, stopping, its log, and looking after the database."""

import asyncio
import signal

import pytest

from tests.fakediscord.server import TOKEN
from tests.measure.card_reading import assert_cards_right
from tests.measure.harness import BotProcess
from tests.measure.party import Party, succeeded


async def test_signals_stop_it_cleanly_under_load_and_the_log_keeps_its_secrets(process):
    party = Party(process.discord, heroes=1, monsters=2)
    for stop in signal.SIGINT, signal.SIGTERM:
        child = await process.start('log_level = "debug"')
        if stop == signal.SIGINT:
            await party.seated()
        load = [asyncio.create_task(party.pay(party.players[0])) for _ in range(20)]
        await load[0]
        child.send_signal(stop)
        assert await asyncio.wait_for(child.wait(), 60) == 0
        for task in load:
            task.cancel()
    payments = [done for done in process.discord.interactions.values() if "'pay'" in str(done.payload["data"])]
    assert await party.paid(process) == sum(map(succeeded, payments))
    log = process.discord.log
    assert f"https://discord.com/oauth2/authorize?client_id={process.discord.bot.id}" in log
    assert not [word for word in (TOKEN, "token-", "Traceback", "ERROR", "Unclosed", "was destroyed") if word in log]
    assert not process.file.with_suffix(".db-wal").exists()  # The one file holds it all.


async def test_a_second_bot_is_refused_and_the_first_plays_on(process, party):
    status, printed = await process.program("run", "--config", process.folder / "bot.toml")  # An empty file.
    assert (status, printed) == (1, f"Another Notchkeeper is already using {process.file.resolve()}. Stop it first.\n")
    await party.do(party.players[0], "attack", target="Orc 1")


async def test_a_backup_taken_during_play_is_restored(process, party):
    (hero,), copy = party.players, process.folder / "copy.db"
    await party.do(hero, "character pay", amount=1)
    backup = asyncio.create_task(process.program("backup", copy))
    while not backup.done():
        await party.do(hero, "roll", expression="d6")
        await asyncio.sleep(0.02)
    assert backup.result() == (0, f"Backed up to {copy}\n")
    await party.do(hero, "character pay", amount=10)
    status, printed = await process.program("restore", copy)
    assert status == 1
    assert "Stop it first" in printed
    await process.kill()  # The last payment is still in the log, which has to be kept too.
    status, printed = await process.program("restore", copy)
    assert status == 0
    replaced = BotProcess(process.discord, process.folder, f"sqlite:///{printed.rpartition('kept as ')[2].strip()}")
    assert await party.paid(replaced) == 11
    await process.start()
    await party.do(hero, "character pay", amount=100)
    assert await party.paid(process) == 101


async def test_a_fight_goes_on_after_a_move_to_postgres(process, party, postgres_url):
    (hero,), moved = party.players, BotProcess(process.discord, process.folder, postgres_url)
    await party.do(hero, "character pay", amount=1)
    await process.discord.stop()
    process.ports = moved.ports
    status, printed = await process.program("move", postgres_url)
    assert status == 0, printed
    assert await party.paid(moved) == 1
    await moved.start()
    await party.do(party.referee, "undo")
    await party.do(hero, "attack", target="Orc 1")
    await moved.drained()
    assert await party.paid(moved) == 0
    assert len(party.channel.pins) == 1
    assert (await moved.program("check"))[0] == 0
    await process.discord.stop()


@pytest.mark.parametrize("corrupt", [False, True])
async def test_after_a_restore_the_restored_fight_has_the_pin(process, party, corrupt):
    copy, later = process.folder / "copy.db", Party(process.discord, heroes=1, monsters=2)
    await party.do(party.referee, "campaign rules", name="secrets", value="none")
    await process.drained()
    (first,) = party.channel.pins
    await process.program("backup", copy)
    await party.do(party.referee, "fight end")
    if not corrupt:  # Nothing can be known of the cards in a file that can't be read.
        await party.do(party.referee, "fight start", monsters="Rat HD 1")
        await later.seated()
    await process.drained()
    await process.discord.stop()
    if corrupt:
        process.file.write_bytes(b"torn" * 5000)
    assert (await process.program("restore", copy))[0] == 0
    await process.start()
    await process.discord.until(lambda: party.channel.pins == [first] and not later.channel.pins, 30)
    assert first in party.live()
    if not corrupt:
        await assert_cards_right(process, party)
        assert (party.live(), later.live()) == ([first], [])
