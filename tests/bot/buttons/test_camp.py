"""The party's card, and what is done by button between fights."""

import pytest

from tests.bot.game import buttons_of, controls_of, text_of

CAMP = """
    ref> /campaign referee member:ref
    ref> /campaign rules name:own_dice value:everyone
    ann> /character new name:Brona class:fighter gear:"short sword, chain, 3 torches, potion of healing" silver:100
    bob> /character new name:Wick class:thief gear:dagger
    /status
"""
WANDERING = CAMP + 'ref> /encounter wandering from:"2 orcs, ogre" every:1'
WON = (
    CAMP
    + """
    ref> /fight start monsters:"4 Orc HD 1 HP 1"
    ann> /rollhd
    bob> /rollhd
    ref> /ref damage who:monsters amount:9
    /fight end
"""
)


async def test_a_referee_who_only_wants_fights_hears_nothing_of_light_or_xp(game):
    await game.play(WON + "ref> /time pass hours:5")
    said = await game.tap("ref", "Next turn")
    assert not {"light", "xp"} & set(f"{game.record} {game.bottom.whole_text} {said.posted}".lower().split())
    assert (await game.character("Brona"))["xp"] == 0


async def test_turns_pass_on_the_card_in_place_while_a_torch_burns_down(game):
    await game.play(CAMP)
    await game.choose("ann", await game.tap("ann", "My moves"), "Use torch")
    assert "Light for **6 turns**" in game.bottom.whole_text
    turns = [await game.tap("ref", "Next turn") for _ in range(6)]
    assert not any(said.added for said in turns)
    assert ["is low" in said.logged for said in turns] == [False] * 4 + [True, False]
    assert ["goes out**" in said.logged for said in turns] == [False] * 5 + [True]
    assert "day 1, 01:00" in game.bottom.whole_text
    assert (await game.character("Brona"))["gear"][2]["count"] == 2


@pytest.mark.parametrize("label", ["Next turn", "Rest a night", "Referee"])
async def test_the_referees_buttons_are_refused_to_players(game, label):
    await game.play(CAMP)
    await game.refused(game.tap("ann", label), "Only a referee")


async def test_only_the_newest_party_card_has_buttons(game):
    await game.play(CAMP)
    await game.tap("ref", "Next turn")
    await game.play("/status\n/status")
    assert [bool(card.rows) for card in game.cards[game.terminal.channel.id].values()] == [False, True]


async def test_next_turn_from_an_old_card_is_refused_in_a_round(game):
    await game.play(CAMP)
    old = controls_of([game.bottom])["Next turn"]
    await game.play("ref> /fight start monsters:orc\nann> /rollhd\nref> /round next")
    await game.refused(game.press("ref", old), "fight")


async def test_only_the_referee_learns_what_wanders_by_and_starts_the_fight(game):
    await game.play(WANDERING)
    game.load_dice(1, 2)
    said = await game.tap("ref", "Next turn")
    assert "Something is coming" in game.record
    assert "ogre" not in (game.bottom.whole_text + text_of(said.public)).lower()
    assert "ogre" not in (await game.type("ann> /log")).text.lower()
    panel = await game.tap("ref", "Referee")
    assert "Coming: **ogre**" in panel.text
    await game.refused(game.choose("ann", panel, "Start the fight"), "Only a referee")
    await game.choose("ref", panel, "Start the fight")
    assert [monster["name"] for monster in (await game.export())["encounters"][0]["monsters"]] == ["Ogre"]


async def test_a_button_for_earlier_wanderers_doesnt_start_later_ones(game):
    await game.play(WANDERING + '\n/time pass turns:1 dice:"1 2"')
    ogre = await game.tap("ref", "Referee")
    assert "passed by" in (await game.choose("ref", ogre, "Let them pass")).text
    await game.refused(game.choose("ref", ogre, "Start the fight"), "")
    await game.play('ref> /time pass turns:1 dice:"1 1"')
    await game.refused(game.choose("ref", ogre, "Start the fight"), "came earlier")


async def test_a_prepared_room_starts_from_the_panel_once(game):
    await game.play(CAMP + 'ref> /encounter save name:"Crypt, *upper*" monsters:"2 skeletons"')
    panel = await game.tap("ref", "Referee")
    await game.choose("ref", panel, "Crypt, *upper*")
    assert "Skeleton 1–2" in game.bottom.whole_text
    await game.refused(game.choose("ref", panel, "Crypt, *upper*"), "already on")


async def test_a_fights_xp_is_shared_once(game):
    await game.play(WON)
    button = controls_of([game.bottom])["Share out XP"]
    assert "**Wick** +50 XP → 50 XP" in (await game.press("ref", button)).logged
    assert "Share out XP" not in buttons_of(game.bottom)
    await game.refused(game.press("ref", button), "XP")


