"""Names that are only the bold words in a paragraph above the stats: "**Cave efts** are paler."."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rules.reading.entry_blocks import Block, is_bare_name
from rules.reading.entry_names import EDGES, could_be_name, is_part, is_remark, shares_word
from rules.reading.outline_line import Line
from rules.reading.stat_fields import HD, opening_label
from rules.words.plurals import singular
from rules.words.printed import unmarked

_BOLD = re.compile(
    r"(?P<opens>\A(?:The |An? )?|[.!?] )?(?P<article> an? )?\*\*(?P<words>[^*]{2,40}+)\*\*(?P<goes_on> [a-z])?"
)
_MOST_WORDS = 4
_LOOK_BACK = 30


def name_by_lead_ins(blocks: Sequence[Block], lines: Sequence[Line], title: str) -> None:
    """A heading names the first stats under it, unless the next are named in this way too."""
    if not any(_lacks_name(block, lines) for block in blocks[bool(title) :]):
        return
    labels = Counter(line.bold_start for line in lines)
    kind = title.partition(",")[0]
    for index in reversed(range(len(blocks))):
        block = blocks[index]
        if not _lacks_name(block, lines) or (title and not index and not blocks[1].lead_in):
            continue
        gap = range(blocks[index - 1].places[-1] + 1 if index else 0, block.places[0])[-_LOOK_BACK:]
        found = [(at, name) for at in gap for name in _subjects(lines[at], kind)]
        if len(found) == 1 and labels[found[0][1]] < 2:
            block.name_at, block.lead_in = found[0][0], singular(found[0][1])
    rest = [block for block in blocks if block.places[0] and not block.lead_in and _lacks_name(block, lines)]
    names = [lines[block.places[0] - 1].bold_start for block in rest]
    if len(rest) == len(blocks) > 1 and all(labels[name] == 1 and _is_name(name) for name in names):
        for block, name in zip(blocks, names, strict=True):  # "**Eft:** A shy thing.", all through a list.
            block.name_at, block.lead_in = block.places[0] - 1, name


def _lacks_name(block: Block, lines: Sequence[Line]) -> bool:
    return not block.head and HD in block.kinds and (block.name_at is None or not is_bare_name(lines, block.name_at))


def _subjects(line: Line, kind: str) -> Iterator[str]:
    """Bold words that a sentence starts with, or a kind of what the heading names: "cave efts", "an eft mage"."""
    for bold in _BOLD.finditer(line.raw[:1000]):
        name = unmarked(bold["words"])
        is_subject = bold["opens"] is not None and bold["goes_on"]
        is_of_kind = " " in name and shares_word(name if bold["article"] else name.rpartition(" ")[2], kind)
        if (is_subject or is_of_kind) and _is_name(name):
            yield name


def _is_name(words: str) -> bool:
    is_short = words.count(" ") < _MOST_WORDS and words == words.strip(EDGES)
    return is_short and could_be_name(words) and not (is_part(words) or is_remark(words) or opening_label(words))
