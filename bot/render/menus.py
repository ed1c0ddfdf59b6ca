"""Buttons, menus and suggestions in the numbers that Discord allows."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from bot.message import Button, Choice, Menu, Row

MOST_CHOICES, MOST_BUTTONS, LONGEST_CHOICE = 25, 5, 100


def menu(
    placeholder: str,
    key: str,
    choices: Sequence[Choice],
    *,
    page: int = 0,
    turn: Callable[[int], object],
    most: int = 1,
) -> Row:
    """One page of the choices. If there are more, the last is the control that `turn` gives for the next page."""
    if len(choices) > MOST_CHOICES:
        each = MOST_CHOICES - 1
        count = -(-len(choices) // each)
        page %= count
        more = Choice("More…", str(turn((page + 1) % count)), f"Page {page + 1} of {count}")
        choices = [*choices[page * each : (page + 1) * each], more]
    return (Menu(placeholder, key, tuple(choices), min(most, len(choices))),) if choices else ()


def rows(*some: Sequence[Button | Menu]) -> tuple[Row, ...]:
    return tuple(tuple(row[:MOST_BUTTONS]) for row in some if row)


def wrapped(buttons: Sequence[Button]) -> tuple[Row, ...]:
    """In one row, or else in two even ones."""
    half = len(buttons) if len(buttons) <= MOST_BUTTONS else (len(buttons) + 1) // 2
    return rows(buttons[:half], buttons[half:])


def suggestions(found: Iterable[str]) -> list[str]:
    return [text for text in islice(found, MOST_CHOICES) if len(text) <= LONGEST_CHOICE]