async def test_treasure_by_form_offers_a_level_which_waits_for_its_player(game):
    await game.play(CAMP)
    form = (await game.choose("ref", await game.tap("ref", "Referee"), "Treasure…")).reply.form
    await game.refused(game.submit("ref", form, amount="a ruby"), "as money")
    await game.submit("ref", form, amount="240 gp 1 sp")
    assert "**Wick** +1,200 sp → 1,200 sp in a new purse, 1,200 XP" in game.record
    assert "Left over: 1 sp" in game.record and "Wick has the XP for level 2" in game.record
    assert (await game.character("Wick"))["level"] == 1
    await game.refused(game.tap("ann", "Level up"), "2,000")
    await game.tap("bob", "Level up")
    assert (await game.character("Wick"))["level"] == 2
    assert "Level up" not in controls_of([game.bottom])


async def test_repairs_show_their_cost_and_are_refused_if_it_has_changed(game):
    await game.play(CAMP + "ann> /gear price item:chain list:60\n/wear notch:chain")
    before = await game.stored()
    bill = await game.tap("ann", "Repair my gear")
    assert bill.reply.private and await game.stored() == before
    await game.play("ann> /wear notch:chain")
    bill = await game.refused(game.choose("ann", bill, "Repair for 10 sp"), "have changed")
    await game.choose("ann", bill, "Repair for 20 sp")
    brona = await game.character("Brona")
    assert (brona["silver"], brona["gear"][1]["notches"]) == (80, 0)


async def test_one_item_can_be_repaired_alone(game):
    await game.play(CAMP + 'ann> /gear price item:chain list:60\n/wear notch:"chain, short sword"')
    await game.choose("ann", await game.tap("ann", "Repair my gear"), "chain: 10 sp")
    assert [item["notches"] for item in (await game.character("Brona"))["gear"][:2]] == [1, 0]


async def test_a_potion_is_given_to_a_friend_from_my_moves(game):
    await game.play(CAMP + "ref> /fight start monsters:orc\nann> /rollhd\nbob> /rollhd dice:5")
    await game.play("ref> /ref damage who:Wick amount:3")
    targets = await game.choose("ann", await game.tap("ann", "My moves"), "Use potion of healing…")
    await game.choose("ann", targets, next(label for label in targets.controls if "Wick" in label))
    assert "Brona uses potion of healing** on Wick (the last one)" in game.record
    assert (await game.character("Wick"))["pool"] == [5]


async def test_a_newcomer_rolls_one_character_however_often_they_tap(game):
    await game.play(CAMP)
    offer = await game.tap("cy", "My moves")
    game.load_dice(*[3] * 9, 6, 6, 6, *[3] * 9, 1)
    said = await game.choose("cy", offer, "Roll a character")
    sheet, card = said.added
    assert "magic-user 1" in sheet.whole_text and "silver 3d6 (3 3 3) × 10 · spell d6 (1)" in sheet.whole_text
    assert card == game.bottom and "**cy**" in card.whole_text
    await game.press("cy", offer.controls["Roll a character"])
    assert len((await game.export())["characters"]) == 3


async def test_a_long_injury_is_rounded_on_the_card_and_exact_on_the_sheet(game):
    await game.play(CAMP + 'ann> /injury roll:short dice:"1 4 4"\nref> /time pass turns:1\n/status')
    assert "about 8 days left" in game.bottom.whole_text
    assert "7 days, 23 hours, 5 turns left" in (await game.type("ann> /injury")).text


async def test_a_newcomer_between_fights_is_offered_nothing_that_opens_one(game):
    await game.play(CAMP + "ref> /status")
    assert set((await game.tap("cy", "My moves")).controls) == {"Roll a character", "Fill in a sheet"}


async def test_a_sheet_filled_in_during_a_fight_is_followed_by_how_to_join(game):
    await game.play(CAMP)
    form = (await game.type("cy> /character new")).reply.form
    assert "Roll HD" not in text_of((await game.submit("cy", form, name="Tam", gear="club")).reply.private_followups)
    await game.play("ref> /fight start")
    assert "Roll HD" in text_of((await game.submit("di", form, name="Una", gear="club")).reply.private_followups)


async def test_between_fights_a_linked_channel_has_the_referees_panel(game):
    await game.play(CAMP + "ref> /campaign link channel:screen")
    game.go("screen")
    panel = await game.type("ref> /status")
    assert panel.reply.private and not (await game.type("ann> /status")).controls
    await game.choose("ref", panel, "Next turn")
    assert (await game.export())["clock"] == 10
