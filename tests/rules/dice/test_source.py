"""Random and entered dice."""

from random import Random

import pytest

from rules.dice.source import EnteredDice, RandomDice, Roll
from tests.rules.table import refused


class Highest:
    def randrange(self, stop):
        return stop - 1


def test_random_dice_have_every_face_and_no_other():
    assert set(RandomDice(Random(1)).roll(200, 6, "test").faces) == {1, 2, 3, 4, 5, 6}


def test_entered_faces_come_first_and_are_marked():
    dice = EnteredDice([16, 4], RandomDice(Highest()))
    rolls = [dice.roll(1, 20, "attack"), dice.roll(2, 6, "damage"), dice.roll(1, 8, "luck")]
    assert rolls == dice.rolls == [Roll("attack", 20, (16,), 1), Roll("damage", 6, (4, 6), 1), Roll("luck", 8, (8,))]


@pytest.mark.parametrize("face", [0, 7])
def test_a_face_that_the_die_lacks_is_refused(face):
    with refused(f"A d6 has no {face}"):
        EnteredDice([face], RandomDice(Highest())).roll(1, 6, "damage")
