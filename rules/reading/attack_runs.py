"""Attacks that are written as damage first, such as: 1d4/1d4/1d8 F2; 2 attacks: 1-6 fist; 1d6+1d6."""

import re
from collections.abc import Sequence

from rules.reading.amounts import DICE, RANGE
from rules.reading.attack_lists import Attack, Damage, damages_in, is_damage
from rules.reading.clauses import Clause, split_outside
from rules.reading.power_phrases import BLOWS, NOT_BLOWS
from rules.words.printed import FLAGS, any_of, whole

_ROLL = rf"(?>{DICE}|{RANGE})"
_COUNTED = re.compile(rf"(\d\d?) attacks?: (?=(?:{any_of(BLOWS)} )?{_ROLL})", FLAGS)
_BLOW_FIRST = re.compile(rf"\A({any_of(BLOWS)}) ({_ROLL})", FLAGS)
_NAMED = re.compile(
    # "1-8 claws" may be a number of claws.
    rf"{_ROLL}(?:/{_ROLL})*+ (?:\({any_of(BLOWS)}\)|{any_of(BLOWS)}(?<!s)|[a-z]++ dmg\b)|(?>{DICE})(?:/(?>{DICE}))++",
    FLAGS,
)
# In a terse line, damage comes just before the class and level that the monster saves as.
_BEFORE_SAVE = re.compile(
    rf"(?:\A|(?<=['’)] ))((?>{DICE})(?:/(?>{DICE}))*+)"
    r"(?: ?(?:\+|or ) ?[a-z\d ]{1,30}?)? (?:(?:MU|[FCTDEH])\d\d?|NM)\Z"
)
_BARE = re.compile(rf"{_ROLL}(?:/{_ROLL})*+ (?:damage|dmg)\.?", FLAGS)
_NEXT = re.compile(r"/| \+ ")
_NOT_A_BLOW = re.compile(any_of(NOT_BLOWS), FLAGS)
_PLUS = re.compile(r" \+ ")
_SUM = re.compile(r"\d*+d\d++(?: ?\+ ?\d*+d\d++)++(?P<condition> (?:if|when|on) .*)?", FLAGS)


def attacks_in_run(clause: str, *, is_first: bool) -> list[Attack]:
    """Empty unless the words show that the figures are damage, and how many attacks there are."""
    if is_first and _BARE.fullmatch(clause):  # After other words, it may be a power's.
        damages = damages_in(clause)
    elif terse := _BEFORE_SAVE.search(clause):
        damages = damages_in(terse[1])
    elif counted := _COUNTED.match(clause):
        damages, count = _blows(clause[counted.end() :]), whole(counted[1])
        damages = _shared(damages, count)
    elif _NAMED.match(clause):
        first, *others = split_outside(_PLUS, clause)
        damages = _blows(first) + [one for other in others if _NAMED.match(other) for one in _blows(other)]
    else:
        return []
    return [Attack(one.text, 1, "", damages=[one], remark="") for one in damages]


def joined_runs(clauses: Sequence[Clause]) -> list[Clause]:
    """With "2 attacks: 1-4 claw, 1-8 bite" as one clause."""
    joined: list[Clause] = []
    for clause in clauses:
        if joined and not clause.opens and _COUNTED.match(joined[-1].text) and _NAMED.match(clause.text):
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text} + {clause.text}")
        else:
            joined.append(clause)
    return joined


def _blows(text: str) -> list[Damage]:
    parts = (part for part in split_outside(_NEXT, text) if not _NOT_A_BLOW.search(part))
    return [one for part in parts for one in damages_in(_BLOW_FIRST.sub(r"\2 \1", part))[:1] if is_damage(one)]


def _shared(damages: list[Damage], count: int) -> list[Damage]:
    """One for each attack. The only damage, or the only one marked "each", goes to all that are left over."""
    repeated = [one for one in damages if not damages[1:] or "each" in one.text.lower().split()]
    spare = count - len(damages)
    if spare < 0 or (spare and len(repeated) != 1):
        return []
    return [one for one in damages for _ in range(1 + spare * (one in repeated))]


def split_sum(attacks: list[Attack], damage: Damage) -> list[Damage]:
    """A sum such as "1d4 + 2d4" is two attacks' damage if two are listed, or if a term is repeated."""
    found = _SUM.fullmatch(damage.text)
    if not found:
        return [damage]
    dice = damage.text.removesuffix(found["condition"] or "")
    terms = damages_in(damage.text.replace("+", "/", dice.count("+")))
    is_repeated = not found["condition"] and len({term.amount for term in terms}) < len(terms)
    if not attacks or is_repeated:
        is_split = is_repeated and sum(attack.number or 0 for attack in attacks) in (0, len(terms))
    else:
        is_split = len(attacks) == len(terms) and all(attack.is_blow for attack in attacks)
    return terms if is_split else [damage]
