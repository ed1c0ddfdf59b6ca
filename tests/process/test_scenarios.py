"""The worked fights, against the unmodified process."""

from pathlib import Path

import pytest

from tests.scenario import play, running

SCENARIOS = sorted((Path(__file__).parent.parent / "scenarios").glob("*.txt"))


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
async def test_scenario(path):
    async with running() as bot:
        assert await play(bot, path) is None
