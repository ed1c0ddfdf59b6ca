"""Carcosa, as retold on Necropraxis: lost dice stay out, and bonuses lie on the table as static dice."""

from rules.characters.character import Character
from rules.dice.contest import Modifier, counting
from rules.dice.pool import Die, Pool
from rules.dice.source import Dice
from rules.hit_dice.system import Build, Throw
from rules.hit_dice.thrown import ThrownPool

SIZES = (4, 6, 8, 10, 12)  # Four faces of a d20 each.


def _static_faces(build: Build) -> list[int]:
    sixes, remainder = divmod(max(build.hd.modifier, 0) + max(build.con, 0) * build.hd.dice, 6)
    return [6] * sixes + ([remainder] if remainder else [])


class Carcosa(ThrownPool):
    def __init__(self, *, sides: int | None = None) -> None:
        self.sides = sides
        size = f"d{sides}s" if sides else "a d20 picks the size of the dice"
        self.summary = f"{size}; bonuses are static dice, and lost dice stay out until healed"

    def throw(self, character: Character, build: Build, dice: Dice) -> Throw:
        size = [] if self.sides else [dice.roll(1, 20, "die size")]
        sides = self.sides or SIZES[(size[0].total - 1) // 4]
        static, withheld = _static_faces(build), character.fatigue
        for face in character.lost_static[: len(static)]:
            # Its face is another if it was rerolled, or if the sheet has changed since.
            static.remove(face if face in static else static[-1])
            withheld -= 1
        roll = dice.roll(max(1, build.hd.dice - withheld), sides, "hit dice")
        each, top = min(build.con, 0), min(build.hd.modifier, 0)
        faces = sorted((max(1, face + each) for face in roll.faces), reverse=True)
        faces[0] = max(1, faces[0] + top)
        thrown = [Die(face, face) for face in faces] + [Die(face, face, static=True) for face in static]
        character.stance.pool = Pool(thrown, sides)
        return Throw((*size, roll), counting(Modifier("CON on each die", each), Modifier("HD on the top die", top)))
