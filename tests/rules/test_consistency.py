"""What is found wrong with state that no action made."""

import pytest

from rules.actions.defending import defend
from rules.actions.monster_attacks import monster_attack
from rules.characters.stance import Casting, Stance
from rules.consistency import first_problem
from rules.dice.pool import Die, Pool
from rules.fight import Dropped
from rules.gear.item import Item
from rules.monsters.stat_block import StatBlock
from rules.settings import Settings
from tests.rules.table import skirmish

PARTS = {
    "state": lambda game: game.state,
    "campaign": lambda game: game.state.campaign,
    "fight": lambda game: game.fight,
    "attack": lambda game: game.fight.waiting[0],
    "stance": lambda game: game["Brona"].stance,
    "axe": lambda game: game.item("axe"),
}


@pytest.mark.parametrize(
    ("part", "field", "value", "problem"),
    [
        ("campaign", "settings", Settings(wear="rust"), "isn't a value of wear"),
        ("campaign", "settings", Settings(), "other hit dice or combat rules"),
        ("state", "bestiary", {"rat": StatBlock(name="Rat", hd="many")}, "as HD"),
        ("state", "bestiary", {"rat": StatBlock(name=" Rat", hd="1")}, "stray spaces"),
        ("Wick", "name", "brona", "two called"),
        ("Wick", "hd", "31", "1 to 30"),
        ("Wick", "employer", 9, "employer would be missing"),
        ("Wick", "employer", 2, "or a retainer"),
        ("Wick", "skills", {"spoon": "mastered"}, "don't know"),
        ("Wick", "lost_static", [6], "more static dice"),
        ("Wick", "fight", 1, "doesn't have them"),
        ("Wick", "stance", Stance(prone=True), "doesn't have them"),
        ("axe", "kind", "spoon", "don't know"),
        ("stance", "engaged", [9], "isn't standing"),
        ("stance", "grappler", 9, "isn't standing"),
        ("stance", "aim", 9, "aiming"),
        ("stance", "pool", Pool([Die(3, 2)]), "above the face"),
        ("stance", "casting", Casting(spell="acid", area=True), "no target"),
        ("stance", "next_casting", Casting(spell="acid", area=True), "no target"),
        ("stance", "next_casting", Casting(spell="acid"), "next round in a free-form fight"),
        ("fight", "monsters_acted", True, "round that isn't open"),
        ("fight", "characters", [1, 9], "missing, or listed twice"),
        ("fight", "characters", [1, 1], "missing, or listed twice"),
        ("fight", "characters", [1, 2], "two fights"),
        ("fight", "departed", {2: Stance(engaged=[9])}, "who left"),
        ("fight", "numbered", 1, "numbered once"),
        ("attack", "number", 1, "numbered once"),
        ("attack", "target", 2, "attack would be waiting"),
        ("attack", "attackers", [], "attack would be waiting"),
        ("attack", "attackers", [9], "attack would be waiting"),
        ("Wick", "knocked_out", True, "knocked out, yet not down"),
        ("fight", "dropped", [Dropped(Item(name="spoon", kind="spoon"))], "put down in a fight"),
        ("Orc", "grappler", 2, "held by someone who isn't in the fight"),
        ("Orc", "monster_grappler", 9, "held by someone who isn't in the fight"),
        ("Orc", "grappler", 1, "yet not be grappled"),
        ("Orc", "hp", 0, "isn't standing"),
        ("Orc", "hp", 91, "0 to 90"),
        ("Orc", "damage", "200d6", "0 to 1,000"),
    ],
)
def test_a_problem_is_named(part, field, value, problem):
    game = skirmish("axe")
    game.ann(defend, "Orc", dice="10")
    game.hero("Wick").ref(monster_attack, "Orc", "Brona")
    setattr(PARTS[part](game) if part in PARTS else game[part], field, value)
    assert problem in first_problem(game.state)


@pytest.mark.parametrize("injuries", [("skull", "skull"), ("left skull",), ("arm",)])
def test_an_impossible_injury(injuries):
    assert "an injury twice, or on a side" in first_problem(skirmish().injure(*injuries).state)


@pytest.mark.parametrize("powers", [("juggling",), ("poison", "poison")])
def test_a_power_must_be_known_and_held_once(powers):
    game = skirmish()
    game["Orc"].powers = powers
    assert "has a power twice, or one that I don't know" in first_problem(game.state)


def test_a_weapon_has_no_count():
    game = skirmish()
    next(iter(game.state.characters.values())).gear.append(Item(name="flanged mace", kind="mace", count=3))
    assert "listed one by one" in first_problem(game.state)
