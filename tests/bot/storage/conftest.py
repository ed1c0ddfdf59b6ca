"""An open store on each kind of database."""

import pytest

from bot.config import Backups
from bot.storage.store import Store
from tests.databases import database_url, postgres_url, sqlite_url  # noqa: F401


@pytest.fixture
def backups(tmp_path):
    return Backups(folder=str(tmp_path / "backups"), keep=2)


@pytest.fixture
async def open_store(backups):
    """Opens stores, and closes them when the test ends."""
    opened = []

    async def open_one(url, **options):
        opened.append(await Store.open(url, **{"backups": backups, **options}))
        return opened[-1]

    yield open_one
    for store in opened:
        await store.close()


@pytest.fixture
async def store(database_url, open_store):  # noqa: F811
    return await open_store(database_url)


@pytest.fixture
async def sqlite_store(sqlite_url, open_store):  # noqa: F811
    return await open_store(sqlite_url)
