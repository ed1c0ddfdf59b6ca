"""Messages at a terminal: Discord's Markdown as colour, controls as numbers, attachments as files."""

import re
from itertools import count
from pathlib import Path

from msgspec import structs
from rich.console import Console
from rich.panel import Panel
from rich.text import Text

from bot.caller import Reply
from bot.message import Button, File, Form, Menu, Message
from bot.render.card.drawing import OVER, parts_of
from bot.render.spans import spans
from bot.terminal.fakes import NameRegistry
from rules.refusal import Refusal
from rules.words import names

_CONTROL_CHARACTERS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
REMEMBERED = 200


def _offers(item: Button | Menu) -> list[tuple[str, str]]:
    if isinstance(item, Button):
        return [] if item.disabled else [(item.label, item.control)]
    return [(choice.label, choice.value) for choice in item.choices]


def _log(card: Message) -> list[str]:
    return [line for line in parts_of(card)[1] if line != OVER]


class Screen:
    def __init__(self, console: Console, registry: NameRegistry, folder: Path, *, interactive: bool) -> None:
        self.console, self._registry, self._folder, self._interactive = console, registry, folder, interactive
        self.form: Form | None = None  # One that waits to be filled in.
        self._home = registry.id_of("table")
        self._controls: list[tuple[str, str]] = []  # Labels and controls, oldest first.
        self._numbered: list[str] = []
        self._renumber = False  # Numbers hold until an answer shows others.
        self._cards: dict[int, dict[int, Message]] = {}  # By channel and card, as last seen.
        self._changed: set[int] = set()  # The channels whose cards have changed since `show_cards`.
        self._shown: dict[int, Message] = {}  # By channel: the card last shown, without its log.

    def reply(self, reply: Reply) -> None:
        self.form, self._renumber = reply.form, True
        for message in reply.messages:
            if message.card:
                self.card(self._home, message)
            else:
                self._show(
                    message, "only you see this" if reply.private else None, "red" if reply.refused else "magenta"
                )
        for message in reply.private_followups:
            self._show(message, "only you see this", "magenta")

    def post(self, channel_id: int, message: Message) -> None:
        self._show(message, None if channel_id == self._home else f"#{self._registry.name_of(channel_id)}", "yellow")

    def card(self, channel_id: int, message: Message) -> None:
        """A terminal can't edit, so it gives only the lines that a log has gained."""
        cards, card_id = self._cards.setdefault(channel_id, {}), message.card or 0
        was, cards[card_id] = cards.get(card_id), message
        self._changed.add(channel_id)
        if gained := _log(message)[len(_log(was)) if was else 0 :]:
            self._show(Message("\n".join(gained)))

    def show_cards(self) -> None:
        """Once an answer is complete: the newest card again, if it looks any different."""
        while self._changed:
            channel_id = self._changed.pop()
            live = [message for _, message in sorted(self._cards[channel_id].items()) if message.rows]
            if not live:
                continue
            state, _ = parts_of(live[-1])
            card = structs.replace(live[-1], embeds=(state,) if state else ())
            if card != self._shown.get(channel_id):
                self._show(card, "card" if state else None, "blue")
            else:
                self._controls += [offer for row in card.rows for item in row for offer in _offers(item)]
            self._shown[channel_id] = card

    def card_deleted(self, channel_id: int, card_id: int) -> None:
        self._cards.get(channel_id, {}).pop(card_id, None)

    def note(self, text: str, style: str = "dim") -> None:
        self.console.print(Text(_CONTROL_CHARACTERS.sub("", text), style))

    def control(self, text: str) -> str:
        """By its number on the screen, or by the newest label that matches."""
        if text.isascii() and text.isdigit() and 0 < int(text[:9]) <= len(self._numbered):
            return self._numbered[int(text[:9]) - 1]
        for label, control in reversed(self._controls):
            if names.fold(label.rstrip("…")) == names.fold(text.rstrip("…")):
                return control
        raise Refusal(f"There is no button {names.quoted(text)}. Type one's number, or press and its label.")

    def _show(self, message: Message, title: str | None = None, colour: str = "") -> None:
        lines = [self._styled(line) for line in message.whole_text.split("\n")] if message.whole_text else []
        lines += [Text(f"Saved {self._save(file)}", "green") for file in message.files]
        lines += self._rows(message)
        body = Text("\n").join(lines)
        self.console.print(
            Panel(body, title=title, title_align="left", border_style=colour, expand=False) if title else body
        )

    def _styled(self, line: str) -> Text:
        plain = _CONTROL_CHARACTERS.sub("", re.sub(r"^-# ", "  ", line))
        return Text.assemble(*spans(plain, self._registry.name_of), style="dim" if line.startswith("-# ") else "")

    def _rows(self, message: Message) -> list[Text]:
        if message.rows and self._renumber:
            self._numbered, self._renumber = [], False
        lines = []
        for row in message.rows:
            line = Text(style="green")
            for item in row:
                offers = _offers(item)
                line.append("" if isinstance(item, Button) else f"{item.placeholder} ")
                for label, control in offers:
                    self._numbered.append(control)
                    line.append(f"[{len(self._numbered)}: {label}] " if self._interactive else f"[{label}] ")
                self._controls = [*self._controls[-REMEMBERED:], *offers]
            line.rstrip()
            lines.append(line)
        return lines

    def _save(self, file: File) -> str:
        name = Path(file.name)
        paths = (self._folder / (f"{name.stem}-{number}{name.suffix}" if number > 1 else name) for number in count(1))
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            path = next(path for path in paths if not path.exists())
            path.write_bytes(file.data)
        except OSError as error:
            return f"nothing: {error}"
        return str(path)
