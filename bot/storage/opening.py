"""What a start does to the database before any command: check it, migrate it, and count the start."""

import logging
import time

from sqlalchemy import select, update

from bot.paths import on_a_share
from bot.storage import schema
from bot.storage.backups import BackupFolder
from bot.storage.database import Database
from bot.storage.diagnosis import translated_errors
from bot.storage.sqlite_files import require_sound
from bot.storage.tables import last_start

log = logging.getLogger(__name__)

CHECKED_BYTES = 50_000_000  # Reading a larger file would slow the start. Its daily backup checks it instead.


async def make_ready(database: Database, folder: BackupFolder) -> None:
    if database.file:
        with translated_errors():
            if not database.file.exists():
                database.file.touch(mode=0o600)
            if database.file.stat().st_size < CHECKED_BYTES:
                await require_sound(database.file)
    async with database.reading() as connection:
        revision = await schema.revision_of(connection)
    # Only now, as it rewrites the header of a file that might not have been ours.
    await database.pragma(f"journal_mode={_journal_mode(database)}")
    if revision != schema.REVISIONS[-1]:
        if revision is not None:
            log.info("Migrating the database. It was backed up to %s", await folder.take("before-migration"))
        # A migration that rebuilds an SQLite table drops the old one, which must not cascade.
        await database.pragma("foreign_keys=OFF")
        async with database.writing() as connection:
            await schema.migrate(connection, schema.REVISIONS[-1])
        await database.pragma("foreign_keys=ON")


def _journal_mode(database: Database) -> str:
    if database.file and on_a_share(database.file):
        log.warning("The database is on a network share, which is slower and less safe than this machine's own disk")
        return "DELETE"  # WAL needs shared memory, which a share doesn't give.
    return "WAL"


async def first_post_id(database: Database) -> int:
    """Above every id of an earlier start, and apart from those of other processes, whatever the clock does.

    Ids are nonces too. Keeping up with the clock stops a new or restored database from using recent ones again.
    """
    async with database.writing() as connection:
        previous: int = (await connection.execute(select(last_start.c.number))).scalar_one()
        number = max(previous + 1, int(time.time()) % 2**30)
        await connection.execute(update(last_start).values(number=number))
    return number << 32
