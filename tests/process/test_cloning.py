"""The copies that the benchmark fills a database with are campaigns that can be played."""

from tests.measure.bursts import ready
from tests.measure.card_reading import assert_cards_right
from tests.measure.cloning import clone
from tests.measure.party import refusal


async def test_a_copy_keeps_its_own_cards_current(process):
    await process.start()
    party = await ready(process, heroes=1)
    await process.discord.stop()
    copies = clone(process, party, count=2, entries=3)
    await process.start()
    for hp, other in enumerate(copies, 500):
        cards = [card["id"] for card in other.live()]
        await other.do(other.referee, "monster edit", who="Orc", hp=hp)
        await assert_cards_right(process, other)
        assert [card["id"] for card in other.live()] == cards
        assert not refusal(await other.press(other.players[0], "Attack"))
    await assert_cards_right(process, party)
    assert (await process.program("check"))[0] == 0
