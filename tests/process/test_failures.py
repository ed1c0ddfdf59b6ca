"""What players and the host see of the real process when its database fails, or it is swamped."""

import asyncio
import random
import re

import pytest

from bot.service.service import MOST_WAITING
from tests.fakediscord.model import EPHEMERAL
from tests.measure.party import Party, said, succeeded
from tests.scenario import DEFERRED, reply, text_of


def private(done):
    return bool(reply(done)["flags"] & EPHEMERAL)


async def settled(process, *commands):
    """Waits for the replies, and for any placeholder to be deleted."""
    await process.discord.until(lambda: all(said(done) for done in commands), 60)


async def test_a_full_disk_refuses_commands_until_there_is_room(process, party):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux, to limit the size of the bot's files")
    await process.drained()
    pid, (hero,) = process.discord.processes["bot"].pid, party.players
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (process.file.with_suffix(".db-wal").stat().st_size, usual[1]))
    refused = await party.ask(hero, "character pay", amount=1)
    assert private(refused)
    assert "full" in said(refused)
    assert "Nothing was changed" in said(refused)
    await party.do(hero, "status")
    resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
    await party.do(hero, "character pay", amount=2)
    assert await party.paid(process) == 2
    assert (await process.program("check"))[0] == 0


async def test_slow_commands_defer_and_keep_their_visibility(process, party):
    (hero,), referee = party.players, party.referee
    with process.locked():
        # The first waits for the lock and gives up. The others wait behind it.
        commands = failed, public, refused, secret = await asyncio.gather(
            party.send(hero, "character pay", amount=1),
            party.send(hero, "character pay", amount=2),
            party.send(hero, "attack", target="Nobody"),
            party.send(referee, "monster add", line="Troll HD 6 HP 777"),
        )
        await settled(process, failed)
    await settled(process, *commands)
    assert [done.callback for done in commands] == [DEFERRED] * 4
    assert [private(done) for done in commands] == [True, False, True, True]
    assert "locked" in said(failed)
    assert [succeeded(done) for done in (public, refused, secret)] == [True, False, True]
    await process.drained()
    texts = map(text_of, party.public_messages())
    assert not [text for text in texts if text in ("", "…") or "🚫" in text or "777" in re.sub("<.*?>", "", text)]
    assert await party.paid(process) == 2


async def test_a_flood_is_cut_short_and_starves_no_other_table(process, party):
    (hero,), other = party.players, Party(process.discord, heroes=1, monsters=2)
    await other.seated()
    before = len(process.discord.interactions)

    def turned_away():
        return [done for done in process.discord.interactions.values() if "commands waiting" in (said(done) or "")]

    with process.locked():  # So that the queue builds up, however fast the machine.
        flood = asyncio.gather(*(party.pay(hero) for _ in range(MOST_WAITING + 20)))
        await process.discord.until(turned_away, 60)
        assert len(process.discord.interactions) - before > MOST_WAITING
    neighbour = await other.do(other.players[0], "character pay", amount=1)
    flood = await flood
    await party.do(party.referee, "roll", expression="d6")  # It waits its turn behind them.
    assert 0 < len(turned_away()) <= 20
    assert all(done.ephemeral and done.callback != DEFERRED for done in turned_away())
    order = [str(id_) for (id_,) in await process.rows("SELECT interaction_id FROM journal ORDER BY rowid")]
    applied = [order.index(done.id) for done in flood if done.id in order]
    assert order.index(neighbour.id) < applied[-1]
    assert await party.paid(process) == len(applied)


async def test_an_unreadable_document_affects_only_its_own_campaign(process, party):
    other = Party(process.discord, heroes=1, monsters=2)
    await other.seated()
    await process.discord.stop()
    its = f"SELECT campaign_id FROM channel WHERE id = {party.channel.id}"
    await process.write(f"UPDATE document SET body = 'smudge' WHERE kind = 'fight' AND campaign_id = ({its})")
    await process.start()
    refused = await party.ask(party.players[0], "attack", target="Orc 1")
    assert private(refused)
    assert "damaged" in said(refused)
    await other.do(other.players[0], "attack", target="Orc 1")
    status, printed = await process.program("check")
    assert (status, printed.count("is unreadable")) == (1, 1)


async def test_a_database_that_cannot_be_used_stops_the_start_and_is_left_as_it_is(process, party):
    async def refused(words, content):
        process.file.write_bytes(content)
        status, printed = await process.program("run")
        assert (status, len(printed.splitlines())) == (1, 1), printed
        assert words in printed
        assert process.file.read_bytes() == content

    await process.discord.stop()
    sound = process.file.read_bytes()
    await process.write("UPDATE alembic_version SET version_num = '9999'")
    await refused("newer Notchkeeper", process.file.read_bytes())
    await refused("corrupt", sound[:16384] + random.Random(1).randbytes(len(sound) - 16384))
    # A write version from the future, in the header. Unlike a file's mode, it binds root too.
    await refused("read-only", sound[:18] + b"\x03" + sound[19:])
