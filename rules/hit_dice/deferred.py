"""Deferred hit dice: none is thrown until a blow has to be covered."""

from collections.abc import Sequence

from rules.characters.character import Character
from rules.dice.contest import Modifier, Modifiers, counting, total
from rules.dice.pool import Pool, Vigour
from rules.dice.source import Dice, Roll
from rules.hit_dice.system import Absorbed, Build, Throw
from rules.hit_dice.thrown import ThrownPool, pool_of, tire
from rules.refusal import Refusal


class Deferred(ThrownPool):
    summary = "nothing is thrown until a blow lands; then d6s are spent until they cover it"

    def throw(self, character: Character, build: Build, dice: Dice) -> Throw:
        character.stance.pool = Pool()
        return Throw()

    def absorb(self, character: Character, build: Build, damage: int, dice: Dice) -> Absorbed:
        pool = pool_of(character)
        rolls: list[Roll] = []
        modifiers: Modifiers = ()
        while damage > 0 and character.fatigue < build.hd.dice:
            rolls.append(dice.roll(1, 6, "hit dice"))
            cover = rolls[-1].total
            if pool.fresh:
                modifiers = counting(Modifier("HD", build.hd.modifier), Modifier("CON", build.con))
                cover, pool.fresh = max(1, cover + total(modifiers)), False
            damage -= cover
            tire(character, 1)
        return Absorbed(damage if damage > 0 else None, tuple(rolls), modifiers)

    def set_pool(self, character: Character, faces: Sequence[int]) -> None:
        if faces:
            raise Refusal(
                "Deferred hit dice have no faces until they are spent. Change their number with /ref fatigue."
            )

    def vigour(self, character: Character, build: Build) -> Vigour:
        return Vigour(unthrown=max(0, build.hd.dice - character.fatigue), fatigue=character.fatigue)
