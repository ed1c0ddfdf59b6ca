"""Plain values that Discord and the terminal display. Text is Discord's Markdown, already escaped."""

from typing import Literal

from msgspec import Struct

Style = Literal["primary", "secondary", "success", "danger"]


class Button(Struct, frozen=True, tag="button"):
    label: str
    control: str  # Discord's custom_id.
    style: Style = "secondary"


class Choice(Struct, frozen=True):
    label: str
    value: str
    description: str | None = None


class Menu(Struct, frozen=True, tag="menu"):
    placeholder: str
    control: str
    choices: tuple[Choice, ...]


Row = tuple[Button | Menu, ...]


class File(Struct, frozen=True):
    name: str
    data: bytes
    description: str | None = None  # Alt text.


class Message(Struct, frozen=True):
    text: str
    rows: tuple[Row, ...] = ()
    ping: int | None = None  # The only user whom a mention in `text` may notify.
    embeds: tuple[str, ...] = ()  # Further text, for a tracker that outgrows a message.
    files: tuple[File, ...] = ()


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
