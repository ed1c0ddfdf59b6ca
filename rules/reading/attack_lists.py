"""The grammar of a list of attacks, or of their damage: [2 × claw (1d4), bite] or breath; 1-3/1-3/1-8."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.reading.amounts import AMOUNT, DICE, RANGE
from rules.reading.clauses import split_outside, trimmed
from rules.reading.power_clauses import only_powers
from rules.reading.power_phrases import BLOWS, NOT_BLOWS
from rules.words.printed import FLAGS, LETTER, any_of, whole

_OR = re.compile(r"(?:\A| )or ", FLAGS)
_AND = re.compile(
    rf",|(?<!\d)/|/(?= ?\d++ ?[a-z×](?<!d))| and | & "
    rf"|(?:(?<!\d) \+ |(?<=\))\+ ?)(?=\d++ ?[x× ]|{any_of(BLOWS)})"
    rf"|(?<=[)_]) (?=(?:\d++ ?[x×]? ?)?{any_of(BLOWS)} ?[(_])",  # "claw (1d3) bite (1d6)"
    FLAGS,
)
_NEXT_DAMAGE = re.compile(r",|/(?!r|hd|day)", FLAGS)
_GROUP = re.compile(r"\[([^\[\]]*+)\]|\((\d++ ?[x×] ?[a-z].*)\)", FLAGS)
_WORD = rf"(?!d\d|x ?\d){LETTER}(?:{LETTER}|['’-])*+"
_ATTACK = re.compile(
    rf"(?:{_WORD}: (?=\d++ ?[x×] ))?(?P<hit>[+-]\d++ )?"
    rf"(?:(?P<vague>(?:{DICE}|{RANGE})(?= ?[x×] ?{LETTER}| {LETTER}+s\b)|(?:{RANGE}|\d/\d)\Z)"
    r"|(?P<count>\d++)(?![d-]\d))?"
    rf"(?: ?×| ?x(?= |\Z))? ?(?P<name>{_WORD}(?: {_WORD}){{0,4}}+)?(?: ?[x×] ?(?P<times>\d++))?"
    r"(?P<plus> [+-]\d++(?: (?:melee|ranged|missile|fire|touch|to.hit)\b)*+)?"
    r":? ?(?:(?:\((?P<bonus>[+-]\d++)\) ?)?@ ?|\((?P<inside>(?:[^()]|\([^()]*+\))*+)\))?(?P<rest>.*)",
    FLAGS,
)
_DAMAGE = re.compile(
    rf"(?P<hit>[+-]\d++[, ]++)?(?:(?P<times>\d++) ?[x×] ?(?=\d*+d\d))?(?P<amount>(?>{AMOUNT}))"
    r"(?P<plus> \+\d++(?![\w ]))?(?!['’\"”%]| (?:rounds?|turns?|levels?|str|con)\b)"
    r"(?:(?: ?\((?=. ?\d++\))| (?=. ?\d\Z))[x×] ?(?P<again>\d++)\)?)?"
    rf"(?: ?(?:hp|points?|damage|dmg|each|{any_of(BLOWS)})\b)*+",
    FLAGS,
)
_COUNTS_BLOWS = re.compile(rf"\d++ ?[x×]? ?{any_of(BLOWS)}", FLAGS)
_BLOW = re.compile(any_of(BLOWS) + r"\Z", FLAGS)
_ONCE = any_of("pack|swarm|group|flock|colony|horde|round")  # Unlike "per head", these leave the number certain.
_NOT_A_BLOW = re.compile(
    any_of(rf"{NOT_BLOWS}|\Acharm|\Aconfusion|magic\Z|\Aspecial\Z|none|nil|no|see|varies|immune|per(?! {_ONCE})"),
    FLAGS,
)
_NO_ATTACK = re.compile(r"spells?[ a-z]*+:|(?:\d++ ?)?(?:[cseg]p|pp|xp|shields?|(?:chain ?|plate ?)?mail)\Z", FLAGS)
_BY_WEAPON = re.compile(r"(?:by |as |per )?weapon(?: type)?", FLAGS)
_AN_ATTACK = re.compile(
    r"(?:(?<![\w+-])|(?<=\)\+))"
    # Any word is a blow between a count and dice: "4 × feeler (1d4)".
    rf"(?:(?:\d++ ?[x×]? ?)?{any_of(BLOWS)}(?: ?[x×] ?\d++)?|\d++ ?(?:×|x ) ?{_WORD}(?= ?\((?:{DICE})))"
    rf"(?: ?\((?:{AMOUNT})[^()]{{0,80}}+\)|:? (?:{DICE}))",
    FLAGS,
)
_NOT_ITS_ATTACK = re.compile(any_of(r"breath|or|from|by|vs|against|if|takes?|immune"), FLAGS)
_NAMED_FIRST = re.compile(rf"(?:\d++ ?[x×]? ?)?{_WORD}", FLAGS)
_EXAMPLE = re.compile(r"(?:usually|typically|normally|often|such as) ", FLAGS)
_DICE = re.compile(rf"{DICE}|{RANGE}", FLAGS)


class Damage(NamedTuple):
    amount: str | None  # As typed.
    times: int
    remark: str
    text: str


class Attack(NamedTuple):
    text: str
    number: int | None  # None: a range, or dice.
    name: str
    damages: list[Damage]
    remark: str

    @property
    def is_blow(self) -> bool:
        return not _NOT_A_BLOW.search(self.name) and self.number != 0


def choices(clause: str) -> list[str]:
    """The first is empty if the clause starts with "or"."""
    return [trimmed(choice) for choice in split_outside(_OR, clause.removesuffix("."))]


def attacks_in(choice: str) -> list[Attack]:
    group = _GROUP.fullmatch(choice)
    parts = split_outside(_AND, (group[1] or group[2] or "") if group else choice)
    return [_attack(found) for part in parts if (found := _ATTACK.fullmatch(trimmed(part))) and found[0]]


def damages_in(choice: str) -> list[Damage]:
    return [_damage(part) for part in map(trimmed, split_outside(_NEXT_DAMAGE, choice)) if part]


def listed_damages(choice: str) -> list[Damage]:
    """Under a label of damage, where some books put whole attacks: "2 × claw (1d4)"."""
    attacks = attacks_in(choice) if _NAMED_FIRST.match(choice) else []
    if not attacks or not all(one.is_blow and len(one.damages) == 1 and is_damage(one.damages[0]) for one in attacks):
        return damages_in(choice)
    return [_as_damage(attack) for attack in attacks]


def _as_damage(attack: Attack) -> Damage:
    [damage] = attack.damages
    words = ("" if _BLOW.fullmatch(attack.name) else attack.name, damage.remark, attack.remark)
    remark = ", ".join(filter(None, map(trimmed, words)))
    return Damage(damage.amount, (attack.number or 1) * damage.times, remark, attack.text)


def is_example(choice: str) -> bool:
    """As the second part of "weapon, usually spear (1d6)" is of the first."""
    return bool(_EXAMPLE.match(choice))


def is_attack(attack: Attack, earlier: Sequence[Attack]) -> bool:
    """Whether this belongs in a list of attacks, which has no mark at its end."""
    # After a bare number, as in "Att 2, sword", come other things.
    if _NO_ATTACK.match(attack.text) or (earlier and not earlier[-1].name and "@" not in attack.text):
        return False
    has_dice = any(damage.amount for damage in attack.damages)
    if only_powers(attack.text) and attack.is_blow and not _BLOW.search(attack.name):
        return False
    if not earlier or has_dice or attack.text[0].isdigit():
        return True
    return bool(_BLOW.search(attack.name) or _NOT_A_BLOW.fullmatch(attack.name))


def is_damage(damage: Damage) -> bool:
    return bool(damage.amount and _DICE.match(damage.amount))


def unlabelled_attacks(clause: str) -> tuple[list[Attack], str]:
    """Those that name a blow and its dice, as in "2 claws (1d4)", and the other words."""
    limit = stop.start() if (stop := _NOT_ITS_ATTACK.search(clause)) else len(clause)
    found = [match for match in _AN_ATTACK.finditer(clause) if match.start() < limit]
    edges = [0, *(edge for match in found for edge in match.span()), len(clause)]
    rest = " ".join(clause[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [attack for match in found for attack in attacks_in(match[0])], rest


def _attack(found: re.Match[str]) -> Attack:
    count = None if found["vague"] else whole(found["count"] or found["times"] or "1")
    detail, rest = found["inside"] or "", found["rest"]
    is_code = rest.isdigit() and found.start("rest") == found.end("name")  # "R2"
    if not detail and not is_code and _DAMAGE.match(rest):
        detail, rest = rest, ""
    elif not found["name"] and _COUNTS_BLOWS.match(detail):  # "3 (2 claws, bite)"
        detail, rest = "", f"{detail} {rest}"
    several = damages_in(detail)
    if len(several) < 2 or not all(map(is_damage, several)):
        several = [_damage(detail)] if detail else []
    rate = "".join(f" {found['name']}".partition(" per ")[1:])
    remark = " ".join(filter(None, (found["hit"], found["plus"], found["bonus"], rate, rest)))
    return Attack(found[0], count, found["name"] or "", damages=several, remark=remark)


def _damage(text: str) -> Damage:
    found = _DAMAGE.match(text)
    if not found:
        return Damage(None, 1, "" if _BY_WEAPON.fullmatch(text) else text, text)
    remark = f"{found['hit'] or ''} {text[found.end() :]}"
    return Damage(found["amount"] + (found["plus"] or ""), whole(found["times"] or found["again"] or "1"), remark, text)
