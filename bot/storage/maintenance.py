"""What a host does to a whole database: check it, back it up, restore it, move it."""

import shutil
import time
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from sqlalchemy import LargeBinary, cast, func, select

from bot.config import Backups, Shards
from bot.storage import schema
from bot.storage.backups import BackupFolder, back_up
from bot.storage.copying import copy_tables
from bot.storage.database import Database
from bot.storage.diagnosis import CORRUPT, translated_errors
from bot.storage.errors import StorageError
from bot.storage.locks import lock_for
from bot.storage.opening import make_ready
from bot.storage.records import Kind
from bot.storage.restored_cards import outdate_cards, shown_cards
from bot.storage.sqlite_files import replacing, require_sound, snapshot
from bot.storage.tables import IS_DELETED, campaign, document
from bot.storage.url import file_url, read_url

Verify = Callable[[Kind, bytes], object]  # Raises ValueError for a document that can't be read.


class DatabaseReport(Struct, frozen=True):
    campaigns: int = 0
    documents: int = 0
    unreadable: tuple[str, ...] = ()
    outdated: bool = False  # Its documents aren't read until the next start has migrated it.


async def check(url: str, verify: Verify) -> DatabaseReport | None:
    """None if there is no database yet. Changes nothing, and is safe while the bot runs."""
    async with Database(read_url(url)) as database:
        return await _examine(database, verify)


async def backup(url: str, settings: Backups, target: Path | None) -> Path:
    async with Database(read_url(url)) as database:
        target = target or BackupFolder(database, settings).name_for("manual", time.time())
        await back_up(database, target)
    return target


async def restore(url: str, settings: Backups, file: Path, verify: Verify) -> tuple[DatabaseReport, Path | None]:
    """Returns what the backup holds, and where the database that it replaced is kept."""
    address = read_url(url)
    if file_url(file) == address:
        raise StorageError(f"{file} is the database itself, and not a backup of it.")
    async with lock_for(address, Shards()).held():
        async with Database(address) as database, Database(file_url(file)) as source:
            report = await _verified(source, verify)
            kept = await _keep(database, BackupFolder(database, settings))
            shown = await shown_cards(database)
            await _replace(database, source, file)
        async with Database(address) as restored:
            await make_ready(restored, BackupFolder(restored, settings))
            await outdate_cards(restored, shown)
            return (await _verified(restored, verify) if report.outdated else report), kept


async def _replace(database: Database, source: Database, file: Path) -> None:
    if database.file is None:
        await copy_tables(source, database)
        return
    await database.close()
    with replacing(database.file) as draft:
        await snapshot(file.expanduser(), draft)
        for suffix in ("-wal", "-shm", "-journal"):  # SQLite would apply them to the restored file.
            Path(f"{database.file}{suffix}").unlink(missing_ok=True)


async def move(url: str, target_url: str, verify: Verify) -> DatabaseReport:
    """Copies an SQLite database into an empty PostgreSQL one, and leaves the original as it is."""
    here, there = read_url(url), read_url(target_url)
    async with Database(here) as source, Database(there) as target:
        if source.file is None or target.file is not None:
            raise StorageError("A move goes from SQLite to PostgreSQL. For any other, use backup and restore.")
        async with lock_for(here, Shards()).held(), lock_for(there, Shards()).held():
            report = await _examine(source, verify)
            if report is None:
                raise StorageError(f"There is no database at {source.file} to move.")
            async with target.reading() as connection:
                if await schema.revision_of(connection) and await connection.scalar(select(campaign.c.id).limit(1)):
                    raise StorageError("The PostgreSQL database holds campaigns already. Move into an empty one.")
            await copy_tables(source, target)
    return report


async def _examine(database: Database, verify: Verify) -> DatabaseReport | None:
    if database.file:
        if not database.file.exists():
            return None
        await require_sound(database.file, thorough=True)
    async with database.reading() as connection:
        if (revision := await schema.revision_of(connection)) is None:
            return None
        campaigns = await connection.scalar(select(func.count()).select_from(campaign)) or 0
        if revision != schema.REVISIONS[-1]:
            return DatabaseReport(campaigns, outdated=True)
        campaigns -= await connection.scalar(select(func.count()).select_from(campaign).where(IS_DELETED)) or 0
        # As bytes, because SQLite's driver would give up at the first body that isn't UTF-8.
        body = cast(document.c.body, LargeBinary) if database.file else document.c.body
        query = select(document.c.guild_id, document.c.campaign_id, document.c.kind, document.c.key, body.label("body"))
        count, unreadable = 0, []
        async with connection.stream(query.execution_options(yield_per=500)) as rows:
            async for row in rows:
                count += 1
                try:
                    verify(row.kind, row.body)
                except ValueError as error:
                    where = f"campaign {row.campaign_id} on server {row.guild_id}"
                    unreadable.append(f"The {row.kind} {row.key!r} of {where} is unreadable: {error}")
    return DatabaseReport(campaigns, count, tuple(unreadable))


async def _verified(backup: Database, verify: Verify) -> DatabaseReport:
    try:
        report = await _examine(backup, verify)
    except StorageError as error:
        why = "It is corrupt, or isn't a Notchkeeper backup." if str(error) == CORRUPT else error
        raise StorageError(f"{backup.file} can't be restored, and nothing was changed. {why}") from error
    if report is None:
        raise StorageError(f"{backup.file} is missing or empty, and nothing was changed.")
    return report


async def _keep(database: Database, folder: BackupFolder) -> Path | None:
    if database.file is None:
        async with database.reading() as connection:
            revision = await schema.revision_of(connection)
        return await folder.take("replaced") if revision else None
    if not database.file.exists():
        return None
    # Byte for byte, since a corrupt file is the usual reason to restore.
    kept = folder.name_for("replaced", time.time())
    with translated_errors():
        for suffix in ("", "-wal", "-journal"):
            if (part := Path(f"{database.file}{suffix}")).exists():
                with replacing(Path(f"{kept}{suffix}")) as draft:
                    shutil.copyfile(part, draft)
    return kept
