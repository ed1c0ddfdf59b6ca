"""The number of a place, a seat or a character is never given out twice."""

from tests.bot.admin.test_transfer import offer
from tests.bot.game import SKIRMISH, open_game


async def play_in_a_thread_and_link_it(game):
    await game.play("ref> /campaign referee member:ref")
    game.go("secret", parent="table", private=True)
    await game.play("ann> /character new name:Zelbrith\n /roll d20 whispering")
    game.go("table")
    assert not (
        await game.call("ref", "campaign link", channel=game.thread("secret", "table", private=True))
    ).reply.refused


async def assert_a_new_thread_has_no_past(game):
    game.go("tavern", parent="table")
    assert "whispering" not in (await game.play("bob> /log")).text
    await game.refused("ref> /undo", "nothing to undo")


async def test_a_new_thread_inherits_nothing_from_one_that_was_linked(tmp_path):
    async with open_game(tmp_path / "game.db") as game:
        await play_in_a_thread_and_link_it(game)
        await assert_a_new_thread_has_no_past(game)
    async with open_game(tmp_path / "game.db") as game:
        await assert_a_new_thread_has_no_past(game)


async def test_nor_from_an_imported_fight_that_was_ended(game, tmp_path):
    await game.play(SKIRMISH)
    export = await game.export()
    game.go("hall")
    await offer(game, tmp_path, export)
    await game.play("ref> /fight end elsewhere:true")
    for thread in ("tavern", "stable", "well"):
        game.go(thread, parent="hall")
        await game.play("ref> /roll d6")
        await game.refused("ref> /undo", "nothing to undo")


async def test_a_thread_that_others_are_linked_to_is_not_linked_away(game):
    game.go("cellar", parent="table")
    await game.play("ref> /campaign referee member:ref\n /campaign link channel:screen")
    game.go("table")
    await game.refused(game.call("ref", "campaign link", channel=game.thread("cellar", "table")), "linked to that")


async def test_a_newcomer_does_not_take_the_seat_of_someone_who_was_forgotten(game):
    await game.play(SKIRMISH + "cy> /roll d6")
    campaign_id = await game.store.find(1, game.id("table"))
    seat = (await game.store.load(campaign_id)).members[game.id("cy")].seat
    await game.choose("cy", await game.type("cy> /privacy delete"), "Delete")
    await game.play("di> /roll d6")
    assert (await game.store.load(campaign_id)).members[game.id("di")].seat > seat


async def test_a_new_character_does_not_answer_to_the_buttons_of_one_that_is_gone(game):
    await game.play(SKIRMISH + "bob> /character new name:Wick\n /character delete Wick")
    await game.play("bob> /character new name:Tam\n /undo\n /character new name:Hob")
    assert (await game.character("Hob"))["id"] == 4
