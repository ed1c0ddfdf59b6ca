"""Departed servers are deleted in time, and daily backups rotate."""

import asyncio
import time

from bot.config import Backups, Shards
from bot.storage import store as store_module
from tests.bot.storage.samples import GUILD, OTHER_GUILD, commit, found, rows

DAY = 86400


async def guilds(store):
    return [row.guild_id for row in (await rows(store.database))["campaign"]]


async def test_a_server_is_deleted_thirty_days_after_it_first_left(store, monkeypatch):
    stored, _, start = await found(store), await found(store, 2, OTHER_GUILD), time.time()
    await store.server_left(GUILD)
    monkeypatch.setattr(time, "time", lambda: start + 29 * DAY)
    await store.servers_present([OTHER_GUILD])
    await store.clean_up(start + 29 * DAY)
    assert await guilds(store) == [GUILD, OTHER_GUILD]
    await store.clean_up(start + 31 * DAY)
    assert {row.guild_id for table in (await rows(store.database)).values() for row in table} == {OTHER_GUILD}
    assert await store.load(stored.id) is None


async def test_a_campaign_that_is_still_played_outlasts_its_servers_departure(store):
    played, idle, start = await found(store), await found(store, 2), int(time.time())
    await store.servers_present([])
    await commit(store, played, entry={"at": start + 20 * DAY})
    await commit(store, idle, entry={"at": start + 20 * DAY, "seat": None})  # A turn timer is nobody's play.
    await store.clean_up(start + 31 * DAY)
    assert await store.load(played.id) and not await store.load(idle.id)
    await store.clean_up(start + 51 * DAY)
    assert not any((await rows(store.database)).values())


async def test_a_server_that_comes_back_is_spared(store):
    for number, guild_id in enumerate((GUILD, OTHER_GUILD)):
        await found(store, number, guild_id)
    await store.servers_present([])
    await store.servers_present([GUILD])
    await store.server_joined(OTHER_GUILD)
    await store.clean_up(time.time() + 31 * DAY)
    assert await guilds(store) == [GUILD, OTHER_GUILD]


async def test_absence_at_start_counts_only_on_this_processs_shards(database_url, open_store):
    store = await open_store(database_url, shards=Shards(2, (0,)))
    for number, guild_id in enumerate((GUILD, OTHER_GUILD)):
        await found(store, number, guild_id)
    await store.servers_present([])
    assert [row.guild_id for row in (await rows(store.database))["departure"]] == [GUILD]
    await store.clean_up(time.time() + 31 * DAY)
    assert await guilds(store) == [OTHER_GUILD]


async def test_one_backup_a_day_and_only_daily_ones_rotate(store, tmp_path):
    (tmp_path / "backups").mkdir()
    (by_hand := tmp_path / "backups" / "test-manual-19700101-000000.db").touch()
    for now in (0, DAY, DAY + 3600, 2 * DAY, 2 * DAY + 3600):
        await store.clean_up(now)
    names = sorted(file.name.partition("-daily-")[2] for file in (tmp_path / "backups").iterdir() if file != by_hand)
    assert names == ["19700102-000000.db", "19700103-000000.db"]
    assert by_hand.exists()


async def test_daily_backups_can_be_turned_off(sqlite_url, open_store, tmp_path):
    await (await open_store(sqlite_url, backups=Backups(keep=0))).clean_up(0)
    assert not (tmp_path / "backups").exists()


async def test_housekeeping_goes_on_after_a_failure(store, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(store_module, "ROUND_SECONDS", 0.01)
    monkeypatch.setattr(store_module, "ROUNDS_PER_CLEAN_UP", 1)
    (folder := tmp_path / "backups").write_text("A file in the folder's way")
    keeper = asyncio.create_task(store.run_maintenance())
    async with asyncio.timeout(30):
        while "The daily backup failed" not in caplog.text:
            await asyncio.sleep(0.01)
        folder.unlink()
        while not list(folder.glob("*.db")):
            await asyncio.sleep(0.01)
    assert keeper.cancel()
    await asyncio.wait([keeper])
