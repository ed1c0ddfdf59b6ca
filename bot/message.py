"""Plain values that Discord and the terminal display. Text is Discord's Markdown, already escaped."""

from typing import Literal

from msgspec import Struct

Style = Literal["primary", "secondary", "success", "danger"]


class Button(Struct, frozen=True, tag="button"):
    label: str
    control: str  # Discord's custom_id.
    style: Style = "secondary"
    disabled: bool = False


class Choice(Struct, frozen=True):
    label: str
    value: str
    description: str | None = None


class Menu(Struct, frozen=True, tag="menu"):
    placeholder: str
    control: str
    choices: tuple[Choice, ...]
    most: int = 1  # How many may be chosen at once.


Row = tuple[Button | Menu, ...]


class File(Struct, frozen=True):
    name: str
    data: bytes
    description: str | None = None  # Alt text.


class Embed(Struct, frozen=True):
    text: str
    title: str = ""  # Plain text.
    colour: int | None = None


class Message(Struct, frozen=True):
    text: str
    rows: tuple[Row, ...] = ()
    pings: tuple[int, ...] = ()  # The only users whom a mention in `text` may notify.
    embeds: tuple[Embed, ...] = ()
    files: tuple[File, ...] = ()
    card: int | None = None  # The id of the card that it shows, if it will be edited.

    @property
    def whole_text(self) -> str:
        """With its embeds as lines, for where there are none."""
        parts = [part for embed in self.embeds for part in (embed.title and f"**{embed.title}**", embed.text)]
        return "\n".join(filter(None, (self.text, *parts)))


class Field(Struct, frozen=True):
    name: str
    label: str
    placeholder: str
    required: bool = False
    long: bool = False


class Form(Struct, frozen=True):
    title: str
    control: str
    fields: tuple[Field, ...]
