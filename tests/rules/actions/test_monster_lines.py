"""Stat lines and bestiary names in one command."""

import pytest

from rules.actions import bestiary
from rules.actions.monster_lines import read_monsters
from rules.events.bookkeeping import BestiaryChanged
from rules.reading.stat_line import read_stat_lines
from rules.refusal import Refusal
from tests.rules.table import Game, refused


def read(text):
    game = Game()
    game.ref(bestiary.add, "Goblin HD 1-1")
    return sorted((line.count, line.block.name, line.block.hd) for line in read_monsters(game.table, text))


@pytest.mark.parametrize("text", ["3 goblins; 1 Ogre HD 4", "1 Ogre HD 4; AC 5; 3 goblins", "3x Goblin\n1 Ogre HD 4"])
def test_names_and_stat_lines_mix(text):
    assert read(text) == [(1, "Ogre", "4"), (3, "Goblin", "1-1")]


@pytest.mark.parametrize("text", ["3 goblins; HD 2; AC 5", "3 goblins\nHD 2", "3 goblins, HD 2"])
def test_a_known_name_with_numbers_of_its_own_is_a_stat_line(text):
    assert read(text) == [(3, "Goblin", "2")]


def test_a_comma_that_may_part_two_monsters_is_refused():
    with pytest.raises(Refusal, match="one monster or two"):
        read("3 goblins, Ogre HD 4")
    assert read("2 Bats, Giant HD 2") == [(2, "Bat, Giant", "2")]


def typed(text, *own):
    """Each line as "count name HD", in order."""
    game = Game()
    for line in own:
        game.ref(bestiary.add, line)
    lines = read_monsters(game.table, text)
    return "; ".join(f"{one.count_dice or one.count or ''} {one.block.name} {one.block.hd}".strip() for one in lines)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("troll, 2d4 goblins", "Troll 6+3; 2d4 Goblin 1-1"),
        ("troll, 2 orcs\n\nwight", "Troll 6+3; 2 Orc 1; Wight 3"),
        ("3 Rats, Giant, ogre", "3 Giant Rat 1/2; Ogre 4+1"),
        ("bat, vampire", "Bat 1/2; Vampire 8"),
        ("a lizardman; owl bear", "1 Lizard Man 2+1; Owlbear 5"),
        ("skel", "Skeleton 1"),
        ("2 puddings", "2 Black Pudding 10"),
        ("troll; 2 Orc HD 3", "Troll 6+3; 2 Orc 3"),
        ("troll; Orc HD 3; AC 5", "Troll 6+3; Orc 3"),
        ("troll, 1d6 wolves; Orc HD 3; wight", "Troll 6+3; 1d6 Wolf 2+2; Orc 3; Wight 3"),
        ("Orc HD 3\ntroll\nogre\nImp HD 1\n2 wolves", "Orc 3; Troll 6+3; Ogre 4+1; Imp 1; 2 Wolf 2+2"),
        ("Orc HD 3; 2d4 goblins", "Orc 3; 2d4 Goblin 1-1"),
        ("Orc HD 3; troll, 2 imps", "Orc 3; Troll 6+3; 2 Imp 2"),
        ("3 goblins\nHD 2\ntroll", "3 Goblin 2; Troll 6+3"),
    ],
)
def test_built_in_monsters_come_by_name_in_the_order_typed(text, expected):
    assert typed(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Troll HD 2",
        "Bat, Giant HD 2",
        "Goblin, Cave HD 1",
        "3 goblins\nHD 2",
        "3 goblins; HD 2; AC 5",
        "3 goblins\nGoblin: AC 6, HD 2",
        "Troll\nA lean and hungry thing.\nHD 2",
        "Mordo HD 9; vampire",
        "Orc HD 1; archer; AC 5",
        "Orc HD 1\nGuards\nThey stand at the door all night.",
        "Orc HD 1\nStuns for\n1d4-3 rounds.",
    ],
)
def test_a_stat_line_borrows_nothing_from_a_built_in_monster(text):
    assert read_monsters(Game().table, text) == read_stat_lines(text)


