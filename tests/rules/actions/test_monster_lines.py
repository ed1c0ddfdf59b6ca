"""Stat lines and bestiary names in one command."""

import pytest

from rules.actions import bestiary
from rules.actions.monster_lines import read_monsters
from rules.refusal import Refusal
from tests.rules.table import Game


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
