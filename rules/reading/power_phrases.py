"""Finds the phrases that give a monster a power, and passes over those that only mention one."""

import re
from typing import NamedTuple

from rules.effects.powers import POWERS, SPELLS
from rules.reading.stat_traits import FLAG_WORDS, NATURAL_WEAPONS, WEAPONS
from rules.words.printed import FLAGS, LETTER, any_of

BLOWS = (
    f"{NATURAL_WEAPONS}|{WEAPONS}|touch(?:es)?|beaks?|tails?|gores?|kicks?|butts?|pincers?|fangs?|stingers?|spikes?"
    "|tramples?|blows?|punch(?:es)?|pseudopods?|tongues?|mandibles?|staff|(?:war ?)?hammers?|flails?|scimitars?"
    "|knife|blades?|darts?|arrows?|rocks?|wpns?"
)
NOT_BLOWS = "gaze|stare|glance|breath(?:es)?|songs?|spells?|wail|howl|shriek|aura"

_WORDINGS = [
    (name, form, pattern)
    for name, row in POWERS.items()
    for form, pattern in {
        "anywhere": row.wording.anywhere,
        "roughly": row.wording.roughly,
        "alone": "|".join(filter(None, (row.wording.alone, name.replace(" ", "[ -]?")))),
    }.items()
    if pattern
]
_FORMS = [(name, form, re.compile(any_of(pattern), FLAGS)) for name, form, pattern in _WORDINGS]
PHRASE = re.compile(any_of("|".join(pattern for *_, pattern in _WORDINGS)), FLAGS)
# Several times as fast, for text that is already in small letters. The many ways to say what can harm a monster are
# the slowest, and each has one of a few words.
_HARMS = [name for name, row in POWERS.items() if row.harmed_by]
_OF_HARM = (*(name.split()[0] for name in _HARMS), "enchanted", "immun", "+")
_SMALL_PHRASE = re.compile(f"[^a-z](?:{'|'.join(one for name, _, one in _WORDINGS if name not in _HARMS)})", re.ASCII)
_UNLESS = {name: re.compile(row.wording.unless, FLAGS) for name, row in POWERS.items() if row.wording.unless}

_NEIGHBOUR = f"{BLOWS}|{FLAG_WORDS}|and|or|plus|chaotic|neutral|lawful|evil|flying|flies|swimming|hp|round|damage"
_MAY_PRECEDE = re.compile(
    any_of(
        f"{_NEIGHBOUR}|[b-z]|(?:is|has) an?|is|are|has|have|its|causes?|inflicts?|injects?|special|deadly|lethal|fatal"
        "|weak|mild|strong|mindless|incorporeal|skeletal|chaos|neutrality|hd"
    )
    + r" \Z",
    FLAGS,
)
_MAY_FOLLOW = re.compile(
    " " + any_of(rf"{_NEIGHBOUR}|on|for|if|at|save|unless|except|only|immune to|d\d++|x\d++|deals|does|creature"), FLAGS
)
_WORD_BEFORE = re.compile(rf"{LETTER}[ -]\Z", FLAGS)
_WORD_AFTER = re.compile(rf"[ -]{LETTER}", FLAGS)
_VERSUS = r"(?:vs|versus|against)(?!\.? [a-z]++ or (?:be|become|turn|lose))"
# These cover a whole list: "immune to sleep, poison and paralysis".
_IMMUNITY = re.compile(
    any_of(rf"immun\w++|resist\w*+|unaffected|(?:not|never) affected|impervious|ignores?|vulnerab\w++|{_VERSUS}"), FLAGS
)
_DENIED = re.compile(
    any_of(
        r"no(?! save)|not|non|never|cannot|[a-z]{1,6}n['’]t|cant|without|cures?|removes?|prevents?|stops?|negates?"
        "|hates?|fears|holds?"
    )
    + r"(?:[ -][a-z]++){0,3}[ -]\Z|"
    + any_of(r"immun\w++(?: to)?|vs\.?|versus|against|from|by|turn(?:s|ing)?")
    + r":? \Z",
    FLAGS,
)
_DENIED_AFTER = re.compile(r"[ :(-]++(?:immun\w++(?! to)|resist\w*+(?! to)|proof|(?:none|nil|no)\b(?! \w))", FLAGS)
_SCOPE_END = re.compile(r"[)\]]|\bbut\b", FLAGS)
_ACTIVE = re.compile(r"\b[a-z]+(?:ing|ous|es)\b|\Adrains", FLAGS)
_ITS_OWN = re.compile(rf"[ (]++(?:[+-]?\d|{any_of(BLOWS)}(?<!s))|:", FLAGS)
_NO_BLOW = re.compile(any_of(NOT_BLOWS), FLAGS)
_NO_BLOW_AFTER = re.compile(r" \(?" + any_of(f"{NOT_BLOWS}|gas|cloud|ray"), FLAGS)
_SUFFERED = ("on a hit", "as an action")
_LOOK_BACK = 80


