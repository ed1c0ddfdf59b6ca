"""Exploring every way that the dice can fall, checked against icepool."""

from fractions import Fraction
from operator import add

import pytest
from icepool import d, d6

from rules.dice.blow import Blow
from rules.odds.enumeration import Enumerator, TooMany, sampled
from rules.odds.harm import amounts_of
from rules.odds.statistic import Statistic
from tests.rules.odds.harness import seeded


def chances(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


@pytest.mark.parametrize(
    ("written", "die"),
    [
        ("7", d(1) + 6),
        ("2d6+1", 2 @ d6 + 1),
        ("10d10", 10 @ d(10)),
        ("12d8kh3", d(8).highest(12, 3)),
        ("12d8kl5x2", d(8).lowest(12, 5) * 2),
        ("2d6+2d8", 2 @ d6 + 2 @ d(8)),
        ("1d20+1d12-1d4", d(20) + d(12) - d(4)),
        ("1d4+6d6", None),
    ],
)
def test_a_referees_damage(written, die):
    die = d(4) + 6 @ d6 if die is None else die
    assert amounts_of(Enumerator(), Blow(written=written, armour=2)) == chances((die - 2).map(lambda n: max(n, 0)))


def test_best_of_three_with_backstab_and_overkill():
    blow = Blow(3, best=True, least=2, backstab=True)
    expected = d6.highest(3, 1).map(lambda face: max(face, 2)) + 2 @ d6
    assert amounts_of(Enumerator(), blow, overkill=True) == chances(expected)


def test_a_rule_that_minds_the_order_of_its_dice():
    def first_less_second(dice):
        first, second = dice.roll(2, 6, "").faces
        return first - second

    assert Enumerator().distribution(first_less_second) == chances(d6 - d6)


def test_a_rule_that_no_statistic_fits_is_gone_through():
    def different_faces(dice):
        return len(set(dice.roll(6, 6, "").faces))

    assert Enumerator().distribution(different_faces, [Statistic(add, different_faces)])[6] == Fraction(720, 6**6)


def test_a_run_of_dice_whose_total_is_not_all_that_matters():
    def sixes(dice):
        return sum(dice.roll(1, 6, "").total == 6 for _ in range(4))

    assert Enumerator().distribution(sixes) == chances(4 @ (d6 == 6))


def test_too_many_is_refused_before_the_work_is_done():
    with pytest.raises(TooMany):
        Enumerator().distribution(lambda dice: len(set(dice.roll(30, 12, "").faces)))


def test_an_estimate_is_near():
    assert sampled(lambda dice: dice.roll(1, 4, "").total, seeded())[1] == pytest.approx(0.25, abs=0.02)
