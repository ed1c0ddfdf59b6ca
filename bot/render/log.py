"""The journal, told again."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from bot.caller import Reply
from bot.message import File, Message, Row
from bot.render.audience import Audience
from bot.render.markup import BREAK
from bot.render.replies import messages
from bot.render.results import event_lines
from bot.render.secrecy import is_all_hidden
from bot.render.text import counted, dotted, small
from bot.storage.documents import decode_events
from bot.storage.records import Entry
from rules import limits
from rules.refusal import Refusal

MOST_MESSAGES = 2  # More goes in a file.
_MOST_LINES = 200
_MARKUP = re.compile(r"\\(.)|\*\*|__|^-# ", re.MULTILINE)


def plain_text(lines: Sequence[str]) -> str:
    """Without Markdown, for a file."""
    return _MARKUP.sub(lambda match: match[1] or "", "\n".join(lines)).replace(BREAK, "")


def _heading(entry: Entry, audience: Audience, when: str) -> str:
    return small(
        dotted(f"/{entry.command} by {audience.mention(entry.seat)}", when, "**undone**" if entry.undone else "")
    )


class Log:
    """Is given entries newest first, a few at a time, so that one which is too long is refused early."""

    def __init__(self, audience: Audience, count: int) -> None:
        self.wanted = count  # Still.
        self._audience, self._bytes = audience, 0
        self._filed: list[bytes] = []
        self._shown: list[str] = []  # Only as long as it might fit in messages.

    def add(self, entries: Sequence[Entry]) -> None:
        """For a player, those that concern only hidden monsters aren't even counted."""
        for entry in entries:
            if not self.wanted:
                return
            events = decode_events(entry.events)
            if self._audience.referee or not is_all_hidden(events):
                self._tell(entry, event_lines(events, self._audience) or ["(deleted)"])

    def _tell(self, entry: Entry, lines: Sequence[str]) -> None:
        self.wanted -= 1
        if len(self._shown) < _MOST_LINES:
            self._shown[:0] = [_heading(entry, self._audience, f"<t:{entry.at}:R>"), *lines]
        when = f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d %H:%M} UTC"
        text = plain_text(["", _heading(entry, self._audience, when), *lines]).encode()
        self._bytes += len(text) + bool(self._filed)
        self._filed.append(text)
        if self._bytes > limits.UPLOAD_BYTES:
            raise Refusal(
                f"That log is over the limit of {limits.UPLOAD_BYTES >> 20} MB. "
                f"Ask for fewer entries: the last {len(self._filed) - 1:,} would fit."
            )

    def reply(self, rows: tuple[Row, ...]) -> Reply:
        title = (
            f"📖 **The last {counted(len(self._filed), 'entry', 'entries')} here**"
            if self._filed
            else "📖 Nothing has happened here yet."
        )
        if len(self._shown) < _MOST_LINES and len(said := messages([title, *self._shown], rows)) <= MOST_MESSAGES:
            return Reply(said)
        file = File("log.txt", b"\n".join(reversed(self._filed)))
        return Reply((Message(f"{title} are in the file.", rows, files=(file,)),))
