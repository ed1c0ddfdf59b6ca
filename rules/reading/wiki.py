"""A wiki's source as Markdown, line for line: MediaWiki, DokuWiki, Creole and their like."""

import re

from rules.reading.entry_names import could_be_name, is_remark

_HEADING = re.compile(r"^(={1,6}) ?([^=\n]{1,120}+)\1[ \t]*+$", re.MULTILINE)
_ITALIC = re.compile(r"(?<![\w'])''(?=\w)([^\n]{1,300}?)''")
_TABLE = re.compile(r"^\{\|.*+\n((?:[|!](?!\}).*+\n)++)\|\}", re.MULTILINE)
_CELL_END = re.compile(r"^!|!!|\|\|", re.MULTILINE)
_HEADING_ROW = re.compile(r"^\^.*+", re.MULTILINE)
_WORDS_BELOW = re.compile(r"\n{1,3}+([A-Z][A-Za-z ,'’()-]{1,40}+)\n")
_DEEPEST = 6


def is_wiki(sample: str) -> bool:
    return bool(_HEADING.search(sample) or _TABLE.search(sample) or _ITALIC.search(sample.replace("'''", "''")))


def as_markdown(text: str) -> str:
    first = _HEADING.search(text)
    is_reversed = bool(first and len(first[1]) >= _DEEPEST - 1)  # DokuWiki's largest heading has the most marks.
    text = _HEADING.sub(lambda heading: _heading(heading, is_reversed=is_reversed), text)
    text = _TABLE.sub(lambda table: f"\n{_CELL_END.sub('|', table[1])}", text)
    text = _HEADING_ROW.sub(lambda row: row[0].replace("^", "|"), text)
    return _ITALIC.sub(r"*\1*", text.replace("'''", "**"))


def _heading(heading: re.Match[str], *, is_reversed: bool) -> str:
    below = _WORDS_BELOW.match(heading.string, heading.end())
    if below and could_be_name(below[1]) and not is_remark(below[1]):  # A banner in plain text, above a name.
        return heading[2]
    level = _DEEPEST + 1 - len(heading[1]) if is_reversed else len(heading[1])
    return f"{''.ljust(level, '#')} {heading[2]}"
