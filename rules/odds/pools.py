"""The pools that a character may throw, and what a night's rest would do for them."""

from operator import add

from msgspec import Struct, msgpack, structs

from rules import limits
from rules.characters.character import Character
from rules.characters.stance import Stance
from rules.dice.pool import Vigour
from rules.dice.source import Dice
from rules.odds.enumeration import EFFORT, Enumerator, TooMany, sampled
from rules.odds.script import ScriptThenOnes
from rules.odds.statistic import Statistic
from rules.table import Table

_CHARACTERS = msgpack.Decoder(Character)
_OVERWHELMING = 10 * limits.HP


class CharacterCopy:
    """Stands in for a character, so that the hit dice system can be tried on them again and again."""

    def __init__(self, table: Table, character: Character) -> None:
        self.system, self.build = table.systems.hit_dice, table.build(character)
        self._encoded = msgpack.encode(character)
        self.statistics = (
            Statistic(max, lambda dice: max(self.vigour(self.thrown(dice)).pool, default=0)),
            Statistic(add, lambda dice: sum(self.vigour(self.thrown(dice)).pool)),
        )

    @staticmethod
    def decoded(encoded: bytes) -> Character:
        return _CHARACTERS.decode(encoded)

    def thrown(self, dice: Dice) -> Character:
        """A fresh copy, with a pool."""
        character = self.decoded(self._encoded)
        if character.stance.pool is None:
            self.system.throw(character, self.build, dice)
        return character

    def vigour(self, character: Character) -> Vigour:
        return self.system.vigour(character, self.build)

    def hit_points(self, dice: Dice) -> int:
        character = self.thrown(dice)
        vigour = self.vigour(character)
        if not vigour.unthrown:
            return sum(vigour.pool)
        # Dice that wait for a blow show their worth only by meeting one.
        return _OVERWHELMING - (self.system.absorb(character, self.build, _OVERWHELMING, dice).deficit or 0)


class PoolSpread(Struct, frozen=True):
    chances: dict[int, float]  # By total, lowest first.
    fatigue: int
    estimated: bool = False

    @property
    def mean(self) -> float:
        return sum(total * chance for total, chance in self.chances.items())

    def percentile(self, share: float) -> int:
        """The lowest total that is met or undercut at least that often."""
        totals = iter(self.chances)
        total = next(totals)
        while (share := share - self.chances[total]) > 1e-12:
            total = next(totals)
        return total


class PoolOdds(Struct, frozen=True, tag=True):
    name: str
    hd: str
    now: PoolSpread
    rested: PoolSpread | None  # None: a night would change nothing.
    unthrown: int | None  # So many dice wait for a blow, and the spread is of what they would cover.
    plain_hp: bool
    in_play: bool  # A pool is on the table, and these are the odds of the one after it.


def pool_odds(table: Table, character: Character) -> PoolOdds:
    """The table's dice are used only for an estimate."""
    awake = structs.replace(character, status="up", stance=Stance())
    copy, rested = CharacterCopy(table, awake), CharacterCopy.decoded(msgpack.encode(awake))
    copy.system.rest(rested, 1)
    vigour = copy.vigour(copy.thrown(ScriptThenOnes(())))
    now = _spread(table, awake, EFFORT)
    effort = 0 if now.estimated else EFFORT  # A rested pool would be no easier.
    return PoolOdds(
        character.name,
        hd=str(copy.build.hd),
        now=now,
        rested=None if rested == awake else _spread(table, rested, effort),
        unthrown=vigour.unthrown,
        plain_hp=vigour.max_hp is not None,
        in_play=character.stance.pool is not None,
    )


def _spread(table: Table, character: Character, effort: int) -> PoolSpread:
    copy = CharacterCopy(table, character)
    try:
        distribution, estimated = Enumerator(effort).distribution(copy.hit_points, copy.statistics[1:]), False
    except TooMany:
        distribution, estimated = sampled(copy.hit_points, table.dice), True
    chances = {total: float(distribution[total]) for total in sorted(distribution)}
    return PoolSpread(chances, copy.vigour(character).fatigue, estimated)
