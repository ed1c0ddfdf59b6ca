"""Plain hit points, kept from fight to fight."""

from collections.abc import Sequence

from rules import limits
from rules.characters.character import Character
from rules.dice.contest import Modifier, counting, total
from rules.dice.pool import Pool, Vigour
from rules.dice.source import Dice
from rules.hit_dice.system import Absorbed, Build, Throw, WoundDice
from rules.refusal import Refusal


def _hp(character: Character) -> int:
    # Whoever is on their feet has at least 1, even if they woke while another system was in play.
    return max(1, (character.max_hp or 0) - character.hp_lost) if character.up else 0


def _set_hp(character: Character, hp: int) -> None:
    character.hp_lost = max(0, (character.max_hp or 0) - hp)


def _roll_hp(character: Character, count: int, bonus: int, con: int, dice: Dice) -> Throw:
    roll = dice.roll(count, 6, "hit points")
    modifiers = counting(Modifier("HD", bonus), Modifier("CON", con * count))
    gain = max(0, roll.total + total(modifiers))
    character.max_hp = min(max(1, (character.max_hp or 0) + gain), limits.HP)
    return Throw((roll,) if count else (), modifiers)


class Fixed:
    summary = "plain HP, kept between fights; no fatigue"

    def throw(self, character: Character, build: Build, dice: Dice) -> Throw:
        character.stance.pool = Pool()
        if character.max_hp is not None:
            return Throw()
        return _roll_hp(character, count=build.hd.dice, bonus=build.hd.modifier, con=build.con, dice=dice)

    def absorb(self, character: Character, build: Build, damage: int, dice: Dice) -> Absorbed:
        left = _hp(character) - damage
        _set_hp(character, max(left, 0))
        return Absorbed(None if left > 0 else -left)

    def wound_dice(self, deficit: int, dice: Dice) -> WoundDice:
        return WoundDice(1)

    def heal(self, character: Character, amount: int) -> None:
        _set_hp(character, _hp(character) + amount)

    def rest(self, character: Character, nights: int) -> None:
        self.heal(character, nights)

    def tire(self, character: Character, fatigue: int) -> None:
        """Plain HP know no fatigue. Any from another system is kept for its return."""

    def grow(self, character: Character, was: Build, now: Build, dice: Dice) -> Throw:
        if character.max_hp is None:
            return Throw()
        return _roll_hp(
            character,
            count=max(0, now.hd.dice - was.hd.dice),
            bonus=now.hd.modifier - was.hd.modifier,
            con=now.con,
            dice=dice,
        )

    def set_pool(self, character: Character, faces: Sequence[int]) -> None:
        if len(faces) > 1:
            raise Refusal("Plain HP are a pool of one number. Give just that, like pool:7.")
        if faces:
            character.max_hp = max(character.max_hp or 0, faces[0])
        _set_hp(character, sum(faces))

    def vigour(self, character: Character, build: Build) -> Vigour:
        if character.max_hp is None:
            return Vigour(thrown=False)
        hp = _hp(character)
        return Vigour(faces=(hp,) if hp else (), max_hp=character.max_hp)
