"""Reads the manual's text: a file in text/ for each topic, in the order of their names.

    # Title
    also: other words that find the topic
    settings: those that it explains

Then comes Markdown, with a paragraph or a bullet on each line, and two additions:

    [wear=notches,simple]   at the start of a line's words: the line holds only under those values.
                            On a ## heading it covers all that follows, up to the next heading.
    {weapons}               alone on a line: that table of `grids.GRIDS`.
"""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

_LINE = re.compile(r"(?P<mark>## |- |[0-9]+\. |)(?:\[(?P<setting>\w+)=(?P<values>[\w,-]+)\] )?(?P<text>.*)")
HEADING = "## "


class Requirement(NamedTuple):
    setting: str
    values: tuple[str, ...]


class Line(NamedTuple):
    mark: str  # Of a heading or a list, if it has one.
    text: str
    requirement: Requirement | None
    inherited: Requirement | None  # Its heading's.

    @property
    def grid(self) -> str | None:
        return self.text[1:-1] if self.text.startswith("{") else None

    def holds(self, chosen: Mapping[str, str]) -> bool:
        return all(chosen[one.setting] in one.values for one in (self.requirement, self.inherited) if one)


class Topic(NamedTuple):
    name: str
    title: str
    also: tuple[str, ...]
    settings: tuple[str, ...]
    lines: tuple[Line, ...]

    def explains(self, setting: str, value: str) -> bool:
        return any(
            line.requirement and line.requirement.setting == setting and value in line.requirement.values
            for line in self.lines
        )


@cache
def topics() -> tuple[Topic, ...]:
    found = [file for file in (files(__package__) / "text").iterdir() if file.name.endswith(".md")]
    return tuple(_topic(file.name, file.read_text("utf-8")) for file in sorted(found, key=lambda file: file.name))


def _topic(file_name: str, text: str) -> Topic:
    head, _, body = text.partition("\n\n")
    title, *rest = head.splitlines()
    lists = {key: tuple(words.split(", ")) for key, _, words in (line.partition(": ") for line in rest)}
    lines: list[Line] = []
    inherited = None
    for match in filter(None, map(_LINE.fullmatch, body.splitlines())):
        requirement = Requirement(match["setting"], tuple(match["values"].split(","))) if match["setting"] else None
        inherited = requirement if match["mark"] == HEADING else inherited
        lines.append(Line(match["mark"], match["text"], requirement, inherited))
    name = file_name.removesuffix(".md").partition("-")[2].replace("-", " ")
    return Topic(
        name=name,
        title=title.removeprefix("# "),
        also=lists.get("also", ()),
        settings=lists.get("settings", ()),
        lines=tuple(lines),
    )
