"""The short form of every soak."""

import pytest

from tests.measure.soak import SOAKS, run


@pytest.mark.parametrize("name", SOAKS)
async def test_the_soak_holds(name):
    await run(name)


@pytest.mark.parametrize("name", ["crowd", "reconnects"])
async def test_the_soak_holds_with_delay_and_rate_limits(name):
    await run(name, slow=True)


async def test_a_crowd_loses_no_update_on_postgres(postgres_url):
    await run("crowd", url=postgres_url)
