"""The spread of the next pool, checked against icepool."""

import icepool
import pytest
from icepool import d, d6

from rules import house_rules
from rules.dice.pool import Die, Pool
from rules.hit_dice.system import Throw
from rules.hit_dice.thrown import ThrownPool
from rules.refusal import Refusal
from tests.rules.odds.harness import hero, odds, stage


def same(spread, die):
    expected = {total: ways / die.denominator() for total, ways in die.items()}
    return not spread.estimated and spread.chances == pytest.approx(expected, rel=1e-9, abs=0)


def carcosa(count, each=0):
    return icepool.Die([count @ d(sides).map(lambda face: max(1, face + each)) for sides in (4, 6, 8, 10, 12)])


@pytest.mark.parametrize(
    ("system", "sheet", "expected"),
    [
        ("advantage", {"hd": "3"}, lambda: 3 @ d6),
        ("advantage", {"hd": "3+1", "abilities": "con 16"}, lambda: d6.highest(5, 3)),
        ("advantage", {"hd": "30+20"}, lambda: d6.highest(50, 30)),
        ("advantage", {"hd": "30", "fatigue": 40}, lambda: d6.lowest(50, 30)),
        ("carcosa-d6", {"hd": "5+1", "abilities": "con 16"}, lambda: 5 @ d6 + 6),
        ("carcosa", {"hd": "2"}, lambda: carcosa(2)),
        ("carcosa", {"hd": "30", "abilities": "con 3"}, lambda: carcosa(30, -1)),
        ("deferred", {"hd": "8+1", "fatigue": 2}, lambda: 6 @ d6 + 1),
        ("deferred", {"hd": "5-3"}, lambda: 4 @ d6 + d6.map(lambda face: max(1, face - 3))),
        ("fixed", {"hd": "9", "abilities": "con 3"}, lambda: (9 @ d6 - 9).map(lambda hp: max(1, hp))),
    ],
)
def test_the_next_pool(system, sheet, expected):
    table = stage(hit_dice=system)
    hero(table, **sheet)
    assert same(odds(table).now, expected())


def test_a_night_takes_one_fatigue_away():
    table = stage("orc HD 1")
    hero(table, hd="2", fatigue=2, pool=[3, 1])
    found = odds(table)
    assert same(found.now, d6.lowest(4, 2))
    assert same(found.rested, d6.lowest(3, 2))
    assert (found.now.fatigue, found.rested.fatigue, found.in_play) == (2, 1, True)


def test_the_fresh_gain_nothing():
    table = stage()
    hero(table, hd="2")
    found = odds(table)
    assert (found.rested, found.now.mean) == (None, pytest.approx(7))
    assert [found.now.percentile(share) for share in (0, 1 / 36, 0.1, 0.5, 0.9, 1)] == [2, 2, 4, 7, 10, 12]


def test_plain_hp_gain_one():
    table = stage(hit_dice="fixed")
    hero(table, hp=9).hp_lost = 4
    found = odds(table)
    assert (found.now.chances, found.rested.chances, found.plain_hp) == ({5: 1}, {6: 1}, True)


def test_the_dead_have_no_next_pool():
    table = stage()
    hero(table).status = "dead"
    with pytest.raises(Refusal, match="is dead"):
        odds(table)


class NoPairs(ThrownPool):
    summary = "only one die of each face counts"

    def throw(self, character, build, dice):
        character.stance.pool = Pool([Die(face, face) for face in set(dice.roll(build.hd.dice, 6, "hit dice").faces)])
        return Throw()


@pytest.fixture
def no_pairs(monkeypatch):
    monkeypatch.setitem(house_rules.HIT_DICE, "no-pairs", NoPairs())
    return stage(hit_dice="no-pairs")


def test_a_new_system_needs_no_word_here(no_pairs):
    hero(no_pairs, hd="6")
    assert same(odds(no_pairs).now, d6.pool(6).unique().sum())


def test_what_cannot_be_gone_through_is_called_an_estimate(no_pairs):
    hero(no_pairs, hd="30")
    spread = odds(no_pairs).now
    assert spread.estimated
    assert spread.mean == pytest.approx(21 * (1 - (5 / 6) ** 30), abs=0.1)
