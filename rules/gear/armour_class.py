"""Armour and ascending AC, each in terms of the other."""

_CLASSES = (10, 13, 15, 17)
_LEAST_CLASS_OF_ARMOUR = (12, 15, 17)
WORST_DESCENDING = 9
LEAST_AC, MOST_AC = 1, 40


def class_of(armour: int) -> int:
    return _CLASSES[armour]


def armour_of(ac: int) -> int:
    return sum(ac >= least for least in _LEAST_CLASS_OF_ARMOUR)


def ascending(descending: int) -> int:
    return 10 if descending >= WORST_DESCENDING else 20 - descending


def read_bare(ac: int) -> int:
    """An AC with nothing to say which kind it is, as an ascending one."""
    return ascending(ac) if ac <= WORST_DESCENDING else ac
