"""Using items up: lights, potions and scrolls."""

import pytest

from rules.actions import gear, rulings, using
from rules.actions.casting import cast
from rules.actions.clock import pass_time, rest
from rules.actions.rounds import next_round
from rules.actions.using import use
from rules.effects.spells import SPELLS
from rules.events.delving import ItemUsed, LightBurned, LightLit
from tests.rules.table import ELSEWHERE, Game, refused, skirmish


def carrying(items, **settings):
    return Game(hit_dice="fixed", **settings).hero(hp=30, gear=items)


def test_a_torch_burns_for_six_turns_with_a_warning_after_five():
    game = carrying("6 torches")
    game.ann(use, "torch")
    assert (game.the(ItemUsed).left, game.the(LightLit), game.carried()) == (5, LightLit("torch", 6), {"torch": 5})
    told = []
    for _ in range(7):
        game.ref(pass_time, turns=1)
        told.append(game.told(LightBurned))
    assert told == [[], [], [], [], [LightBurned((), 1)], [LightBurned(("torch",), 0)], []]


def test_only_the_last_light_brings_a_warning():
    game = carrying("torch, lantern, oil")
    game.ann(use, "torch")
    game.ann(use, "lantern")
    game.ref(pass_time, turns=5)
    assert not game.told(LightBurned)
    game.ref(pass_time, turns=1)
    assert game.the(LightBurned) == LightBurned(("torch",), 18)
    game.ref(rest)
    assert (game.the(LightBurned), game.state.campaign.lights) == (LightBurned(("lantern",), 0), [])


def test_nothing_is_said_of_light_if_none_was_lit():
    game = carrying("6 torches")
    game.ref(pass_time, turns=1)
    assert game.story == ["TimePassed"]


@pytest.mark.parametrize("oil", ["oil", "lantern oil", "flask of oil", "oil for lantern", "oil (lantern)"])
def test_a_lantern_uses_one_oil(oil):
    game = carrying(f"{oil} x3, hooded lantern")
    game.ann(use, "lantern")
    assert (game.carried(), game.the(LightLit)) == ({oil: 2, "hooded lantern": 1}, LightLit("lantern", 24))


@pytest.mark.parametrize("other", ["rope", "oil of sharpness", "oil lamp", "oil lantern", "foil"])
def test_a_lantern_needs_oil(other):
    with refused("burns oil, and Brona has none"):
        carrying(f"lantern, {other}").ann(use, "lantern")


def test_old_names_are_counted_when_first_used():
    game = carrying("lantern").stored("6 torches", "3 flasks of oil", "rations (7 days)")
    for item in ("torch", "lantern", "rations"):
        game.ann(use, item)
    assert game.carried() == {"lantern": 1, "torch": 5, "flask of oil": 2, "ration": 6}


def test_the_spell_light_is_a_light_unless_it_is_aimed():
    game = skirmish()
    game.ann(cast, "light", "Orc", dice="20")
    assert game.state.campaign.lights == []
    game.ann(cast, "light")
    assert game.the(LightLit) == LightLit("light", 12)


@pytest.mark.parametrize("effects", ["auto", "by-hand"])
@pytest.mark.parametrize(
    "potion", ["Potion of Healing", "healing potion", "potion (healing)", "potion of healing (1d6+1)"]
)
def test_a_potion_of_healing_heals_a_d6_and_1(potion, effects):
    game = skirmish(potion, effects=effects)
    game.ref(rulings.damage, "Brona", "10")
    game.ann(use, "potion", dice="4")
    assert (game.hp(), game.carried()) == (25, {})


def test_a_potion_may_go_to_a_friend():
    game = skirmish("2 potions of healing").friend()
    game.ref(rulings.damage, "Wick", "10")
    game.ann(use, "potions", "Wick", dice="1")
    assert (game.hp("Wick"), game.the(ItemUsed).target.name, game.carried()) == (22, "Wick", {"potion of healing": 1})


@pytest.mark.parametrize("vessel", ["Scroll", "potion"])
def test_every_known_spell_can_be_held(vessel):
    for spell in SPELLS:
        game = carrying(f"{vessel} of {spell}")
        (item,) = game["Brona"].gear
        assert (item.kind, using.spell_in(game.table, item.name)) == (None, spell)


