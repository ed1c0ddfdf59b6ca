"""Text that stays text, and fits. Only `bot.render` may import this."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

CONTENT, EMBED, ALL_EMBEDS = 2000, 4096, 6000
BREAK = "\u200b"  # Invisible, and enough to stop Discord seeing a mention, link, emoji or timestamp.
# An underscore between letters formats nothing, and the settings are named that way.
_MARKUP = re.compile(r"[\\*~|`]|(?<![a-z])_|_(?![a-z])|^[-#>+]|(?<=^\d)\.|(?<=^\d\d)\.")
_LIVE = re.compile(r"[@<]|:(?=//)|:(?=[\w\\+-]+:)|\](?=\()|(?<=discord)(?=\.|app\.)", re.IGNORECASE)


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    """Users' text, on one line, so that it neither formats, pings nor links."""
    return _LIVE.sub(rf"\g<0>{BREAK}", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def listing(names: Iterable[str], most: int = 12) -> str:
    every = list(names)
    return ", ".join(map(escape, every[:most])) + (f" and {len(every) - most} more" if len(every) > most else "")


def clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def size(text: str) -> int:
    """As Discord's clients count: an emoji may be two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def pages(lines: Sequence[str], most: int = CONTENT) -> list[str]:
    """The lines in as few pieces as will hold them. A line is broken only if it alone is too long."""
    whole = "\n".join(lines)
    if size(whole) <= most:
        return [whole] if whole.strip() else []
    filled: list[list[str]] = []
    room = 0
    for line in (piece for uncut in lines for piece in _pieces(uncut, most)):
        if size(line) >= room:
            filled.append([])
            room = most + 1
        filled[-1].append(line)
        room -= size(line) + 1
    return [page for page in map("\n".join, filled) if page.strip()]


def _pieces(line: str, most: int) -> Iterable[str]:
    half = max(2, most // 2)  # Each piece must be longer than the BREAK that takes its place, or this never ends.
    while size(line) > most and len(line) > half:
        # At a space if there is one, which can't part an escape from what it escapes.
        cut = line.rfind(" ", 1, half)
        cut = cut if cut > 0 else max(2, len(line[:half].rstrip("\\")))
        yield line[:cut]
        line = BREAK + line[cut:].lstrip()
    yield line
