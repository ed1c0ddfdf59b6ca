"""What the systems built on dice and fatigue have in common. A new one need only say how it throws."""

from collections.abc import Sequence

from rules import limits
from rules.characters.character import Character
from rules.dice.pool import Die, Pool, Vigour
from rules.dice.source import Dice
from rules.gear.item import rounded_up
from rules.hit_dice.system import Absorbed, Build, Throw, WoundDice
from rules.refusal import Refusal

HEALING_PER_FATIGUE = 6


def tire(character: Character, fatigue: int) -> None:
    character.fatigue = min(max(character.fatigue + fatigue, 0), limits.FATIGUE)
    del character.lost_static[character.fatigue :]  # So rolled dice come back before static ones.


def lose(character: Character, die: Die) -> None:
    die.face, die.tired = 0, True
    if die.static:
        character.lost_static.append(die.rolled)
    tire(character, 1)


def _regain(character: Character, die: Die) -> None:
    if die.tired:
        die.tired = False
        if die.static and die.rolled in character.lost_static:
            character.lost_static.remove(die.rolled)
        tire(character, -1)


def pool_of(character: Character) -> Pool:
    if character.stance.pool is None:
        raise Refusal(f"{character.name} has no hit dice on the table. Throw them with /rollhd first.")
    return character.stance.pool


class ThrownPool:
    def absorb(self, character: Character, build: Build, damage: int, dice: Dice) -> Absorbed:
        pool = pool_of(character)
        for die in pool.standing:
            taken = min(die.face, damage)
            die.face, damage = die.face - taken, damage - taken
            if die.face:
                return Absorbed(None)
            lose(character, die)
        return Absorbed(damage)

    def wound_dice(self, deficit: int, dice: Dice) -> WoundDice:
        return WoundDice(1)

    def heal(self, character: Character, amount: int) -> None:
        pool = character.stance.pool
        if pool is None or not pool.dice:
            tire(character, -rounded_up(amount, HEALING_PER_FATIGUE))
            return
        for die in sorted(pool.dice, key=lambda die: (die.face > 0, die.rolled), reverse=True):
            gain = min(die.rolled - die.face, amount)
            if gain:
                die.face, amount = die.face + gain, amount - gain
                _regain(character, die)

    def rest(self, character: Character, nights: int) -> None:
        tire(character, -nights)

    def tire(self, character: Character, fatigue: int) -> None:
        tire(character, fatigue)

    def grow(self, character: Character, was: Build, now: Build, dice: Dice) -> Throw:
        return Throw()

    def set_pool(self, character: Character, faces: Sequence[int]) -> None:
        if character.stance.pool is None and not faces:
            return
        if character.fight is None and faces:
            raise Refusal(f"{character.name} has a pool only in a fight. Between fights, use /ref fatigue.")
        pool = character.stance.pool = character.stance.pool or Pool()
        # The dice keep their history, highest to highest, so that healing still knows where to stop.
        dice = pool.standing + [die for die in pool.dice if not die.face]
        dice += [Die(0, 0) for _ in range(len(faces) - len(dice))]
        padded = sorted(faces, reverse=True) + [0] * (len(dice) - len(faces))
        for die, face in zip(dice, padded, strict=True):
            die.face, die.rolled, die.tired = face, max(die.rolled, face), die.tired and not face
        pool.dice = dice

    def vigour(self, character: Character, build: Build) -> Vigour:
        pool = character.stance.pool
        if pool is None:
            return Vigour(fatigue=character.fatigue, thrown=False)
        standing = pool.standing
        return Vigour(
            faces=tuple([die.face for die in standing if not die.static]),
            static=tuple([die.face for die in standing if die.static]),
            sides=pool.sides,
            fatigue=character.fatigue,
        )
