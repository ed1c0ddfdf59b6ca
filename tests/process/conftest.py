"""A bot process that is running, and a table where a fight is on."""

import pytest

from tests.databases import database_url, postgres_url, sqlite_url  # noqa: F401
from tests.measure.harness import bot_process
from tests.measure.party import Party


@pytest.fixture
async def process():
    """Not yet started."""
    async with bot_process() as process:
        yield process
        assert "Traceback" not in process.discord.log


@pytest.fixture
async def party(process):
    party = Party(process.discord, heroes=1, monsters=2)
    await process.start()
    await party.seated()
    return party
