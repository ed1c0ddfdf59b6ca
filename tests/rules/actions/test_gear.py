"""Carrying, equipping, giving and training."""

import pytest

from rules.actions import gear
from rules.actions.attacking import attack
from rules.characters.inventory import find_item
from tests.rules.table import BOB, Game, refused, skirmish


def equipped(game, name="Brona"):
    return [item.name for item in game[name].gear if item.equipped]


def test_the_first_armour_shield_and_helmet_are_worn_until_changed():
    game = Game().hero(gear="axe, leather, plate, shield, helmet, helmet")
    assert equipped(game) == ["leather", "shield", "helmet"]
    game.ann(gear.equip, "plate")
    game.ann(gear.unequip, "shield")
    game.ann(gear.remove, "helmet")
    assert (equipped(game), game["Brona"].gear[-1].name) == (["plate"], "helmet 2")


@pytest.mark.parametrize(
    ("quality", "rank", "price"), [(None, 2, 80), (1, 1, 160), (5, 5, 10), (20, 1, 160), (16, 5, 10)]
)
def test_adding_with_a_quality_a_price_and_notches(quality, rank, price):
    game = Game().hero()
    game.ann(gear.add, "chain q2", quality, 40, 2)
    assert (game.item("chain").rank, game.item("chain").price, game.item("chain").notches) == (rank, price, 2)
    game.ann(gear.set_price, "chain", 0)
    assert game.item("chain").price == 0


@pytest.mark.parametrize(
    ("typed", "name"), [("widow", "Widowmaker"), ("spear", "Widowmaker"), ("chainmail", "chain"), ("armor", "leather")]
)
def test_an_item_is_found_by_its_name_its_kind_or_its_place(typed, name):
    assert find_item(Game().hero(gear="Widowmaker (spear), leather, chain")["Brona"], typed).name == name


@pytest.mark.parametrize(
    ("action", "why"),
    [
        ((gear.add, " , "), "Name the item"),
        *[((gear.add, "axe", quality), "Quality runs") for quality in (0, 6, 15, 21)],
        ((gear.add, "axe", None, -1), "A price"),
        ((gear.add, "axe", None, None, 7), "0 to 6"),
        ((gear.add, "48 daggers"), "50 items"),
        ((gear.remove, "lantern"), "no item of Brona's"),
        ((gear.equip, "rope"), "simply carried"),
        ((gear.equip, "club"), "is ruined"),
        ((gear.unequip, "sling"), "isn't equipped"),
        ((gear.give, "rope", "Brona"), "already has"),
        ((gear.train, "sling", "mastered"), "can't be mastered"),
        ((gear.train, "rope", "mastered"), "isn't a weapon"),
        ((gear.train, "plate", "mastered"), "isn't a weapon"),
    ],
)
def test_refusals(action, why):
    game = Game().hero(gear="rope, club, sling")
    game.item("club").notches = 6
    with refused(why):
        game.ann(*action)


def test_training_is_by_kind_of_weapon():
    game = Game().hero(gear="Widowmaker (spear)")
    game.ann(gear.train, "widow", "mastered")
    game.ann(gear.train, "sword", "untrained")
    assert game["Brona"].skills == {"spear": "mastered", "long sword": "untrained"}
    game.ann(gear.train, "spear", "trained")
    assert game["Brona"].skills == {"long sword": "untrained"}


def test_a_gift_keeps_its_notches_and_is_worn_only_if_there_is_room():
    game = Game().hero(gear="chain, shield").hero("Wick", BOB, gear="chain")
    game.item("chain").notches = 2
    game.ann(gear.give, "chain", "Wick")
    game.ann(gear.give, "shield", "Wick")
    assert (game["Brona"].gear, equipped(game, "Wick"), game.item("chain 2", "Wick").notches) == (
        [],
        ["chain", "shield"],
        2,
    )


def test_an_empty_crossbow_is_handed_over_empty():
    game = skirmish("crossbow").friend()
    game.ann(attack, dice="2")
    game.ann(gear.give, "crossbow", "Wick")
    assert game["Brona"].stance.unloaded == []
    with refused("isn't loaded"):
        game.bob(attack)


def test_only_a_referee_gives_back_a_thrown_weapon():
    game = skirmish("dagger").friend()
    game.ann(attack, style="throw", dice="2")
    for action, why in [((gear.give, "dagger", "Wick"), "was thrown"), ((gear.equip, "dagger"), "Only a referee")]:
        with refused(why):
            game.ann(*action)
    game.ref(gear.equip, "dagger", "Brona")
    game.ann(attack, style="throw", dice="2")
    game.ann(gear.remove, "dagger")
    assert game["Brona"].stance.thrown == []
