"""Copies every table from one database to another, of either kind."""

from sqlalchemy import MetaData, Table, delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import schema
from bot.storage.database import Database
from bot.storage.errors import StorageError

ROWS_AT_ONCE = 500


async def copy_tables(source: Database, target: Database) -> None:
    """Makes the target what the source was at one moment, in one transaction: whole, or not at all."""
    async with source.reading() as reading, target.writing() as writing:
        revision = await schema.revision_of(reading)
        if revision is None:
            raise StorageError("The database is empty, so there is nothing to copy.")
        if await schema.revision_of(writing):
            await writing.run_sync((await _reflect(writing)).drop_all)
        await schema.migrate(writing, revision)
        originals = await _reflect(reading)
        for table in (await _reflect(writing)).sorted_tables:
            await _copy_rows(reading, originals.tables[table.name], writing, table)


async def _reflect(connection: AsyncConnection) -> MetaData:
    # Not `tables.metadata`: a database that is about to be migrated has older tables.
    found = MetaData()
    await connection.run_sync(found.reflect)
    return found


async def _copy_rows(reading: AsyncConnection, original: Table, writing: AsyncConnection, copy: Table) -> None:
    await writing.execute(delete(copy))  # Migrations leave rows of their own.
    copied = 0
    async with reading.stream(select(original)) as result:
        async for rows in result.mappings().partitions(ROWS_AT_ONCE):
            await writing.execute(insert(copy), [dict(row) for row in rows])
            copied += len(rows)
    if await writing.scalar(select(func.count()).select_from(copy)) != copied:
        raise StorageError(f"The copy of the {copy.name} table came out incomplete, and was dropped.")
