"""A bot process that is running, and a table where a fight is on."""

import pytest

from tests.databases import database_url, postgres_url, sqlite_url  # noqa: F401
from tests.measure.harness import rigged
from tests.measure.party import Party


@pytest.fixture
async def rig():
    """Not yet started."""
    async with rigged() as rig:
        yield rig
        assert "Traceback" not in rig.discord.log


@pytest.fixture
async def party(rig):
    party = Party(rig.discord, heroes=1, monsters=2)
    await rig.start()
    await party.sit_down()
    return party
