"""Runs one step of the rules for every way that its dice can fall, and adds up the chance of each outcome.

A step is rerun with ever longer scripts until it wants no more dice. Where there are too many scripts, those that
should fare alike are merged, and a few unlike ones are kept as witnesses. If the step tells two witnesses
apart, that way of merging is wrong for it, and the next is tried.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple, TypeVar

from rules.dice.source import Dice
from rules.odds.script import RollWanted, Script, ScriptedDice
from rules.odds.statistic import HIGHEST, TOTAL, Statistic
from rules.odds.throws import Kind, how_many_in_any_order, in_any_order, one_by_one

Outcome = TypeVar("Outcome", bound=Hashable)
Step = Callable[[Dice], Outcome]
Distribution = dict[Outcome, Fraction]

CERTAIN, NEVER = Fraction(1), Fraction(0)
EFFORT = 700_000  # Very roughly, microseconds. It is counted, not timed, so that a question always has one answer.
SAMPLES = 4000
_RUN = 20  # The effort of running a step, before its dice.
_FEW_THROWS = 300
_FEW_SCRIPTS = 36


class TooMany(Exception):
    """The exact answer would take too long."""


class _MergeFailed(Exception):
    """Two witnesses fared differently."""


class _Wanted(NamedTuple):
    dice: int
    sides: int


class _Branch(NamedTuple):
    chance: Fraction
    witnesses: tuple[Script, ...]


class _Merging(NamedTuple):
    statistic: Statistic | None = None  # Sorts a large throw into kinds.
    opening: int | None = None  # A run of single dice is merged by its total, after this many of them.
    any_order: bool = True


class Enumerator:
    def __init__(self, effort: int = EFFORT) -> None:
        self._effort = effort

    def distribution(self, step: Step[Outcome], statistics: Sequence[Statistic] = ()) -> Distribution[Outcome]:
        """`statistics` suggest what else, besides its highest die or its total, the step may make of a large throw."""
        for merging in (_Merging(HIGHEST, 0), *(_Merging(statistic, 1) for statistic in (TOTAL, *statistics, None))):
            with suppress(_MergeFailed):
                return self._walk(step, merging)
        return self._walk(step, _Merging(any_order=False))

    def _walk(self, step: Step[Outcome], merging: _Merging) -> Distribution[Outcome]:
        distribution: Distribution[Outcome] = {}
        branches = [_Branch(CERTAIN, ((),))]
        while branches:
            unfinished: dict[_Wanted, list[_Branch]] = defaultdict(list)
            for branch in branches:
                result, *others = [self._run(step, script) for script in branch.witnesses]
                if any(other != result for other in others):
                    raise _MergeFailed
                if isinstance(result, _Wanted):
                    unfinished[result].append(branch)
                else:
                    distribution[result] = (
                        distribution[result] + branch.chance if result in distribution else branch.chance
                    )
            branches = [new for wanted, old in unfinished.items() for new in self._roll(old, wanted, merging)]
        return distribution

    def _run(self, step: Step[Outcome], script: Script) -> Outcome | _Wanted:
        self._spend(_RUN + 2 * len(script) + sum(map(len, script)))
        try:
            return step(ScriptedDice(script))
        except RollWanted as wanted:
            return _Wanted(*wanted.args)

    def _spend(self, effort: int, *, ahead: int = 0) -> None:
        self._effort -= effort
        if self._effort < ahead:
            raise TooMany

    def _roll(self, branches: list[_Branch], wanted: _Wanted, merging: _Merging) -> Iterable[_Branch]:
        count, sides = wanted
        throws = len(branches) * (how_many_in_any_order(count, sides) if merging.any_order else sides**count)
        if merging.statistic and min(count, sides) > 1 and throws > _FEW_THROWS:
            self._spend(count * sides * (count * count * sides // 100 + _RUN))
            return _sorted_into(branches, merging.statistic.kinds(branches[0].witnesses[0], count, sides), sides**count)
        self._spend(throws, ahead=throws * _RUN)
        kinds = (in_any_order if merging.any_order else one_by_one)(count, sides)
        longer = [_extended(branch, kind, sides**count) for branch in branches for kind in kinds]
        if merging.opening is not None and count == 1 and len(longer) > _FEW_SCRIPTS:
            return _merged_by_total(longer, merging.opening)
        return longer


def _extended(branch: _Branch, kind: Kind, throws: int) -> _Branch:
    scripts, faces = branch.witnesses, kind.witnesses
    pairs = range(max(len(scripts), len(faces)))
    witnesses = tuple([(*scripts[pair % len(scripts)], faces[pair % len(faces)]) for pair in pairs])
    return _Branch(branch.chance * Fraction(kind.ways, throws), witnesses)


def _sorted_into(branches: list[_Branch], kinds: list[Kind], throws: int) -> Iterator[_Branch]:
    """Whatever led to the same large throw is taken as alike. Each such script is witness to some kind."""
    chance = sum((branch.chance for branch in branches), NEVER)
    scripts = [script for branch in branches for script in branch.witnesses]
    for index, kind in enumerate(kinds):
        own = (*scripts[index :: len(kinds)], scripts[(index + 1) % len(scripts)])
        yield _extended(_Branch(chance, own), kind, throws)


def _merged_by_total(branches: list[_Branch], opening: int) -> Iterator[_Branch]:
    alike: dict[Hashable, list[_Branch]] = defaultdict(list)
    for branch in branches:
        script = branch.witnesses[0]
        singles = all(len(faces) == 1 for faces in script)
        alike[(script[:opening], sum(map(sum, script))) if singles else script].append(branch)
    for group in alike.values():
        scripts = sorted([script for branch in group for script in branch.witnesses])
        witnesses = dict.fromkeys((scripts[0], scripts[len(scripts) // 2], scripts[-1]))
        yield _Branch(sum((branch.chance for branch in group), NEVER), tuple(witnesses))


def sampled(step: Step[Outcome], dice: Dice, samples: int = SAMPLES) -> Distribution[Outcome]:
    """An estimate, for when there are too many ways to go through."""
    return {outcome: Fraction(seen, samples) for outcome, seen in Counter(step(dice) for _ in range(samples)).items()}


def mixture(parts: Iterable[tuple[Fraction, Distribution[Outcome]]]) -> Distribution[Outcome]:
    """Distributions, each with the chance that it applies, as one."""
    mixed: Distribution[Outcome] = {}
    for share, distribution in parts:
        for outcome, chance in distribution.items():
            mixed[outcome] = mixed.get(outcome, NEVER) + share * chance
    return mixed


def sum_of(amounts: Iterable[Distribution[int]]) -> Distribution[int]:
    """The total of amounts that are rolled apart."""
    total = {0: CERTAIN}
    for distribution in amounts:
        total = mixture(
            (share, {so_far + more: c for more, c in distribution.items()}) for so_far, share in total.items()
        )
    return total


def chance_that(distribution: Distribution[Outcome], holds: Callable[[Outcome], object]) -> Fraction:
    return sum((chance for outcome, chance in distribution.items() if holds(outcome)), NEVER)
