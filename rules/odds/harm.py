"""What a foe's blow may do to a character: hurt, a die lost, a fall, and the wound that follows."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from math import ceil
from operator import add
from typing import NamedTuple

from msgspec import Struct, msgpack

from rules.characters.character import Character, Status
from rules.dice.blow import Blow
from rules.dice.pool import Vigour
from rules.dice.source import Dice
from rules.odds.enumeration import (
    CERTAIN,
    NEVER,
    SAMPLES,
    Distribution,
    Enumerator,
    TooMany,
    chance_that,
    mixture,
    sampled,
)
from rules.odds.pools import CharacterCopy
from rules.odds.script import ScriptThenOnes
from rules.odds.statistic import Statistic
from rules.table import Table


class Harm(Struct, frozen=True):
    hurt: float
    die_lost: float | None  # None: there are only plain HP.
    falls: float  # However badly.
    dying: float
    dead: float
    estimated: bool = False


class _Taken(NamedTuple):
    die_lost: bool
    deficit: int | None


_Reading = Callable[[_Taken], int | None]


def amounts_of(enumerator: Enumerator, blow: Blow, *, overkill: bool = False) -> Distribution[int]:
    dealt = Statistic(add, lambda dice: blow.roll(dice, overkill=overkill).dealt)
    return enumerator.distribution(lambda dice: blow.roll(dice, overkill=overkill).amount, [dealt])


def _dice_left(vigour: Vigour) -> int:
    return len(vigour.faces) + len(vigour.static) + (vigour.unthrown or 0)


class HarmOdds:
    """One character's. It remembers each step, since an attack and a defence risk much the same blows."""

    def __init__(self, table: Table, character: Character) -> None:
        self._table, self._copy, self._enumerator = table, CharacterCopy(table, character), Enumerator()
        self._helmet = character.using("helmet") is not None
        self._plain_hp = self._copy.vigour(self._copy.thrown(ScriptThenOnes(()))).max_hp is not None
        distribution = self._enumerator.distribution
        self._taken = cache(
            lambda encoded, amount: distribution(lambda d: self._take(CharacterCopy.decoded(encoded), amount, d))
        )
        self._wound_dice = cache(lambda deficit: distribution(lambda d: self._copy.system.wound_dice(deficit, d).dice))
        self._findings = cache(
            lambda order, read: distribution(partial(self._find, order, read), self._copy.statistics)
        )
        self._fates = cache(lambda wound_dice: distribution(partial(self._fate, wound_dice)))

    def harm(self, blows: Distribution[Blow]) -> Harm:
        """`blows` holds the chance that each lands; the rest of the time none does."""
        try:
            return self._exactly(blows)
        except TooMany:
            return self._roughly(blows)

    def _take(self, character: Character, amount: int, dice: Dice) -> _Taken:
        copy = self._copy
        before = _dice_left(copy.vigour(character))
        deficit = copy.system.absorb(character, copy.build, amount, dice).deficit
        return _Taken(_dice_left(copy.vigour(character)) < before, deficit)

    def _fate(self, wound_dice: int, dice: Dice) -> Status:
        return self._table.systems.falling.wound(wound_dice, self._helmet, dice).status if wound_dice else "down"

    def _exactly(self, blows: Distribution[Blow]) -> Harm:
        amounts = mixture((chance, amounts_of(self._enumerator, blow)) for blow, chance in blows.items())
        amounts.pop(0, None)
        hurt = sum(amounts.values(), NEVER)
        # Asked apart, since one hangs on a pool's highest die and the other on its total.
        kept = NEVER if self._plain_hp else sum(self._over_pools(amounts, sorted(amounts), _keeps).values(), NEVER)
        deficits = self._over_pools(amounts, sorted(amounts, reverse=True), _deficit)
        wound_dice = mixture((chance, self._wound_dice(deficit)) for deficit, chance in deficits.items())
        fates = mixture((chance, self._fates(count)) for count, chance in wound_dice.items())
        return self._harm(hurt, hurt - kept, fates, estimated=False)

    def _over_pools(self, amounts: Distribution[int], order: list[int], read: _Reading) -> Distribution[int]:
        """What `read` finds over every pool and every amount."""
        return mixture(
            (share * amounts[amount], {value: chance})
            for found, share in self._findings(tuple(order), read).items()
            for amount, value, chance in found
        )

    def _find(self, order: tuple[int, ...], read: _Reading, dice: Dice) -> tuple[tuple[int, int, Fraction], ...]:
        """For one pool. A greater blow is never kinder, so the first amount that yields nothing ends the search."""
        encoded, found = msgpack.encode(self._copy.thrown(dice)), []
        for amount in order:
            taken = self._taken(encoded, amount).items()
            these = [(amount, value, chance) for one, chance in taken if (value := read(one)) is not None]
            if not these:
                break
            found += these
        return tuple(found)

    def _roughly(self, blows: Distribution[Blow]) -> Harm:
        def suffer(blow: Blow, dice: Dice) -> tuple[bool, bool, Status]:
            amount = blow.roll(dice).amount
            lost, deficit = self._take(self._copy.thrown(dice), amount, dice) if amount else (False, None)
            if deficit is None:
                return amount > 0, lost, "up"
            return True, lost, self._fate(self._copy.system.wound_dice(deficit, dice).dice, dice)

        landing = sum(blows.values())
        seen = mixture(
            (chance, sampled(partial(suffer, blow), self._table.dice, ceil(SAMPLES * chance / landing)))
            for blow, chance in blows.items()
        )
        fates: Distribution[Status] = mixture((chance, {fate: CERTAIN}) for (_, _, fate), chance in seen.items())
        fates.pop("up", None)
        return self._harm(chance_that(seen, lambda s: s[0]), chance_that(seen, lambda s: s[1]), fates, estimated=True)

    def _harm(self, hurt: Fraction, die_lost: Fraction, fates: Distribution[Status], *, estimated: bool) -> Harm:
        falls, dying, dead = sum(fates.values()), fates.get("dying", 0), fates.get("dead", 0)
        lost = None if self._plain_hp else float(die_lost)
        return Harm(
            hurt=float(hurt),
            die_lost=lost,
            falls=float(falls),
            dying=float(dying),
            dead=float(dead),
            estimated=estimated,
        )


def _keeps(taken: _Taken) -> int | None:
    return None if taken.die_lost else 0


def _deficit(taken: _Taken) -> int | None:
    return taken.deficit
