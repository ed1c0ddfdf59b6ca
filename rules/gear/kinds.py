"""Which row of the catalogue a typed name means."""

import re

from rules.gear.catalogue import ARMOURS, HELMET, LIST_PRICES, SHIELD
from rules.words.names import fold, misspelt
from rules.words.plurals import singular
from rules.words.printed import FLAGS, plain


def _by_word(table: dict[str, str]) -> dict[str, str]:
    return {fold(word): kind for kind, words in table.items() for word in words.split(",")}


# Other ways to write a row's own name. "Armor" stands for "armour" too.
_SPELLINGS = {fold(kind): kind for kind in LIST_PRICES} | _by_word(
    {
        "long sword": "sword, normal sword",
        "two-handed sword": "2h sword, 2-handed sword, two-hand sword, 2-hand sword, two-hander, 2-hander, sword 2h",
        "short bow": "bow",
        "crossbow": "xbow",
        "axe": "ax",
        "staff": "quarterstaff",
        "leather": "leather armor, light armor, armor 1, leathers",
        "chain": "chain mail, chain armor, chain mail armor, mail, mail armor, medium armor, armor 2",
        "plate": "plate mail, plate armor, plate mail armor, heavy armor, armor 3",
        HELMET: "helm",
    }
)
# Different things that work as a row does, and so keep their own names.
_AKIN = {
    "club": "cudgel, shillelagh, truncheon, blackjack, baton",
    "dagger": "knife, dirk, stiletto, poniard",
    "spear": "javelin, trident, lance, harpoon, longspear",
    "short sword": "gladius, cutlass, machete, seax",
    "axe": "battleaxe, handaxe, greataxe, waraxe, hatchet, tomahawk",
    "mace": "flail, morning star",
    "war hammer": "hammer, maul",
    "long sword": "broadsword, scimitar, sabre, saber, rapier, falchion, katana, blade",
    "pole arm": "halberd, glaive, pike, poleaxe, bardiche, guisarme, voulge, ranseur, partisan, billhook, naginata",
    "two-handed sword": "greatsword, claymore, zweihander",
    "long bow": "composite bow, war bow",
    "crossbow": "arbalest",
    "leather": "gambeson, padded armor, hide armor, leather jerkin",
    "chain": "hauberk, chain shirt, mail shirt, scale armor, scalemail, ringmail, brigandine",
    "plate": "breastplate, cuirass, banded mail, splint mail, banded armor, splint armor",
    SHIELD: "buckler",
    HELMET: "greathelm, bascinet, sallet",
}
_KINDS = _SPELLINGS | _by_word(_AKIN)
# What to offer for a slip in each. "Armor" is no slip for "armor 1".
_OFFERED = {key: kind for key, kind in _SPELLINGS.items() if not key[-1].isdigit()} | {
    fold(word): word for words in _AKIN.values() for word in words.split(", ")
}
# Things in their own right, though a slip away from one of those.
_NO_SLIPS = re.compile(
    r"bacon|blaze|buckles?|chair|digger|hamper|lace|lancet|lather|plane|sable|shear|spar|sting|stuff|swing", FLAGS
)
# A chain, a plate and a hammer are also household things, so the word before has to suggest war.
_HOUSEHOLD = {*ARMOURS, "hammer", "blade"}
_MARTIAL = re.compile(
    r"rusty|rusted|old|worn|battered|dented|fine|elven|elvish|elfin|dwarven|dwarvish|orcish|mithril|mithral|magic(?:al)?"
    r"|enchanted|cursed|studded|boiled|hardened|full|half|field|black|great|battle|throwing|lucerne?|masterwork",
    FLAGS,
)
_LENGTH_OF_CHAIN = re.compile(r"chains? ?[(\[]? ?\d++ ?(?:['’]|ft|f[eo]+t)", FLAGS)
_SUIT = re.compile(r"\A(?:an? )?(?:suit|coat|set|shirt) of ", FLAGS)
_AFTER_NOUN = re.compile(r" (?:of|with|for|in|on|from|vs|named|called)\b| ?[(\[,+]| #?\d++\Z", FLAGS)
_LONGEST_IN_WORDS = 3


def spelled(text: str) -> str | None:
    """The catalogue's key, if `text` is only a way to write it."""
    noun, _, sort = text.rstrip(")").partition("(")  # Price lists have "bow (long)" and "chain (mail)".
    return _SPELLINGS.get(_key(sort + noun)) or _SPELLINGS.get(_key(noun + sort))


def kind_of(text: str) -> str | None:
    """The catalogue's key for what `text` plainly is. Its last noun decides: a sword belt is a belt."""
    text = _SUIT.sub("", " ".join(plain(text[:200]).split()))
    if kind := spelled(text):
        return kind
    if _LENGTH_OF_CHAIN.match(text):
        return None
    words = _up_to_the_noun(text)
    for start in range(max(len(words) - _LONGEST_IN_WORDS, 0), len(words)):
        noun = _key("".join(words[start:]))
        if noun in _KINDS:
            plainly = not start or noun not in _HOUSEHOLD or _MARTIAL.fullmatch(words[start - 1])
            return _KINDS[noun] if plainly else None
    return None


def arms_meant(text: str) -> str | None:
    """The weapon or armour of which `text` looks like a misspelling."""
    words = _up_to_the_noun(" ".join(plain(text[:200]).split()))
    for start in range(max(len(words) - _LONGEST_IN_WORDS, 0), len(words)):
        near = misspelt(_key("".join(words[start:])), _OFFERED)
        if near and not _NO_SLIPS.fullmatch(words[-1]) and kind_of(" ".join([*words[:start], near])):
            return _OFFERED[near]
    return None


def _up_to_the_noun(text: str) -> list[str]:
    return singular(_AFTER_NOUN.split(text, 1)[0]).split()


def _key(text: str) -> str:
    return fold(text[:200]).replace("armour", "armor")
