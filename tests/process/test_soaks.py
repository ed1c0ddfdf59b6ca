"""The short form of every soak."""

import pytest

from tests.measure.soak import SOAKS, run


@pytest.mark.parametrize("name", SOAKS)
async def test_the_soak_holds(name):
    await run(name)


async def test_a_crowd_loses_no_update_on_postgres(postgres_url):
    await run("crowd", url=postgres_url)
