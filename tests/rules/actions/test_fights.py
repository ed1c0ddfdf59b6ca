"""Starting, joining, leaving and ending fights."""

import pytest

from rules.actions import fights, monsters, sheets
from rules.actions.attacking import attack, roll_hit_dice
from rules.actions.casting import cast
from rules.actions.clock import pass_time
from rules.actions.rolls import check, save
from rules.actions.rounds import next_round
from rules.actions.rulings import condition, damage, kill
from rules.events.combat import FightEnded, FightOpened
from rules.events.harm import PoolThrown
from tests.rules.table import BOB, ELSEWHERE, HERE, Game, refused, skirmish, thrown


def test_starting_again_adds_the_monsters_and_may_begin_rounds():
    game = Game()
    game.ref(fights.start, "Orc HD 1 HP 4")
    assert (game.the(FightOpened), game.fight.phase) == (FightOpened(), "free-form")
    game.ref(fights.start, "Rat HD 1 HP 1", rounds=True)
    assert (game.the(FightOpened), game.fight.phase, len(game.fight.monsters)) == (
        FightOpened(True, True),
        "declaring",
        2,
    )
    game.ref(next_round)
    game.ref(fights.start, rounds=True)
    assert (game.the(FightOpened), game.fight.phase) == (FightOpened(False, True), "open")


def test_a_first_throw_makes_a_character_named_after_the_player():
    game = Game()
    with refused("no character here"):
        game.ann(roll_hit_dice)
    game.ann(roll_hit_dice, "2 + 1", dice="1 2 3")
    assert (game.pool("ann"), game.story) == ([3, 2], ["FightOpened", "PoolThrown"])
    game.ref(kill, "ann")
    with refused("is dead"):
        game.ann(roll_hit_dice, "1", "ann")
    game.ann(roll_hit_dice, "1", dice="4")
    assert game.pool("ann 2") == [4]


@pytest.mark.parametrize(("hd", "dice", "edited"), [("2", "3 4", True), ("1", "3", False)])
def test_hd_on_a_throw_change_the_sheet_first(hd, dice, edited):
    game = Game().hero()
    game.ann(roll_hit_dice, hd, dice=dice)
    assert (game["Brona"].hd, "SheetChanged" in game.story) == (hd, edited)


def test_the_pool_is_thrown_once_and_is_kept_for_whoever_leaves_and_rejoins():
    game = thrown("5 4 2")
    with refused("once a fight"):
        game.ann(roll_hit_dice)
    game.ref(damage, "Brona", "2")
    game.ref(fights.leave, "Brona")
    with refused("isn't in a fight"):
        game.ref(fights.leave, "Brona")
    with refused("without hd to rejoin"):
        game.ann(roll_hit_dice, "9")
    game.ann(roll_hit_dice)
    assert (game.pool(), game.the(PoolThrown).rejoined) == ([4, 3, 2], True)


@pytest.mark.parametrize(("action", "dice"), [((save,), "10"), ((check, "dex"), "10"), ((next_round,), "10")])
def test_the_pool_is_thrown_before_a_characters_first_roll(action, dice):
    game = Game().hero(by=BOB)
    game.ref(fights.start)
    game.bob(cast, "light")
    game.ref(*action, **({} if action[0] is next_round else {"character": "Brona"}), dice=f"4 {dice}")
    assert (game.pool(), game.rolled[0]) == ([4], "1d6 hit dice")


def test_being_hurt_brings_in_whoever_is_on_hand_but_not_the_away_or_departed():
    game = skirmish().hero("Wick", hp=9).hero("Cy", hp=9)
    game.ref(condition, "Cy", "away")
    game.ref(fights.leave, "Brona")
    game.ref(damage, "Brona, Wick, Cy", "1")
    assert (game.fight.characters, game.hp(), game.hp("Cy")) == ([game["Wick"].id], 29, 8)
    game.ann(roll_hit_dice, character="Cy")
    assert not game["Cy"].away


def test_a_character_is_in_one_fight_at_most():
    game = skirmish()
    for action in [(roll_hit_dice,), (cast, "light")]:
        with refused("fight elsewhere"):
            game.ann(*action, place=ELSEWHERE)


def test_thirty_characters_fill_a_fight():
    game = skirmish()
    for number in range(29):
        game.hero(f"Hand {number}", BOB._replace(seat=10 + number), hp=1).ref(roll_hit_dice, None, f"Hand {number}")
    with refused("30 characters per fight"):
        game.friend()


def test_the_summary_tells_how_everyone_ended_up():
    game = skirmish("axe, rope", "6 Orc HD 2 HP 9").friend()
    game.item("axe").notches = 2
    game.ref(kill, "Orc 1-2")
    for named, word in [("Orc 3", "fled"), ("Orc 4", "wet"), ("Orc 5", "ally"), ("Orc 6", "surrendered")]:
        game.ref(condition, named, word)
    game.ref(damage, "Brona", "30", dice="1")
    game.ref(fights.leave, "Brona")
    game.ref(fights.end, "Wick", dice="4 1 1")
    ended = game.the(FightEnded)
    assert dict(ended.monsters) == {"slain": 2, "fled": 1, "standing": 1, "surrendered": 1}
    assert [(one.who.name, one.status, one.away, one.notched) for one in ended.party] == [
        ("Wick", "up", True, ()),
        ("Brona", "up", False, (("axe", 2),)),
    ]


def test_someone_who_left_for_another_fight_stays_in_it():
    game = skirmish()
    game.ref(fights.leave, "Brona")
    game.ann(roll_hit_dice, place=ELSEWHERE)
    game.ref(fights.end)
    assert game["Brona"].fight == ELSEWHERE


def test_only_those_in_the_fight_can_be_left_behind():
    with refused("isn't in this fight"):
        skirmish().hero("Wick").ref(fights.end, "Wick")
    with refused("no fight on here"):
        Game().ref(fights.end)


def test_a_fight_still_works_when_its_last_monster_is_removed():
    game = skirmish()
    game.ann(attack, dice="10 1")
    game.ref(monsters.remove, "Orc")
    game.ref(next_round, dice="8")
    assert (game.fight.monsters, game.engaged(), game["Brona"].stance.ahead) == ([], [], True)


def test_a_kept_fight_is_resumed_in_another_place():
    game = skirmish()
    game.ref(fights.resume, HERE, "Rat HD 1 HP 1", True, place=ELSEWHERE)
    assert (game.hp("Rat"), game.state.fights[ELSEWHERE].phase) == (1, "declaring")
    assert (list(game.state.fights), game["Brona"].fight) == ([ELSEWHERE], ELSEWHERE)


def test_a_deleted_character_leaves_no_pool_for_the_next():
    game = thrown("5 4 2")
    game.ref(fights.leave, "Brona")
    game.ann(sheets.delete)
    game.hero("Wick").ann(roll_hit_dice, dice="1")
    assert game.pool("Wick") == [1]


def test_time_cannot_pass_in_a_fight():
    with refused("/fight end"):
        skirmish().ref(pass_time, turns=1)
