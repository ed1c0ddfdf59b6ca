"""Checking, backing up, restoring and moving a whole database."""

import asyncio
import json
import os
import stat

import pytest
from sqlalchemy import insert

from bot.storage import copying, maintenance
from bot.storage.cards import CardMessage
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.tables import stray
from bot.storage.url import file_url
from tests.bot.storage.samples import GUILD, OTHER_GUILD, commit, found, post, rows, with_card
from tests.bot.storage.test_errors import tear


def verify(kind, body):
    json.loads(body)


async def filled(store):
    """A campaign, with a row in every table."""
    stored = await found(store)
    posts, entry = (post(store, stored, "Ow"),), {"images": bytes(range(256)), "rolled": True}
    stored = await commit(store, stored, {"character/1": '"Bróna \\\\"'.encode()}, entry=entry, posts=posts)
    stored, card = await with_card(store, stored, channel_id=2**61)
    store.cards.save_message(CardMessage(stored.id, card.id, card.channel_id, 2**62, pinned=True))
    await store.outbox.flush()
    await store.server_left(OTHER_GUILD)
    async with store.database.writing() as connection:
        await connection.execute(insert(stray).values(message_id=2**62 + 1, guild_id=GUILD, channel_id=1, pinned=True))
    assert [table for table, found in (await rows(store.database)).items() if not found] == ["staged", "erasure"]
    return stored


async def rows_in(file):
    async with Database(file_url(file)) as database:
        return await rows(database)


async def test_check_names_each_unreadable_document(store, database_url):
    stored = await commit(store, await filled(store), {"beast/orc": b"{torn"})
    report = await maintenance.check(database_url, verify)
    assert (report.campaigns, report.documents, len(report.unreadable)) == (1, 3, 1)
    assert f"beast 'orc' of campaign {stored.id}" in report.unreadable[0]


async def test_nothing_creates_a_database_that_is_not_there(database_url, backups, tmp_path):
    assert await maintenance.check(database_url, verify) is None
    with pytest.raises(StorageError, match=r"no database|is empty"):
        await maintenance.backup(database_url, backups, None)
    assert list(tmp_path.rglob("*.db*")) == []


async def test_a_backup_during_play_is_of_one_moment(store, database_url, backups):
    stored = await found(store)
    taking = asyncio.create_task(maintenance.backup(database_url, backups, None))
    while not taking.done():
        stored = await commit(store, stored, {"campaign/": b"%d" % stored.step})
    copy = await rows_in(taking.result())
    assert int(copy["document"][0].body) == len(copy["journal"]) - 1
    assert os.name == "nt" or stat.S_IMODE(taking.result().stat().st_mode) == 0o600


async def test_a_backup_overwrites_nothing(sqlite_store, sqlite_url, backups):
    with pytest.raises(StorageError, match="exists already"):
        await maintenance.backup(sqlite_url, backups, sqlite_store.database.file)


async def test_restore_brings_back_the_backup_and_keeps_what_it_replaces(store, database_url, backups, open_store):
    stored, earlier = await filled(store), await rows(store.database)
    file = await maintenance.backup(database_url, backups, None)
    await found(store, 2)
    later = await rows(store.database)
    with pytest.raises(StorageError, match="already using"):
        await maintenance.restore(database_url, backups, file, verify)
    await store.close()
    report, kept = await maintenance.restore(database_url, backups, file, verify)
    store = await open_store(database_url)
    assert (report.campaigns, await rows_in(kept)) == (1, later)
    assert await rows(store.database) == earlier  # Nobody has played that campaign since, so its card is right.
    assert (await commit(store, await store.load(stored.id))).step == stored.step + 1


async def test_restore_flags_the_card_of_a_campaign_that_was_played_since(store, database_url, backups, open_store):
    stored = await filled(store)
    file = await maintenance.backup(database_url, backups, None)
    await commit(store, stored)
    await store.close()
    await maintenance.restore(database_url, backups, file, verify)
    restored = await rows((await open_store(database_url)).database)
    (card,), flag = restored["card"], restored["outbox"][-1]
    assert (flag.kind, flag.card_id, card.pinned) == ("redraw", card.id, False)


async def test_restore_replaces_a_corrupt_file_and_its_stale_log(sqlite_store, sqlite_url, backups, open_store):
    await filled(sqlite_store)
    expected, file = await rows(sqlite_store.database), await maintenance.backup(sqlite_url, backups, None)
    await found(sqlite_store, 2)
    log = sqlite_store.database.file.with_suffix(".db-wal")
    stale = log.read_bytes()
    await sqlite_store.close()
    tear(sqlite_store.database.file)
    log.write_bytes(stale)
    torn = sqlite_store.database.file.read_bytes()
    _, kept = await maintenance.restore(sqlite_url, backups, file, verify)
    assert (kept.read_bytes(), kept.with_suffix(".db-wal").read_bytes()) == (torn, stale)
    assert await rows((await open_store(sqlite_url)).database) == expected


@pytest.mark.parametrize(
    "spoil",
    [
        tear,
        lambda file: file.write_bytes(file.read_bytes()[:20000]),
        lambda file: file.write_text('{"format": 1}' * 20),
        lambda file: file.write_bytes(b""),
        lambda file: file.unlink(),
    ],
    ids=["torn", "cut short", "an export", "empty", "missing"],
)
async def test_a_bad_backup_changes_nothing(sqlite_store, sqlite_url, backups, spoil):
    await filled(sqlite_store)
    spoil(file := await maintenance.backup(sqlite_url, backups, None))
    await sqlite_store.close()
    before = sqlite_store.database.file.read_bytes()
    with pytest.raises(StorageError, match="nothing was changed"):
        await maintenance.restore(sqlite_url, backups, file, verify)
    assert sqlite_store.database.file.read_bytes() == before


async def test_a_move_takes_every_row_to_postgres(sqlite_store, sqlite_url, postgres_url, open_store, monkeypatch):
    monkeypatch.setattr(copying, "ROWS_AT_ONCE", 1)
    stored, expected, last_id = await filled(sqlite_store), await rows(sqlite_store.database), sqlite_store.post_id()
    with pytest.raises(StorageError, match="already using"):
        await maintenance.move(sqlite_url, postgres_url, verify)
    await sqlite_store.close()
    await maintenance.move(sqlite_url, postgres_url, verify)
    with pytest.raises(StorageError, match="holds campaigns already"):
        await maintenance.move(sqlite_url, postgres_url, verify)
    store = await open_store(postgres_url)
    assert (await rows(store.database), await store.load(stored.id)) == (expected, stored)
    assert store.post_id() > last_id
    assert await rows_in(sqlite_store.database.file) == expected
