"""How many there are: 3 goblins, goblin x3, Goblins (3), three goblins."""

import re

from rules import limits
from rules.refusal import Refusal
from rules.words.names import quoted
from rules.words.plurals import singular
from rules.words.printed import FLAGS, LETTER, plain, whole

_WORDS = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen"
    "|eighteen|nineteen|twenty"
)
_NUMBERS = {word: number for number, word in enumerate(_WORDS.split("|"), 1)} | {"a": 1, "an": 1, "a dozen": 12}
_DIGITS = r"\d++(?:,\d{3})*+"
_BEFORE = re.compile(rf"(-?{_DIGITS})(?: ?[x×] | ?×|x(?=(?-i:[A-Z]))| )|\(({_DIGITS})\) ", FLAGS)
_AFTER = re.compile(rf"(?:(?: x| ?×) ?({_DIGITS})| ?[(\[][x×]? ?({_DIGITS})[x×]?[)\]])$", FLAGS)
_SPELLED = re.compile(rf"(a dozen|an?|{_WORDS}) (?:\(\d++\) |(?!(?:{_WORDS}) ))", FLAGS)
_ROLLED = re.compile(rf"(?:\d*+d\d++(?: ?[+-] ?\d++)?|\d++(?: ?- ?| to )\d++) (?={LETTER})", FLAGS)
# A number before one of these describes a single thing: 7 headed hydra, 10 foot pole.
_MEASURE = re.compile(r"(?:headed|legged|eyed|toed|tailed|handed|foot|feet|ft|inch|yard|h)\b(?! soldier)", FLAGS)


def read_count(text: str) -> tuple[int | None, str]:
    """The number of monsters, if there is one, and the text without it."""
    count, rest = split_count(text)
    if _ROLLED.match(rest):
        raise Refusal(f"{quoted(text)} doesn't say how many there are. Roll for that first, and type the number.")
    if count is not None:
        limits.within(count, 1, limits.MONSTERS_PER_FIGHT, "The number of monsters")
    return count, rest


def split_count(text: str) -> tuple[int | None, str]:
    """As `read_count`, for anything and with no limit."""
    text = " ".join(plain(text).split())
    if _ROLLED.match(text):
        return None, text
    if (before := _BEFORE.match(text)) and not _MEASURE.match(text, before.end()):
        return whole(before[1] or before[2]), text[before.end() :].strip()
    if after := _AFTER.search(text, 1):
        return whole(after[1] or after[2]), text[: after.start()].strip(" ,")
    if (spelled := _SPELLED.match(text)) and not _MEASURE.match(rest := text[spelled.end() :]):
        count = _NUMBERS[spelled[1].lower()]
        # "One Eye" and "Nine Tail Fox" are names.
        if spelled[1].islower() or rest[0].islower() or (count > 1 and singular(rest) != rest):
            return count, rest
    return None, text
