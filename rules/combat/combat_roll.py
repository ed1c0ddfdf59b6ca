"""The combat roll: d20 and combat bonus against 10 and a threat."""

from rules.characters.character import Character
from rules.characters.classes import combat_bonus
from rules.dice.contest import Contest, Modifier, Modifiers

BASE = 10


def prowess(character: Character, name: str = "combat", bonus: int | None = None) -> Modifiers:
    """The character's combat bonus (or its stand-in), which the prone go without."""
    if character.stance.prone:
        return (Modifier(f"{name} (prone)", 0),)
    return (Modifier(name, combat_bonus(character) if bonus is None else bonus),)


def against_threat(purpose: str, threat: int, modifiers: Modifiers, *, gang: int = 0, secret: bool = True) -> Contest:
    parts = (Modifier("gang", gang),) if gang else ()
    return Contest(
        purpose,
        target=BASE + threat + gang,
        against="TN",
        modifiers=modifiers,
        target_parts=parts,
        naturals=True,
        secret=secret,
    )
