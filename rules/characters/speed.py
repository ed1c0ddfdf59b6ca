"""How fast a character moves."""

from typing import NamedTuple

from rules.characters.character import Character

# By armour. The last, a crawl, is reached only on injured legs.
SPEEDS = (12, 9, 6, 3, 1)


class Speed(NamedTuple):
    walking: int
    running: int


def speed(character: Character) -> Speed:
    armour = character.using("armour")
    steps = (armour.armour_value if armour else 0) + character.injured("leg")
    walking = SPEEDS[min(steps, len(SPEEDS) - 1)]
    return Speed(walking, walking * (2 if character.injured("enfeebled") else 3))
