"""A courier between a real store and channels kept in memory."""

import pytest

from tests.bot.delivery.harness import Office
from tests.databases import database_url, postgres_url, sqlite_url  # noqa: F401


@pytest.fixture
async def office(database_url):  # noqa: F811
    office = Office(database_url)
    await office.start()
    yield office
    await office.stop()
