"""Reads back the Markdown that we write, for a display that has none."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime

from bot.render.markup import BREAK

_TOKEN = re.compile(r"\\(?P<escaped>.)|(?P<mark>\*\*|__|~~|`)|<@(?P<user>\d+)>|<t:(?P<time>\d+):\w>|(?P<plain>.)")
_STYLES = {"**": "bold", "__": "underline", "~~": "strike", "`": "cyan"}


def spans(line: str, name_of: Callable[[int], str]) -> Iterator[tuple[str, str]]:
    """Pieces of text, each with its style."""
    active = set[str]()
    for token in _TOKEN.finditer(line):
        style = " ".join(_STYLES[mark] for mark in sorted(active))
        if token["mark"]:
            active ^= {token["mark"]}
        elif token["user"]:
            yield f"@{name_of(int(token['user']))}", "cyan"
        elif token["time"]:
            yield f"{datetime.fromtimestamp(int(token['time'])):%H:%M}", style
        else:
            yield (token["escaped"] or token["plain"]).replace(BREAK, ""), style
