"""The public name of the pool's classes, for house rules. They live in `rules.dice.pool`."""

from rules.dice.pool import MOST_DICE, Die, Face, Pool, Vigour

__all__ = ["MOST_DICE", "Die", "Face", "Pool", "Vigour"]
