"""The singular of a monster's or a weapon's name."""

import re

from rules.words.printed import FLAGS, LETTER

_UNCHANGED = re.compile(
    r"(?:ss|[^aeo]us(?<!emus)|[aeo]ous|mantis|ibis|[sx]is|ops|ceros|chaos|series|species|atlas|canvas|lens|hades|aurochs|\bgas"
    r"|iris|adonis|erinyes|\b(?:amen|omen|ramen|semen|yemen)|abdomen|specimen|stamen|regimen|acumen)$",
    FLAGS,
)
# The first ending that fits is used, so the exceptions come before their rule.
_ENDINGS = [
    (re.compile(f"{plural}$", FLAGS), ending)
    for plural, ending in (
        (r"(m)en", "an"),
        (r"(child)ren", ""),
        (r"(ox)en", ""),
        (r"(pe)ople", "rson"),
        (r"(\bl|woodl|m)ice", "ouse"),
        (r"(g)eese", "oose"),
        (r"(f)eet", "oot"),
        (r"(t)eeth", "ooth"),
        (r"(cyclop)(?:es|ses)", "s"),
        (r"(sphin)ges", "x"),
        (r"(octop|cact|fung|homuncul|incub|succub|pegas|\bmag|archmag|coloss|saur|hippopotam|nautil)i", "us"),
        (r"(larv|medus|lami|chimer|amoeb|hydr)ae", "a"),
        (r"(cherub|seraph)im", ""),
        (r"(automat)a", "on"),
        (r"(simulacr)a", "um"),
        (r"(vort)ices", "ex"),
        (r"(kni|wi|\bli)ves", "fe"),
        (r"(wol|el|dwar|thie|\b[ch]al|lea|loa|hoo|scar)ves", "f"),
        (r"(sta)ves", "ff"),
        (r"(zombie|pixie|nixie|brownie|faerie|valkyrie|genie|kelpie|selkie|magpie|collie|beastie|\b\wie)s", ""),
        (r"(cookie|rookie|bogie|coolie|eyrie|aerie|yuppie|hippie|meanie|toughie|sheltie|budgie)s", ""),
        (r"([^aeiou])ies", "y"),
        (r"(\bache|[^aeo]ache|avalanche|niche|psyche|axe|posse|mousse)s", ""),
        (r"(ch|sh|ss|x|zz|[^aeof]us|mantis|ibis|ceros|lens|\bgas)es", ""),
        (r"(hero|mosquito|buffalo|dingo|tornado|potato|tomato|echo|volcano|desperado|torpedo|flamingo)es", ""),
        (r"([^\s'’]{2})s", ""),
    )
]
# What follows these describes the noun before: Knights of the Well, Men-at-Arms, Bats, Giant.
_AFTER_NOUN = re.compile(r"[ -](?:of|at|in|on|from|with|o['’]?|the)[ -]|,| ?[(\[]| - | errant$", FLAGS)
_LAST_WORD = re.compile(rf"(?<!{LETTER}){LETTER}++$", FLAGS)
_LONGEST = 200


def singular(name: str) -> str:
    """`name` with its noun made singular, in the case that it was typed. Unchanged if it isn't a plural."""
    after = _AFTER_NOUN.search(name, 1, _LONGEST)
    cut = after.start() if after else len(name)
    noun = _LAST_WORD.search(name[:cut])
    if not noun or len(noun[0]) > _LONGEST:
        return name
    if (one := _singular_word(noun[0])) != noun[0]:
        return name[: noun.start()] + one + name[cut:]
    # "Will-o'-wisps" is a single word, with the plural at the end.
    last = _LAST_WORD.search(name)
    if last and after and after[0].startswith("-o"):
        return name[: last.start()] + _singular_word(last[0])
    return name


def _singular_word(word: str) -> str:
    if _UNCHANGED.search(word):
        return word
    for plural, ending in _ENDINGS:
        if match := plural.search(word):
            return word[: match.end(1)] + (ending.upper() if word.isupper() else ending)
    return word
