"""What may matter about a throw that is too large to go through, such as its highest die or its total."""

from collections.abc import Callable
from itertools import pairwise
from operator import add
from typing import NamedTuple

from rules.dice.source import Dice
from rules.odds.script import Script, ScriptThenOnes
from rules.odds.throws import Combine, Kind, Scores, by_score


class Statistic(NamedTuple):
    combine: Combine  # `max` for something like a highest die, `add` for something like a total.
    read: Callable[[Dice], int] | None = None  # The rule that makes a number of the throw. None: the bare faces.

    def kinds(self, before: Script, count: int, sides: int) -> list[Kind]:
        return by_score(self._scores(before, count, sides), self.combine)

    def _scores(self, before: Script, count: int, sides: int) -> Scores:
        """Asks the rule what each face is worth at each rank, so that what it keeps or drops needn't be known."""

        def worth(face: int, showing: int) -> int:
            faces = (face,) * showing + (1,) * (count - showing)
            if self.read:
                return self.read(ScriptThenOnes((*before, faces)))
            return sum(faces) if self.combine is add else max(faces)

        rows = [tuple([worth(face, showing) for showing in range(count + 1)]) for face in range(sides, 0, -1)]
        if self.combine is not add:
            return tuple(rows[:-1])
        return tuple(tuple([high - low for high, low in zip(row, lower, strict=True)]) for row, lower in pairwise(rows))


HIGHEST, TOTAL = Statistic(max), Statistic(add)