def test_a_scroll_is_cast_at_once_and_is_the_rounds_action():
    game = skirmish("2 scrolls of magic missile")
    game.ref(next_round, dice="20")
    game.ann(use, "scroll", "Orc", dice="4")
    assert (game.story[:2], game.hp("Orc"), game["Brona"].stance.casting) == (["ItemUsed", "SpellWorked"], 85, None)
    with refused("has already acted"):
        game.ann(use, "scroll", "Orc")


def test_a_free_form_fight_counts_no_actions():
    game = skirmish("3 rations")
    game.ann(use, "ration")
    game.ann(use, "ration")
    assert (game.story, game.carried()) == (["ItemUsed"], {"ration": 1})


def test_by_hand_a_scroll_is_spent_and_left_to_the_referee():
    game = skirmish("scroll of sleep", effects="by-hand")
    game.ann(use, "scroll")
    assert (game.events[1].by_hand, game["Orc"].conditions, game.carried()) == (True, [], {})


def test_a_scroll_that_a_cracked_skull_cannot_read_is_kept_but_a_potion_needs_no_thought():
    game = skirmish("scroll of shield, potion of shield").injure("skull")
    game.ann(use, "scroll", dice="20")
    game.ann(use, "potion")
    assert game.carried() == {"scroll of shield": 1}


@pytest.mark.parametrize(("condition", "why"), [("silenced", "can't cast"), ("grappled", "can't read a scroll")])
def test_the_silenced_and_the_grappled_may_drink_but_not_read(condition, why):
    game = skirmish("scroll of shield, potion of shield")
    game.ref(rulings.condition, "Brona", condition)
    with refused(why):
        game.ann(use, "scroll")
    game.ann(use, "potion")
    assert game.carried() == {"scroll of shield": 1}


def test_the_helpless_and_those_fighting_elsewhere_use_nothing():
    game = skirmish("torch")
    with refused("in a fight elsewhere"):
        game.ann(use, "torch", place=ELSEWHERE)
    game.ref(rulings.condition, "Brona", "asleep")
    with refused("is asleep"):
        game.ann(use, "torch")


def test_nothing_is_used_before_the_round_opens():
    game = skirmish("torch")
    game.fight.phase = "declaring"
    with refused("The round isn't open yet"):
        game.ann(use, "torch")


@pytest.mark.parametrize(
    ("item", "target", "why"),
    [
        ("axe", None, "isn't used up"),
        ("torch", "Orc", "takes no target"),
        ("holy water", "Orc, Wick", "goes to one target"),
        ("potion", "Brona, Wick", "takes one target"),
        ("scroll", None, "needs a target"),
        ("chalk", None, "is ruined"),
    ],
)
def test_refusals(item, target, why):
    game = skirmish("axe, torch, holy water, potion of healing, scroll of magic missile").friend()
    game.ann(gear.add, "chalk", notches=6)
    with refused(why):
        game.ann(use, item, target)


def test_a_button_offers_only_what_is_meant_to_be_used_up():
    game = carrying("axe, a rope, 50' rope, torch, 1 ration, potion of flight, lantern").stored("20 arrows")
    offered = [item.name for item in game["Brona"].gear if using.worth_offering(item)]
    assert offered == ["torch", "ration", "potion of flight", "lantern", "20 arrows"]


def test_only_potions_and_scrolls_that_do_something_take_targets():
    table, items = Game().table, ["potion of healing", "scroll of sleep", "scroll of healing", "torch"]
    assert [using.takes_targets(table, item) for item in items] == [True, True, False, False]
    assert [using.rule_in(table, item) for item in items] == [using.HEALING_POTION, SPELLS["sleep"], None, None]


def test_a_healing_potion_is_counted_with_potions_of_healing_and_no_others():
    game = carrying("2 potions of healing")
    game.ann(gear.add, "healing potion, speed potion, scroll of healing")
    assert game.carried() == {"potion of healing": 3, "speed potion": 1, "scroll of healing": 1}
