"""Cards where the channel is not the usual one: linked, a thread, imported into, or short of a permission."""

import json

import pytest

from tests.bot.fits import assert_fits
from tests.bot.game import ROUND_ONE, SKIRMISH, STURDY, controls_of, text_of
from tests.bot.rolled import Rolled, dice_in


def lack(game, *permissions):
    game.terminal.traits = {"lacks": permissions}


def with_buttons(game, channel):
    return [card for card in game.cards[game.id(channel)].values() if card.rows]


async def import_again(game, tmp_path, export):
    (tmp_path / "upload.json").write_text(json.dumps(export))
    asked = await game.type(f'ref> /campaign import file:"{tmp_path}/upload.json"')
    return await game.choose("ref", asked, "Replace")


@pytest.mark.parametrize("line", ["/round next", "/round monsters", "/fight card"])
async def test_from_a_linked_channel_the_card_goes_to_the_games(game, line):
    await game.play(ROUND_ONE + "/campaign link channel:screen")
    game.go("screen")
    said = await game.play(line)
    game.go("table")
    assert said.reply.private and said.added == [game.bottom] and not game.cards[game.id("screen")]


async def test_the_referees_panel_in_a_linked_channel_runs_the_games_fight(game):
    await game.play(ROUND_ONE + "/campaign link channel:screen")
    game.go("screen")
    said = await game.choose("ref", await game.play("/status"), "Roll for the rest")
    game.go("table")
    assert said.reply.private and not said.added and "Brona passes" in game.bottom.whole_text


async def test_a_thread_that_is_linked_loses_its_own_buttons(game, tmp_path):
    await game.play(SKIRMISH)
    game.go("nook", parent="table")
    await game.play("/status")
    game.go("table")
    await game.call("ref", "campaign link", channel=game.thread("nook", "table"))
    assert not with_buttons(game, "nook")
    await game.call("ref", "campaign link", channel=game.thread("nook", "table"), remove=True)
    assert "imported" in (await import_again(game, tmp_path, await game.export())).text


async def test_a_thread_has_cards_of_its_own(game):
    await game.play(ROUND_ONE)
    here = dict(game.cards[game.id("table")])
    game.go("cellar", parent="table")
    await game.play('ref> /fight start monsters:"Rat HD 1 HP 99"\n cy> /rollhd hd:9')
    assert "Rat" in (await game.tap("cy", "Attack")).logged
    await game.tap("ref", "Next round")
    assert game.cards[game.id("table")] == here
    game.go("table")
    assert "Orc 1" in (await game.tap("ann", "Attack")).logged


async def test_a_change_made_in_a_thread_shows_on_the_card_of_that_characters_fight(game):
    await game.play(ROUND_ONE)
    game.go("side", parent="table")
    await game.play("ann> /character orders defend")
    game.go("table")
    assert "orders: defend" in game.bottom.whole_text and "orders: defend" in game.pinned.whole_text


async def test_an_import_gives_its_fight_a_new_tracker_and_refuses_the_old_buttons(game, tmp_path):
    await game.play(ROUND_ONE)
    export, old = await game.export(), controls_of([game.bottom])
    said = await import_again(game, tmp_path, export)
    assert said.new_cards == with_buttons(game, "table") == [game.pinned] and "Initiative" in game.record
    await game.refused(game.press("ann", old["Attack"]), "left over")
    assert "Orc 1" in (await game.tap("ann", "Attack")).logged


async def test_a_fight_ended_from_elsewhere_leaves_only_its_summarys_buttons(game):
    await game.play(ROUND_ONE)
    game.go("side", parent="table")
    await game.play("ref> /fight end elsewhere:true")
    [summary] = with_buttons(game, "table")
    assert "The fight is over" in summary.whole_text and not game.cards[game.id("side")]


async def test_without_embeds_the_card_is_plain_text_and_drops_no_roll(game):
    lack(game, "Embed Links")
    await game.play(ROUND_ONE + "/fight end\n /fight start monsters:Rat HD 1 HP 999\n ann> /rollhd")
    earlier, rolled = dice_in(text_of(game.cards[game.id("table")].values())), Rolled(game)
    for _ in range(20):
        await game.tap("ann", "Attack")
    cards = game.cards[game.id("table")].values()
    assert not any(card.embeds for card in cards) and "**Rat** hurt" in game.bottom.text
    assert dice_in(text_of(cards)) == earlier + rolled.faces


@pytest.mark.parametrize("noticed_by", ["/roll 1", "/character orders defend", "/fight card"])
async def test_losing_embeds_under_a_long_log_drops_no_roll(game, noticed_by):
    await game.play(STURDY)
    rolled = Rolled(game)
    while len(game.record) < 2050:
        await game.tap("ann", "Attack")
    assert game.bottom == game.pinned
    await game.play("ref> /undo")
    lack(game, "Embed Links")
    await game.type(f"ann> {noticed_by}")
    await game.tap("ann", "Attack")
    cards = game.cards[game.id("table")].values()
    for card in cards:
        assert_fits(card)
    assert dice_in(text_of(cards)) == rolled.faces and "~~" in text_of(cards)
    assert "**Brona**" in game.pinned.text and not game.pinned.embeds