@pytest.mark.parametrize(
    ("text", "own", "expected"),
    [
        ("2 trolls", ["Troll HD 2"], "2 Troll 2"),
        ("lizardfolk", ["Lizard Man HD 5"], "Lizard Man 5"),
        ("goblin", ["Goblin Scout HD 2"], "Goblin Scout 2"),
        ("goblin", ["Cave Goblin HD 2"], "Cave Goblin 2"),
        ("goblin", ["Goblin Scout HD 2", "Goblin King HD 3"], "Goblin 1-1"),
        ("skel", ["Skelter HD 2"], "Skelter 2"),
        ("rat, giant", ["Rat HD 1", "Giant HD 8"], "Rat 1; Giant 8"),
        ("2 Rat, Giant", ["Rat, Giant HD 3"], "2 Rat, Giant 3"),
        ("rat, gi\nogre", ["Rat, Giant HD 3"], "Rat, Giant 3; Ogre 4+1"),
    ],
)
def test_the_campaigns_own_come_first(text, own, expected):
    assert typed(text, *own) == expected


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("giant", "could be Cloud Giant, Fire Giant"),
        ("tro", "could be Troglodyte, Troll"),
        ("skel", "could be Skelter, Skelp, Skeleton"),
        ("trol1", "Did you mean Troll"),
        ("skeltor", "Did you mean Skelter or Skeleton"),
        (",", "The bestiary has no"),
        ("cat", "The bestiary has no “cat”"),
        pytest.param("orc," * 101, "100 monsters per fight", id="too many names"),
        pytest.param("orc;" * 101 + "Imp HD 1", "100 monsters per fight", id="too many beside a stat line"),
        ("500 goblins", "from 1 to 100"),
        ("Orc HD 1\nSnark\ntroll", "number of HD for “Snark”"),
    ],
)
def test_names_that_are_refused(text, why):
    with refused(why):
        typed(text, "Skelter HD 1", "Skelp HD 1")


def test_only_the_campaigns_own_can_be_removed():
    game = Game()
    game.ref(bestiary.add, "Troll HD 2")
    game.ref(bestiary.remove, "trolls")
    with refused("is the built-in Troll"):
        game.ref(bestiary.remove, "troll")
    with refused("The bestiary has no “snark”. See /bestiary list."):
        game.ref(bestiary.remove, "snark")
    assert read_monsters(game.table, "troll")[0].block.hd == "6+3"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Goblin HD 1, wolf", "Goblin 1; Wolf 2+2"),
        ("Goblin HD 1, spear, 2 wolves, Imp HD 3", "Goblin 1; 2 Wolf 2+2; Imp 3"),
        ("Goblin HD 1, Rat, Giant", "Goblin 1; Giant Rat 1/2"),
        ("Goblin HD 1, Rat, Giant HD 2", "Goblin 1; Rat, Giant 2"),
        ("Goblin HD 1, medium, undead, spear", "Goblin 1"),
        ("Goblin HD 1, hates dwarves, elves", "Goblin 1"),
        ("Goblin HD 1, spells: sleep, shadow", "Goblin 1"),
        ("Goblin HD 1 (rides a bat, wolf)", "Goblin 1"),
        ("3 Toad, Giant HD 2", "3 Toad, Giant 2"),
        ("## Wolf\n\nHD 7\n\n## Will Eater\nTroll\nHD 3", "Wolf 7; Will Eater 3"),
    ],
)
def test_a_comma_starts_a_monster_only_after_a_statistic(text, expected):
    assert typed(text, "Toad HD 1") == expected


def test_a_name_given_twice_is_reported():
    game = Game()
    game.ref(bestiary.add, "Newt HD 1; Eft HD 2; newt HD 3")
    assert (game.the(BestiaryChanged).repeated, game.table.state.bestiary["newt"].hd) == (("Newt",), "3")


@pytest.mark.parametrize("text", ["3 Goblins and an Ogre", "3 goblins & 1 ogre", "3 goblins, and an ogre"])
def test_and_parts_known_monsters(text):
    lines = read_monsters(Game().table, text)
    assert [(line.count, line.block.name) for line in lines] == [(3, "Goblin"), (1, "Ogre")]


def test_a_name_with_and_in_it_stays_whole():
    game = Game()
    game.ref(bestiary.add, "Goblin and Wolf HD 3")
    assert [(line.count, line.block.hd) for line in read_monsters(game.table, "2 goblin and wolf")] == [(2, "3")]


@pytest.mark.parametrize("text", ["3 goblins and a snark", "&"])
def test_an_unknown_part_is_refused_with_a_word_about_commas(text):
    with refused("Put commas between"):
        read_monsters(Game().table, text)
