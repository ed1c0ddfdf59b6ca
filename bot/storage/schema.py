"""Tells which migration a database has reached, and takes it further."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.errors import StorageError

# Listed here so that an ordinary start needn't import Alembic. A test holds the list to the scripts.
REVISIONS: tuple[str, ...] = ("0001", "0002", "0003")
SCRIPTS = Path(__file__).with_name("migrations")


async def revision_of(connection: AsyncConnection) -> str | None:
    """None for an empty database. Refuses one that this program would harm."""
    names = await connection.run_sync(lambda sync: inspect(sync).get_table_names())
    if not names:
        return None
    if not {"alembic_version", "campaign", "journal"} <= set(names):
        raise StorageError("The database holds tables that aren't Notchkeeper's. It has been left as it is.")
    revision: str | None = await connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision not in REVISIONS:
        raise StorageError(
            f"The database was written by a newer Notchkeeper (schema {revision}; this one knows {REVISIONS[-1]}). "
            "It has been left as it is: upgrade the program, or restore an older backup."
        )
    return revision


async def migrate(connection: AsyncConnection, revision: str) -> None:
    """Within the caller's transaction, so that a migration which fails leaves nothing behind."""
    from alembic import command
    from alembic.config import Config

    def upgrade(sync: Connection) -> None:
        config = Config(attributes={"connection": sync})
        config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
        command.upgrade(config, revision)

    await connection.run_sync(upgrade)
