"""Reads gear as players list it: long sword +1, shield, rusty axe q5, Widowmaker (spear), rope."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules import limits
from rules.gear.catalogue import ARMOURS, HEAVY_ARMOUR, HELMET, SHIELD
from rules.gear.item import USUAL_RANK, Item
from rules.gear.kinds import kind_of, spelled
from rules.reading.counts import COUNT_DICE, split_count
from rules.reading.gear_layout import without_layout
from rules.reading.gear_notes import split_notes
from rules.reading.gear_supplies import split_supplies
from rules.reading.money import is_money, read_silver
from rules.refusal import Refusal
from rules.words import names
from rules.words.plurals import singular
from rules.words.printed import FLAGS, whole

_CONDITIONAL = r" ?(?:vs|versus|against)\b"  # "sword +1, +3 vs trolls" is one sword, and its plus is 1.
_PIECE = re.compile(
    rf"(?:\([^()\n]*+\)|\[[^\[\]\n]*+\]|(?<=\d),(?=\d{{3}}\b)|,(?= ?[+-]\d++{_CONDITIONAL})|[^,;\n])++", FLAGS
)
_AND = re.compile(r" (?:and|&) (?![^()]*+\))", FLAGS)
_PLUS = re.compile(
    rf"(?<!d\d)(?<!d\d\d)(?:\+ ?\d++|(?<![^ (\[])-\d++|(?<=[a-z])-\d++\Z)(?![\w'’-]|\.\d|{_CONDITIONAL})", FLAGS
)
_QUALITY = re.compile(r"\b(?:q|quality|rank) ?[:=]? ?(-?\d++)\b", FLAGS)
_ODD_COUNT = re.compile(rf"(?:(?P<dice>{COUNT_DICE})|(?P<minus>-\d++)) (?P<things>[a-z][a-z' -]*+)(?:\(.*)?", FLAGS)
_RUN_TOGETHER = re.compile(r"(?<=[a-z]{3})(?=\d++d\d)", FLAGS)  # "Longsword1d8"
_EMPTIED = re.compile(r"[(\[][ ,;]*+[)\]]")
_BRACKET = re.compile(r" ?[(\[]([^()\[\]]*+)[)\]]")
_ARMOUR_NUMBER = re.compile(r"armou?r ?(\d++)", FLAGS)
# Brackets after these only describe them: backpack (leather), bolts (crossbow), scroll (shield).
_GOODS = re.compile(
    r"(?:bag|pack|sack|pouch|belt|boot|glove|cloak|case|satchel|strap|quiver|bolt|quarrel|arrow|stone|bullet|ammo"
    r"|ammunition|string|scabbard|sheath|manacle|skin|potion|scroll|wand|ring|symbol|amulet|book)(?:e?s)?\Z",
    FLAGS,
)
_LONGEST = 200
_MOST_IGNORED = 4 * limits.ITEMS
_WORST_RANK = 5
_QUALITY_AND_RANK = 21  # Armour's quality of 20 is rank 1.


Ignored = tuple[tuple[str, str], ...]  # The words, and the item that they were on, if any.


class GearList(NamedTuple):
    items: list[Item]
    ignored: Ignored
    silver: int | None


def read_gear_list(text: str, *, purse: bool = False) -> GearList:
    """With `purse`, gold and silver are counted and aren't items."""
    listed, headings = without_layout(text)
    items: list[Item] = []
    ignored = [(heading, "") for heading in headings]
    money: list[int] = []
    for piece in _pieces(_RUN_TOGETHER.sub(" ", listed)):
        if is_money(piece):
            if purse:
                money.append(read_silver(piece))
                continue
            bare, notes = piece, list[str]()
        elif piece.endswith(":") and not _kind(piece[:-1]):  # A heading in the player's own words.
            ignored.append((piece[:-1], ""))
            continue
        else:
            _require_plain_count(piece)
            bare, notes = split_notes(piece.removesuffix(":"), _kind)
        count, one = _counted(bare) if bare else (0, "")
        limits.room_for(len(items) + count, limits.ITEMS, "items for a character", "List fewer.")
        items += [_item(one) for _ in range(count)]
        ignored += [(note, items[-1].name if items else "") for note in notes]
    limits.room_for(len(ignored), _MOST_IGNORED, "notes in a list of gear", "List just the items.")
    return GearList(items, tuple(ignored), sum(money) if money else None)


