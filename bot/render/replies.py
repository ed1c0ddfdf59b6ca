"""Lines as messages and replies, however many it takes."""

from collections.abc import Iterable, Sequence

from bot.caller import Reply
from bot.message import File, Message, Row
from bot.render.markup import CONTENT, clip, escape, pages
from bot.render.text import small
from rules import limits


def messages(lines: Sequence[str], rows: tuple[Row, ...] = ()) -> tuple[Message, ...]:
    """The controls go under the last."""
    texts = pages(lines)
    return tuple(Message(text, rows if number == len(texts) else ()) for number, text in enumerate(texts, 1))


def say(lines: Sequence[str], rows: tuple[Row, ...] = (), *, private: bool = True) -> Reply:
    return Reply(messages(lines, rows), private)


def refusal(text: str) -> Reply:
    return Reply((Message(refusal_line(text)),), refused=True)


def refusal_line(text: str) -> str:
    return f"🚫 {escape(clip(text, CONTENT // 3))}"


def form_refusal(text: str, answers: Iterable[str]) -> Reply:
    """Discord has closed the form, so this is the only copy of what was typed."""
    typed = [escape(line) for answer in answers for line in answer.splitlines() if line.strip()]
    return Reply(messages([refusal_line(text), small("What you typed, to copy:"), *typed]), refused=True)


def file_reply(text: str, name: str, data: bytes) -> Reply:
    """In numbered parts, if it is too large for one upload."""
    parts = [data[start : start + limits.UPLOAD_BYTES] for start in range(0, len(data), limits.UPLOAD_BYTES)]
    if len(parts) == 1:
        return Reply((Message(text, files=(File(name, data),)),))
    text += " Join the parts end to end."
    return Reply(tuple(Message(text, files=(File(f"{name}.{number}", part),)) for number, part in enumerate(parts, 1)))
