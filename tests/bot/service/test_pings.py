"""Who is called by a fresh card."""

import pytest

from tests.bot.game import ROUND_ONE, STURDY

ATTACKS_ONLY = "ref> /campaign rules name:pings value:attacks\n"
ON_BRONA = "ref> /monster attack attacker:Orc target:Brona"


@pytest.mark.parametrize(
    ("script", "pinged"),
    [
        (ROUND_ONE, ["ann"]),
        (STURDY + 'ref> /round next dice:"20 20"', ["ann", "bob"]),
        (STURDY + 'ref> /round next dice:"1 1"', []),
        (ROUND_ONE + "/round monsters", ["ann", "bob"]),
        (ROUND_ONE + ON_BRONA, ["ann", "bob"]),
        (ROUND_ONE + '/monster attack attacker:"Orc 1" target:Brona', ["ann"]),
        (ROUND_ONE + "/fight card", []),
        (ROUND_ONE + "/round monsters\n /fight card", []),
        (ATTACKS_ONLY + ROUND_ONE, []),
        (ATTACKS_ONLY + ROUND_ONE + ON_BRONA, ["ann"]),
        (ROUND_ONE + "ann> /character orders defend\n" + ON_BRONA, ["bob"]),
        (ROUND_ONE + "bob> /character orders fight\n ref> /round monsters", ["ann"]),
        (STURDY + 'ann> /character orders fight\n ref> /round next dice:"20 1"', []),
        (STURDY + 'ann> /character orders defend\n ref> /round next dice:"20 1"', ["ann"]),
    ],
)
async def test_who_is_pinged(game, script, pinged):
    assert (await game.play(script)).pings == game.ids(*pinged)


async def test_the_notification_says_what_is_wanted_of_each(game):
    await game.play(ROUND_ONE + ON_BRONA)
    assert game.bottom.text == f"🛡️ <@{game.id('ann')}> defend!\n⚔️ <@{game.id('bob')}> your turn!"
    assert not game.pinned.text


async def test_a_player_with_several_characters_is_pinged_once(game):
    await game.play(STURDY + "ann> /character new name:Hob hp:200 gear:spear employer:Brona rank:front")
    await game.play("/rollhd character:Hob")
    game.load_dice(20, 1, 20)
    assert (await game.tap("ref", "Next round")).pings == game.ids("ann")
    assert (await game.tap("ref", "Monsters act")).pings == game.ids("ann", "bob")
    assert game.bottom.text.count(str(game.id("ann"))) == 1


async def test_a_second_attack_calls_only_its_own_target(game):
    await game.play(ROUND_ONE + '/monster attack attacker:"Orc 1" target:Wick')
    assert (await game.play('/monster attack attacker:"Orc 2" target:Brona')).pings == game.ids("ann")


async def test_a_call_leaves_the_card_once_it_is_answered(game):
    await game.play(ROUND_ONE)
    await game.tap("ann", "Attack")
    assert game.bottom.text == ""


async def test_a_turn_that_fills_several_cards_pings_on_the_last_alone(game):
    await game.play(ROUND_ONE + "ann> /character orders defend\n ref> /monster add 60 Archer HD 1 HP 9 short bow")
    said = await game.play("/monster attack attacker:Archer target:party separately:true")
    assert len(said.new_cards) > 1 and said.pings == game.ids("bob") == list(game.bottom.pings)


async def test_an_undone_call_leaves_no_mention_and_an_undone_answer_brings_its_call_back(game):
    await game.play(ROUND_ONE)
    await game.tap("ref", "Monsters act")
    await game.tap("bob", "Defend")
    await game.play("ref> /undo")
    assert game.id("bob") in game.bottom.pings
    await game.play("ref> /undo")
    assert (game.bottom.text, game.bottom.pings) == ("", ())