def read_gear(text: str) -> list[Item]:
    return read_gear_list(text).items


def read_item(text: str) -> Item:
    items = read_gear(text)
    if len(items) != 1:
        raise Refusal(f"Name one item, like long sword +1. {names.quoted(text)} is {len(items) or 'none'}.")
    return items[0]


def _pieces(text: str) -> Iterator[str]:
    for match in _PIECE.finditer(text):
        piece = match[0].strip(" .").removeprefix("and ")
        if len(piece) > _LONGEST:
            raise Refusal(f"An item's name can have at most {limits.NAME} characters. Shorten {names.quoted(piece)}.")
        parts = _AND.split(piece)
        # "Sword and shield" is two things; "flint and steel", "ball and chain" and "hammer and spikes" are one each.
        kinds = [kind_of(_PLUS.sub("", split_notes(part, _kind)[0])) for part in parts]
        several = all(kinds) or any(kind not in (None, "chain", "war hammer") for kind in kinds)
        several = several or any(map(is_money, parts))
        for part in parts if several else [piece]:
            yield from filter(names.fold, split_supplies(part))


def _require_plain_count(piece: str) -> None:
    odd = _ODD_COUNT.fullmatch(piece)
    if odd and singular(things := odd["things"].strip()) != things:
        remedy = "Roll for that first." if odd["dice"] else f"If it is cursed, put the {odd['minus']} after the name."
        raise Refusal(f"{names.quoted(piece)} doesn't say how many there are. Type a plain number. {remedy}")


def _kind(text: str) -> str | None:
    """Of an item that may have a count, a plus and a quality."""
    return _named(_unmarked_name(_counted(text)[1]))[1]


def _counted(piece: str) -> tuple[int, str]:
    """Weapons and armour wear one by one, so each is an item. Twenty arrows are one."""
    count, rest = split_count(piece)
    if count is None or count < 1 or spelled(piece):
        return 1, piece
    marks = " ".join(match[0] for pattern in (_PLUS, _QUALITY) for match in pattern.finditer(rest))
    name = _unmarked_name(rest)
    one = singular(name) if count > 1 else name
    return (count, f"{one} {marks}") if _named(one)[1] else (1, piece)


def _unmarked_name(text: str) -> str:
    return " ".join(_EMPTIED.sub("", _QUALITY.sub("", _PLUS.sub("", text))).replace(" ,", "").split())


def _item(text: str) -> Item:
    pluses, qualities = _PLUS.findall(text), _QUALITY.findall(text)
    if len(pluses) > 1 or len(qualities) > 1:
        raise Refusal(f"{names.quoted(text)} has more than one plus or quality. Put a comma between items.")
    name, kind = _named(_unmarked_name(text))
    if (armour := _ARMOUR_NUMBER.fullmatch(name)) and not kind:
        limits.within(whole(armour[1]), 0, HEAVY_ARMOUR, "Armour")
    return Item(
        name=names.clean(name, "An item's name"),
        kind=kind,
        plus=limits.within(whole(pluses[0]), -limits.PLUS, limits.PLUS, "An item's plus") if pluses else 0,
        rank=_rank(whole(qualities[0]), kind) if qualities else USUAL_RANK,
    )


def _named(text: str) -> tuple[str, str | None]:
    """The item's name and kind."""
    if kind := spelled(text):
        return kind, kind
    for bracket in _BRACKET.finditer(text):
        inside, outside = bracket[1].strip(" ,;"), (text[: bracket.start()] + text[bracket.end() :]).strip()
        kind = kind_of(inside)
        material = kind in ARMOURS and kind_of(outside) not in (None, *ARMOURS)  # "helmet (leather)"
        if kind and not material and not _GOODS.search(outside):
            return outside or inside, kind
    return text, kind_of(text)


def _rank(quality: int, kind: str | None) -> int:
    if 1 <= quality <= _WORST_RANK:
        return quality
    if kind in (*ARMOURS, SHIELD, HELMET) and 1 <= _QUALITY_AND_RANK - quality <= _WORST_RANK:
        return _QUALITY_AND_RANK - quality
    raise Refusal("Quality must be from 1 (best) to 5, or for armour from 20 (best) to 16. Write it like axe q2.")
