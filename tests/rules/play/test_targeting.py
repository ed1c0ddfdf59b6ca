"""Whom monsters attack when they choose for themselves."""

import pytest

from rules.actions import fights, monsters, sheets
from rules.actions.defending import defend
from rules.actions.overrides import override
from rules.actions.rounds import monsters_act, next_round
from rules.actions.rulings import condition, kill
from rules.events.combat import MonsterAttacked
from rules.play.targeting import monsters_can_act
from tests.rules.odds.harness import largest_fight
from tests.rules.table import refused, skirmish


def orcs(count, more="", **settings):
    return skirmish(foes=f"{count} Orc HD 2 HP 90\n{more}", **settings).friend()


def sizes(game):
    return [(game.state.characters[one.target].name, len(one.attackers)) for one in game.fight.waiting]


def cannot(game, why, *who):
    assert who or not monsters_can_act(game.table, game.fight)
    with refused(why):
        game.ref(monsters_act, *who)


def test_they_spread_out_and_a_tie_goes_to_the_first_to_join():
    game = orcs(3)
    assert monsters_can_act(game.table, game.fight)
    game.ref(monsters_act)
    assert (game.story[0], game.waiting) == ("MonstersActed", ["Orc 1, Orc 3 > Brona", "Orc 2 > Wick"])


def test_the_engaged_stay_and_count_from_the_start():
    game = orcs(3)
    game.ref(override, "Brona", engaged="Orc 2-3")
    game.ref(sheets.set_rank, "back", "Brona")
    game.ref(monsters_act)
    assert game.waiting == ["Orc 1 > Wick", "Orc 2, Orc 3 > Brona"]


@pytest.mark.parametrize("mishap", [(kill, "Brona"), (condition, "Brona", "asleep"), (condition, "Brona", "hidden")])
def test_the_fallen_the_helpless_and_the_hidden_are_passed_over(mishap):
    game = orcs(2)
    game.ref(override, "Brona", engaged="Orc 1")
    game.ref(*mishap)
    game.ref(monsters_act)
    assert game.waiting == ["Orc 1, Orc 2 > Wick"]


def test_the_back_rank_is_reached_by_shots_and_once_the_front_is_full():
    game = orcs(6, "3 Archer HD 1 HP 9")
    game.ann(sheets.set_rank, "back")
    game.ref(monsters_act)
    assert sizes(game) == [("Wick", 5), ("Brona", 1), ("Brona", 3)]
    assert [one.mode for one in game.fight.waiting] == ["melee", "melee", "missile"]


def test_those_with_no_room_keep_their_action_until_there_is_some():
    game = skirmish(foes="7 Orc HD 2 HP 90\nArcher HD 1 HP 9")
    game.ref(next_round, dice="10")
    game.ref(monsters_act)
    assert sizes(game) == [("Brona", 5), ("Brona", 1)]
    assert [monster.name for monster in game.fight.monsters if not monster.acted] == ["Orc 6", "Orc 7"]
    cannot(game, "nobody to attack")
    game.ann(defend, dice="20")
    cannot(game, "nobody to attack")
    game.ref(kill, "Orc 1")
    game.ref(monsters_act)
    assert game.waiting == ["Archer > Brona", "Orc 6 > Brona"]


def test_some_may_act_before_the_rest_who_then_count_them():
    game = orcs(4)
    game.ref(next_round, dice="10 10")
    game.ref(monsters_act, "Orc 3, Orc 2")
    cannot(game, "with an action", "Orc 2")
    game.ref(condition, "Wick", "hidden")
    game.ref(monsters_act, "Orc 4")
    game.ref(condition, "Wick", "hidden", remove=True)
    game.ref(monsters_act)
    assert game.waiting == ["Orc 2 > Brona", "Orc 3 > Wick", "Orc 4 > Brona", "Orc 1 > Wick"]
    cannot(game, "with an action")


def test_they_wait_for_a_round_or_in_free_form_for_the_last_answers():
    game = orcs(2)
    game.ref(monsters_act)
    cannot(game, "still wait")
    game.ref(fights.start, rounds=True)
    cannot(game, "No round is open")


def test_a_monster_makes_all_its_attacks():
    game = skirmish(foes="Bear HD 4 HP 90\nCub HD 1 HP 9")
    game.ref(monsters.edit, "Bear", attacks=3)
    game.ref(monsters_act)
    assert game.waiting == ["Bear, Cub > Brona", "Bear > Brona", "Bear > Brona"]


def test_in_classic_combat_each_rolls_at_once_and_the_fallen_are_spared():
    game = skirmish(foes="2 Orc HD 2 HP 9", combat="classic", sheet={"hp": 7})
    game.ref(monsters.edit, "Orc", attacks=2)
    game.ref(monsters_act, dice="8 3  7  7  7")
    assert (game.hp(), game.waiting, len(game.exchanges)) == (4, [], 4)
    game.ref(monsters_act, dice="7  8 6 1")
    assert game["Brona"].status == "down"


def test_allies_strike_the_first_foe_before_it_acts():
    game = skirmish(foes="2 Rat HD 1 HP 1\n2 Dog HD 1 HP 9")
    game.ref(condition, "Dog", "ally")
    game.ref(monsters_act, dice="10 1  9")
    assert [(one.target.name, one.hit) for one in game.told(MonsterAttacked)] == [("Rat 1", True), ("Rat 2", False)]
    assert game.waiting == ["Rat 2 > Brona"]
    game.ann(defend, dice="20")
    game.ref(monsters.edit, "Dog 1", attacks=2)
    game.ref(monsters_act, dice="10 1")
    assert (game.the(MonsterAttacked).who.name, game.waiting) == ("Dog 1", [])
    cannot(game, "nobody to attack")


def test_the_stunned_lose_their_attack():
    game = orcs(2)
    game.ref(condition, "Orc 1", "stunned")
    game.ref(monsters_act)
    assert (game.remarks, game.waiting, game["Orc 1"].stunned) == (["stunned"], ["Orc 2 > Brona"], False)


@pytest.mark.parametrize(("attacks", "waiting"), [(1, 30), (7, 200)])
def test_the_largest_fight_is_never_refused(attacks, waiting):
    table = largest_fight(hit_dice="fixed")
    for hero in table.combatants(table.fight):
        hero.max_hp = 1000
    monsters.edit(table, "monsters", attacks=attacks)
    next_round(table)
    monsters_act(table)
    assert len(table.fight.waiting) == waiting and all(monster.acted for monster in table.fight.monsters)