class Phrase(NamedTuple):
    power: str
    start: int
    end: int
    form: str  # The field of `Wording` that it matched.


def may_name_power(text: str) -> bool:
    small = f" {text.lower()}"
    return any(map(small.__contains__, _OF_HARM)) or bool(_SMALL_PHRASE.search(small))


def find_phrases(clause: str, *, after_immunity: bool = False) -> list[Phrase]:
    """Those that give a power. `after_immunity` is for a clause that may continue a list of immunities."""
    if not may_name_power(clause):
        return []
    given: list[Phrase] = []
    end = 0
    while found := PHRASE.search(clause, end):
        start = found.start()
        matches = [(name, form, match) for name, form, pattern in _FORMS if (match := pattern.match(clause, start))]
        phrase = max((Phrase(name, *match.span(), form) for name, form, match in matches), key=lambda one: one.end)
        lead = clause[max(given[-1].end if given else 0, start - _LOOK_BACK) : start]
        if _fits(clause, phrase, lead) and not _is_denied(clause, phrase, lead, after_immunity):
            given.append(phrase)
        end = phrase.end
    return given


def _fits(clause: str, phrase: Phrase, lead: str) -> bool:
    """Whether the words beside it leave it its usual sense."""
    if phrase.power in _UNLESS and _UNLESS[phrase.power].match(clause, phrase.start):
        return False
    # A paralysing gaze doesn't act on a hit. "paralysis gaze" is two powers by their names.
    by_name = clause[phrase.start : phrase.end].lower() == phrase.power and PHRASE.match(clause, phrase.end + 1)
    no_blow = _NO_BLOW.search(_SCOPE_END.split(lead)[-1]) or (_NO_BLOW_AFTER.match(clause, phrase.end) and not by_name)
    if no_blow and POWERS[phrase.power].acts == "on a hit":
        return False
    if phrase.form != "alone":
        return True
    if phrase.power == SPELLS and lead.endswith(("'s ", "’s ")):  # They are someone else's.
        return False
    before = not _WORD_BEFORE.search(lead) or _MAY_PRECEDE.search(lead) or _is_past_immunity(phrase, lead)
    after = not _WORD_AFTER.match(clause, phrase.end) or _MAY_FOLLOW.match(clause, phrase.end)
    return bool(before and (after or PHRASE.match(clause, phrase.end + 1)))


def _is_past_immunity(phrase: Phrase, lead: str) -> bool:
    """Nothing is immune to being undead, so the word is free of the list in "immune to fire undead"."""
    return POWERS[phrase.power].acts not in _SUFFERED and bool(_IMMUNITY.search(lead))


def _is_denied(clause: str, phrase: Phrase, lead: str, after_immunity: bool) -> bool:
    if _DENIED.search(lead) or _DENIED_AFTER.match(clause, phrase.end):
        return True
    *closed, scope = _SCOPE_END.split(lead)
    listed = _IMMUNITY.search(scope) or (after_immunity and not closed)
    suffered = POWERS[phrase.power].acts in _SUFFERED
    # "Paralysing touch" and "poison 2d6" are things that it does.
    done = _ACTIVE.search(clause[phrase.start : phrase.end]) or _ITS_OWN.match(clause, phrase.end)
    return bool(listed and suffered and not done and not scope.endswith("+ "))


def lists_immunities(clause: str) -> bool:
    """Whether a list of what can't harm it is still open at the clause's end."""
    is_open = _IMMUNITY.search(_SCOPE_END.split(clause)[-1])
    return bool(is_open) and not clause.lower().endswith("immunities")  # Which lists none: "immunities, poison".
