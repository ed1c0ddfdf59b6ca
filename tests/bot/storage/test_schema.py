"""The migrations make the tables, and are safe to run."""

import shutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.storage import schema
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.tables import metadata
from bot.storage.url import file_url
from tests.bot.storage.samples import found, rows


def test_the_listed_revisions_are_those_of_the_scripts():
    scripts = ScriptDirectory(str(schema.SCRIPTS)).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == schema.REVISIONS


async def test_the_migrations_match_the_tables(store):
    async with store.database.reading() as connection:
        assert (
            await connection.run_sync(lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)) == []
        )


async def test_sqlite_commits_are_durable(sqlite_store):
    async with sqlite_store.database.writing() as connection:
        names = ("journal_mode", "synchronous", "foreign_keys")
        assert [(await connection.exec_driver_sql(f"PRAGMA {name}")).scalar() for name in names] == ["wal", 2, 1]


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    def add(*statements):
        scripts = shutil.copytree(schema.SCRIPTS, tmp_path / "100% migrations")
        header = f"from alembic import op\nrevision, down_revision = 'next', {schema.REVISIONS[-1]!r}\n"
        (scripts / "versions" / "next.py").write_text(f"{header}def upgrade():\n    {'; '.join(statements)}\n")
        monkeypatch.setattr(schema, "SCRIPTS", scripts)
        monkeypatch.setattr(schema, "REVISIONS", (*schema.REVISIONS, "next"))

    return add


async def revision(database):
    async with database.reading() as connection:
        return await schema.revision_of(connection)


async def test_a_backup_comes_before_a_migration(store, database_url, open_store, add_migration, tmp_path):
    await found(store)
    before = await rows(store.database)
    await store.close()
    assert not (tmp_path / "backups").exists()
    add_migration("op.execute('CREATE TABLE extra (a INTEGER)')")
    store = await open_store(database_url)
    assert (await revision(store.database), await rows(store.database)) == ("next", before)
    (file,) = (tmp_path / "backups").iterdir()
    async with Database(file_url(file)) as backup:
        assert (await revision(backup), await rows(backup)) == (schema.REVISIONS[-2], before)


async def test_a_failed_migration_leaves_nothing_behind(store, database_url, open_store, add_migration):
    await found(store)
    before = await rows(store.database)
    await store.close()
    add_migration("op.drop_table('member')", "op.execute('nonsense')")
    with pytest.raises(StorageError):
        await open_store(database_url)
    async with Database(store.database.url) as untouched:
        assert (await revision(untouched), await rows(untouched)) == (schema.REVISIONS[-2], before)
