"""Monsters that share a name, and are told apart by number."""

import re

from rules.monsters.monster import Monster

_TRAILING_NUMBER = re.compile(r" ([0-9]{1,4})$")


def member_number(monster: Monster) -> int:
    """Its number in its group, or 0 for a lone monster."""
    match = _TRAILING_NUMBER.search(monster.name)
    return int(match[1]) if match and monster.name != monster.group else 0


def grouped(monsters: list[Monster]) -> dict[str, list[Monster]]:
    groups: dict[str, list[Monster]] = {}
    for monster in monsters:
        groups.setdefault(monster.group, []).append(monster)
    return groups
