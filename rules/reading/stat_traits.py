"""What the words of a stat line say: shooter, reach, leader and size."""

import re
from typing import NamedTuple

from rules.monsters.stat_block import Size
from rules.words.printed import FLAGS, any_of

_SIZES: dict[str, Size] = {
    **dict.fromkeys(("t", "s", "tiny", "small"), "small"),
    **dict.fromkeys(("m", "medium", "human", "man"), "human"),
    **dict.fromkeys(("l", "large"), "large"),
    **dict.fromkeys(("h", "g", "huge", "gargantuan"), "huge"),
}
SIZE_VALUE = any_of("|".join(_SIZES))
_SIZE_WORDS = "tiny|small|large|huge|gargantuan"
_SHOT = r"(?:short|long|cross|x)?bows?|slings?|arbalests?|shooter"
_LONG = r"(?:bull)?whips?|(?:long)?spears?|pole[ -]?(?:arm|axe)s?|pikes?|halberds?|glaives?|lances?|tridents?|reach"
NATURAL_WEAPONS = "claws?|bites?|attacks?|atks?|fists?|horns?|hoo(?:f|ves)|talons?|tentacles?|tusks?|slams?|stings?"
_OTHER_ARMS = r"(?:short|long)?swords?|axes?|clubs?|maces?|daggers?|javelins?|weapons?|shields?|mail"
_CARRIED = "arrows|bolts|darts|knives|rocks|stones|spells|potions|torches|coins|heads|arms|legs|eyes|wings|spikes"
ARMS = re.compile(any_of(f"{_SHOT}|{_LONG}|{NATURAL_WEAPONS}|{_OTHER_ARMS}|{_CARRIED}"), FLAGS)
ONLY_FLAGS = re.compile(rf"(?: ?(?:{ARMS.pattern}|{any_of(f'leader|short|long|{_SIZE_WORDS}')}))++", FLAGS)

_SHOOTS = re.compile(any_of(_SHOT), FLAGS)
_REACHES = re.compile(any_of(_LONG), FLAGS)
_SHOOTS_BY_NAME = re.compile(any_of("archers?|slingers?|(?:long|cross)?bow(?:wo)?m[ae]n|arbalestiers?") + "$", FLAGS)
_REACHES_BY_NAME = re.compile(any_of("(?:spear|pike)(?:wo)?m[ae]n|halberdiers?|lancers?") + "$", FLAGS)
_LEADS_BY_NAME = re.compile(any_of("leaders?") + r"\)?$", FLAGS)
_CARRIED_IN_NAME = re.compile(r"(?: with | w/|\().*", FLAGS)

# Lines may be wrapped, so only a size alone on its line ends a clause.
_CLAUSE = re.compile(r"[,;|.()\[\]]|(?:(?<=\n(?:small|large))|(?<=\n(?:tiny|huge)))\n", FLAGS)
# The rest of such a clause is about someone else's weapon: "immune to spears".
_NOT_ITS_OWN = re.compile(
    any_of(r"immun\w++|resist\w*+|vulnerable|vs|versus|against|from|no|not|never|cannot|within|out of") + ".*", FLAGS
)
# "10 with their leader" is morale, and "large club" is a club.
_SENTENCE = re.compile(any_of("with|without|if|when|while|unless|of|a|an|the|their|its|is|are|has|by|per|to|or"), FLAGS)
_LAST_FLAGS = re.compile(rf"(?:{any_of(f'leader|shooter|reach|{_SIZE_WORDS}')}(?:[ -]sized?)? ?){{1,4}}+$", FLAGS)
_LEADER = re.compile(any_of("leader") + rf"(?= ?$| (?:short |long )?{ARMS.pattern}| (?:{_SIZE_WORDS}))", FLAGS)
_SIZE = re.compile(_SIZE_WORDS, FLAGS)


class Traits(NamedTuple):
    shooter: bool
    reach: bool
    leader: bool
    size: Size


def read_traits(name: str, words: str, size: str | None) -> Traits:
    """`words` is the line without its name and labelled values, and `size` is the value labelled as one."""
    clauses = [" ".join(clause.split()) for clause in _CLAUSE.split(words)]
    arms = ",".join(_NOT_ITS_OWN.sub("", clause) for clause in [*clauses, *_CARRIED_IN_NAME.findall(name)])
    flags = [clause for clause in clauses if clause and not _SENTENCE.search(clause)]
    sizes = [word for clause in flags for last in _LAST_FLAGS.findall(clause) for word in _SIZE.findall(last)]
    return Traits(
        shooter=bool(_SHOOTS.search(arms) or _SHOOTS_BY_NAME.search(name)),
        reach=bool(_REACHES.search(arms) or _REACHES_BY_NAME.search(name)),
        leader=any(map(_LEADER.search, flags)) or bool(_LEADS_BY_NAME.search(name)),
        size=_SIZES[(size or next(iter(sizes), "human")).lower()],
    )
