"""The ways that a handful of dice can fall: one by one, in any order, or sorted into kinds by a score."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache, reduce
from hashlib import shake_128
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import NamedTuple

from rules.odds.script import Faces

Combine = Callable[[int, int], int]
# For each face from the highest down to 2: what it scores when 0, 1, 2... dice show that face or more.
Scores = tuple[tuple[int, ...], ...]
_Counts = tuple[int, ...]  # How many dice show each face or more, from the highest face down.
_Reached = dict[int, tuple[int, _Counts, _Counts]]  # By score: the ways, and the least and greatest counts.
_SAMPLE_THROWS = 24


class Kind(NamedTuple):
    """Throws that a rule is expected to treat alike."""

    ways: int
    witnesses: tuple[Faces, ...]  # Members as unlike as may be. If the rule tells them apart, it is no kind.


def one_by_one(count: int, sides: int) -> list[Kind]:
    return [Kind(1, (faces,)) for faces in product(range(1, sides + 1), repeat=count)]


def how_many_in_any_order(count: int, sides: int) -> int:
    return comb(count + sides - 1, count)


def in_any_order(count: int, sides: int) -> list[Kind]:
    return [
        Kind(factorial(count) // prod(map(factorial, Counter(faces).values())), tuple({faces: 0, faces[::-1]: 0}))
        for faces in combinations_with_replacement(range(1, sides + 1), count)
    ]


@lru_cache(maxsize=32)
def by_score(scores: Scores, combine: Combine) -> list[Kind]:
    """Places one face at a time, from the highest down, merging the throws that have scored the same so far."""
    count = len(scores[0]) - 1
    placed: list[_Reached] = [{0: (1, (), ())}, *({} for _ in range(count))]
    for row in scores:
        placed = _place_face(placed, row, combine)
    kinds: _Reached = {}
    for reached in placed:
        for score, (ways, least, most) in reached.items():
            _add(kinds, score, ways=ways, least=least, most=most)
    witnesses = {score: [_faces(least, count), _faces(most, count)[::-1]] for score, (_, least, most) in kinds.items()}
    for faces in _sample_throws(count, len(scores) + 1):
        witnesses[_score(faces, scores, combine)].append(faces)
    return [Kind(kinds[score][0], tuple(throws)) for score, throws in witnesses.items()]


def _sample_throws(count: int, sides: int) -> Iterator[Faces]:
    """Fixed but patternless throws, every other one low. The extremes alone would pass a rule about pairs or runs."""
    for throw in range(_SAMPLE_THROWS):
        highest = sides if throw % 2 else 2 + throw // 2 % (sides - 1)
        yield tuple([byte % highest + 1 for byte in shake_128(bytes([throw])).digest(count)])


def _score(faces: Faces, scores: Scores, combine: Combine) -> int:
    sides = len(scores) + 1
    showing = (sum(face >= least for face in faces) for least in range(sides, 1, -1))
    return reduce(combine, (row[dice] for row, dice in zip(scores, showing, strict=True)), 0)


def _place_face(before: list[_Reached], row: tuple[int, ...], combine: Combine) -> list[_Reached]:
    count = len(before) - 1
    after: list[_Reached] = []
    extremes: _Reached = {}
    for placed, newest in enumerate(before):
        for score, (_, least, most) in newest.items():
            _add(extremes, score, ways=0, least=least, most=most)
        ways = dict.fromkeys(extremes, 0)
        for earlier in range(placed + 1):
            choices = comb(count - earlier, placed - earlier)
            for score, reached in before[earlier].items():
                ways[score] += reached[0] * choices
        after.append({})
        for score, (_, least, most) in extremes.items():
            _add(
                reached=after[-1],
                score=combine(score, row[placed]),
                ways=ways[score],
                least=(*least, placed),
                most=(*most, placed),
            )
    return after


def _add(reached: _Reached, score: int, ways: int, least: _Counts, most: _Counts) -> None:
    old = reached.get(score)
    reached[score] = (old[0] + ways, min(old[1], least), max(old[2], most)) if old else (ways, least, most)


def _faces(counts: _Counts, count: int) -> Faces:
    faces: list[int] = []
    for lower, placed in enumerate((*counts, count)):
        faces += [len(counts) + 1 - lower] * (placed - len(faces))
    return tuple(faces)
