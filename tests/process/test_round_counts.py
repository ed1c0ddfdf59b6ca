"""What a large round costs in taps and messages. The benchmark has the same at a person's pace, and the times."""

from random import Random

import pytest

from tests.measure.bursts import right_since
from tests.measure.thumbs import Battle


@pytest.mark.parametrize("preset", ["standard", "partholon"])
async def test_a_round_takes_two_taps_and_three_messages(process, preset):
    await process.start()
    battle = Battle(process, Random(1), pace=(0, 0.05))
    await battle.seated(preset)
    (counts,) = await battle.play(1)
    assert (counts.taps, counts.live, counts.stale) == (2, 2, 0)
    assert 2 <= counts.messages <= 3


def test_a_card_is_right_only_from_when_it_stays_so():
    writes = [(seconds, {"id": "card", "hp": hp}) for seconds, hp in ((1, 5), (2, 9), (3, 5), (4, 5))]
    assert right_since({"card": {"hp": 9}}, writes, lambda shown: shown["card"]["hp"] == 5) == 3
