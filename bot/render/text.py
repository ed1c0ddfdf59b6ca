"""Text that stays text, and fits."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.caller import Reply
from bot.message import Message, Row
from rules.clock import DAY, HOUR, TURN, WEEK

CONTENT, ALL_EMBEDS = 2000, 6000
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


def small(text: str) -> str:
    return f"-# {text}"


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def listing(names: Iterable[str], most: int = 12) -> str:
    every = list(names)
    return ", ".join(map(escape, every[:most])) + (f" and {len(every) - most} more" if len(every) > most else "")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(number: int, thing: str, things: str = "") -> str:
    return f"{number:,} {thing if number == 1 else things or thing + 's'}"


def clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def duration(minutes: int) -> str:
    """Such as "4 weeks" or "2 days, 3 hours"."""
    if minutes >= 2 * WEEK and not minutes % WEEK:
        return counted(minutes // WEEK, "week")
    parts = ((minutes // DAY, "day"), (minutes % DAY // HOUR, "hour"), (minutes % HOUR // TURN, "turn"))
    return ", ".join(counted(number, unit) for number, unit in parts if number) or "no time"


def time_of_day(clock: int) -> str:
    return f"day {clock // DAY + 1}, {clock % DAY // HOUR:02}:{clock % HOUR:02}"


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
    while size(line) > most:
        # At a space if there is one, which can't part an escape from what it escapes.
        cut = line.rfind(" ", 1, most // 2)
        cut = cut if cut > 0 else len(line[: most // 2].rstrip("\\")) or most // 2
        yield line[:cut]
        line = BREAK + line[cut:].lstrip()
    yield line


def messages(lines: Sequence[str], rows: tuple[Row, ...] = ()) -> tuple[Message, ...]:
    """The controls go under the last."""
    texts = pages(lines)
    return tuple(Message(text, rows if number == len(texts) else ()) for number, text in enumerate(texts, 1))


def say(lines: Sequence[str], rows: tuple[Row, ...] = (), *, private: bool = True) -> Reply:
    return Reply(messages(lines, rows), private)


def refusal(text: str) -> Reply:
    return Reply((Message(f"🚫 {escape(clip(text, CONTENT // 3))}"),), refused=True)
