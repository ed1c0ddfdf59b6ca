"""An interaction's age, by a host's clock that jumps or stops."""

from datetime import UTC, datetime

import pytest
from discord.utils import time_snowflake

from bot.discord.clock import DiscordClock, Moment

NOON = 1_800_000_000


def made_at(seconds):
    return time_snowflake(datetime.fromtimestamp(NOON + seconds, UTC))


@pytest.mark.parametrize(
    "later", [Moment(570, 70), Moment(-3000, 70), Moment(570, 1)], ids=["steady", "set back", "slept"]
)
def test_a_replayed_interaction_is_known_to_be_old(later):
    clock = DiscordClock()
    clock.answered(made_at(0), Moment(500, 0))
    assert clock.age(made_at(60), later) == 10


def test_a_clock_that_was_set_forward_is_corrected_by_one_answer():
    clock = DiscordClock()
    clock.answered(made_at(0), Moment(500, 0))
    assert clock.age(made_at(10), Moment(4110, 10)) == 3600
    clock.answered(made_at(10), Moment(4110, 10))
    assert clock.age(made_at(20), Moment(4120, 20)) == 0
