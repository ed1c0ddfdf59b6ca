"""The dice that the bot really rolled, and those that a text shows, in a form that can be compared."""

import re
from collections import Counter

from rules.dice.source import EnteredDice


class Rolled:
    """Counts the game's dice from now on."""

    def __init__(self, game):
        service = game.terminal.service
        service.dice = self._dice = EnteredDice((), service.dice)

    @property
    def faces(self):
        return Counter((roll.sides, face) for roll in self._dice.rolls for face in roll.faces)


def dice_in(text):
    thrown = re.findall(r"(?<![a-z])d(\d+) \(([^)]*)\)", text)
    return Counter((int(sides), int(face)) for sides, faces in thrown for face in re.findall(r"\d+", faces))
