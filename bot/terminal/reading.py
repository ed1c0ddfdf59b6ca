"""Reading a typed line by the real command tree: its command, then its options by their declared types."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from discord import AppCommandOptionType as Type
from discord import app_commands

from bot.frontend import AnyCommand
from bot.terminal import fakes
from rules.refusal import Refusal
from rules.words import names

Command = app_commands.Command[Any, ..., Any]
_SPEAKER = re.compile(r"\s*([^\s/>:][^/>:]{0,31}?)\s*>\s*")
_CLOSERS = {'"': '"', "“": "”", "'": "'"}
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Typed(NamedTuple):
    command: Command
    options: dict[str, str]  # By the name that users see, in the order typed.


def split_speaker(line: str) -> tuple[str | None, str]:
    """`ann> /attack` is ann typing /attack."""
    match = _SPEAKER.match(line)
    return (match[1], line[match.end() :]) if match else (None, line.lstrip())


def every_command(tree: Sequence[AnyCommand]) -> Iterator[Command]:
    for node in tree:
        if isinstance(node, app_commands.Group):
            yield from every_command(node.commands)
        else:
            yield node


def read_line(line: str, commands: Sequence[Command]) -> Typed:
    text = line.lstrip().removeprefix("/")
    for command in commands:
        if match := re.match(r"\s+".join(command.qualified_name.split()) + r"(?:\s+|$)", text, re.IGNORECASE):
            return Typed(command, _read_options(text[match.end() :], command))
    known = [command.qualified_name for command in commands]
    first = next(iter(text.casefold().split()), "")
    near = [name for name in known if name.startswith(f"{first} ")] or names.nearest(text, known, 3)
    raise Refusal(f"There is no command {names.quoted(text)}. Try {', '.join(f'/{name}' for name in near)}, or /help.")


def _read_options(text: str, command: Command) -> dict[str, str]:
    """A value is quoted, or runs to the next option's name. Words before any name go to the first option."""
    declared = [parameter.display_name for parameter in command.parameters]
    options: dict[str, str] = {}
    while text := text.lstrip():
        named = re.match(r"(\w+):\s*", text)
        name = named[1].casefold() if named else declared[0] if declared and not options else ""
        if name not in declared or name in options:
            have = f"Its options are {', '.join(declared)}, once each." if declared else "It takes none."
            raise Refusal(f"/{command.qualified_name} has no place for {names.quoted(text)}. {have}")
        options[name], text = _read_value(text[named.end() :] if named else text, declared)
    return options


def _read_value(text: str, declared: list[str]) -> tuple[str, str]:
    if closer := _CLOSERS.get(text[:1]):
        end = re.compile(f"{closer}(?=\\s+\\w+:|\\s*$)").search(text, 1)
        return (text[1 : end.start()], text[end.end() :]) if end else (text[1:], "")
    # A lower-case word and a colon is an option, if only a mistyped one. "HD: 3" in a stat line isn't.
    end = re.search(rf"\s(?=(?:{'|'.join(declared)}):|[a-z_]+:\S)", text)
    return (text[: end.start()].rstrip(), text[end.end() :]) if end else (text.rstrip(), "")


def arguments(typed: Typed, registry: fakes.NameRegistry) -> dict[str, object]:
    """What Discord would send: nothing of the wrong type, outside its choices, or missing."""
    given = {}
    for parameter in typed.command.parameters:
        if text := typed.options.get(parameter.display_name, "").strip():
            given[parameter.name] = _convert(parameter, text, registry)
        elif parameter.required:
            raise Refusal(f"/{typed.command.qualified_name} needs {parameter.display_name}: {parameter.description}")
    return given


def _convert(parameter: app_commands.Parameter, text: str, registry: fakes.NameRegistry) -> object:
    def unreadable(wanted: str) -> Refusal:
        return Refusal(f"{parameter.display_name} can't be {names.quoted(text)}. Give {wanted}.")

    if parameter.choices:
        chosen = names.exactly(text, parameter.choices) or names.matches(text, parameter.choices)
        if len(chosen) != 1:
            raise unreadable(f"one of {', '.join(choice.name for choice in parameter.choices)}")
        return chosen[0].value
    if parameter.type is Type.integer:
        if not re.fullmatch(r"[+-]?[0-9]{1,15}", text):
            raise unreadable("a whole number")
        return int(text)
    if parameter.type is Type.boolean:
        if text.casefold() not in _TRUTHS:
            raise unreadable("true or false")
        return _TRUTHS[text.casefold()]
    if parameter.type is Type.attachment:
        path = os.path.expanduser(text)  # noqa: PTH111  Unlike pathlib's, these two raise nothing on odd text.
        if not os.path.isfile(path):  # noqa: PTH113
            raise unreadable("the path of a file")
        return fakes.Attachment(Path(path))
    kinds = {Type.user: fakes.User, Type.channel: fakes.Channel}
    return kinds[parameter.type](registry.id_of(text.lstrip("@#"))) if parameter.type in kinds else text
