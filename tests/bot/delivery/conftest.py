"""A dispatcher between a real store and channels kept in memory."""

import pytest

from tests.bot.delivery.harness import Harness
from tests.databases import database_url, postgres_url, sqlite_url  # noqa: F401


@pytest.fixture
async def harness(database_url):  # noqa: F811
    harness = Harness(database_url)
    await harness.start()
    yield harness
    await harness.stop()
