"""Lines as messages and replies, however many it takes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import structs

from bot.caller import Reply
from bot.message import Embed, File, Message, Row
from bot.render.markup import CONTENT, EMBED, clip, escape, pages, size
from bot.render.text import small

_COMMAND = re.compile(r"“[^“]*”|(?<![^\s(])/(?P<two>(?P<one>[a-z]+)(?: [a-z]+)?)")


class Box(NamedTuple):
    """Lines to be shown in an embed."""

    title: str
    lines: Sequence[str]
    colour: int

    def messages(self) -> tuple[Message, ...]:
        return tuple(Message("", embeds=(Embed(text, self.title, self.colour),)) for text in pages(self.lines, EMBED))


def without_embeds(message: Message) -> Message:
    return structs.replace(message, text="".join(pages(message.whole_text.split("\n"))[:1]), embeds=())


def with_command_mentions(reply: Reply, ids: Mapping[str, int]) -> Reply:
    """Makes each command that a refusal names something to tap. `ids` are by full name. What is quoted was typed."""
    if not (reply.refused and reply.messages):
        return reply

    def mention(match: re.Match[str]) -> str:
        for name in (match["two"], match["one"]):
            if name in ids:
                return f"</{name}:{ids[name]}>{match[0][len(name) + 1 :]}"
        return match[0]

    first, *others = reply.messages
    why, *rest = first.text.split("\n")
    text = "\n".join([_COMMAND.sub(mention, why), *rest])
    return (
        structs.replace(reply, messages=(structs.replace(first, text=text), *others))
        if size(text) <= CONTENT
        else reply
    )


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


def file_reply(text: str, name: str, *parts: bytes) -> Reply:
    """Numbered, if it takes more than one upload."""
    if len(parts) == 1:
        return Reply((Message(text, files=(File(name, parts[0]),)),))
    text += " Join the parts end to end."
    return Reply(tuple(Message(text, files=(File(f"{name}.{number}", part),)) for number, part in enumerate(parts, 1)))
