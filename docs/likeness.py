"""Draws messages, as Discord's API gives them, roughly as a phone would show them. It needs Chromium."""

import os
import re
import shutil
import subprocess
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from html import escape
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

Json = dict[str, Any]

WIDTH, SCALE = 390, 2
WINDOW = "600,4000"  # Chromium has a least width. What the page leaves transparent is cropped.
BUTTON_STYLES = {1: "primary", 2: "secondary", 3: "success", 4: "danger"}
STYLE = """
* { box-sizing: border-box }
body { margin: 0; font: 15px/21px "Noto Sans", "Noto Color Emoji", sans-serif; color: #dfe0e2 }
main { background: #1c1d22; padding: 14px 12px; display: grid; gap: 16px; overflow-wrap: anywhere }
article { display: grid; grid-template-columns: 38px minmax(0, 1fr); gap: 10px }
b, header { font-weight: 700; color: #fff }
.avatar { height: 38px; border-radius: 50%; background: #85500a; color: #fff; font-size: 19px; line-height: 38px;
  font-weight: 700; text-align: center }
.tag { margin-left: 6px; padding: 0 4px; border-radius: 4px; background: #5865f2; font-size: 11px; vertical-align: 1px }
.line { min-height: 21px; white-space: pre-wrap }
.small { min-height: 0; font-size: 12px; line-height: 17px; color: #9a9ca5 }
.small b { color: inherit }
.heading { margin: 4px 0; font-size: 17px; font-weight: 700; color: #fff }
.quote { padding-left: 10px; border-left: 4px solid #4e5058 }
.embed { margin-top: 5px; padding: 10px 12px; border-left: 4px solid; border-radius: 6px; background: #27282e;
  display: grid; gap: 6px; font-size: 14px }
.title { font-size: 16px }
.mention { padding: 0 2px; border-radius: 3px; background: #5865f24d; color: #c9cdfb }
time, code { padding: 0 2px; border-radius: 3px; background: #ffffff14 }
code { font: 13px "Noto Sans Mono", monospace }
img { width: 1.4em; height: 1.4em; vertical-align: bottom }
.row { margin-top: 7px; display: flex; flex-wrap: wrap; gap: 7px }
.button, .select { padding: 6px 13px; border-radius: 8px; background: #41434a; color: #fff; font-size: 14px }
.select { flex: 1; background: #131417; color: #9a9ca5 }
.primary { background: #5865f2 }
.success { background: #248046 }
.danger { background: #d22d39 }
.disabled { opacity: 0.45 }
"""

_LINE_STYLES = {"-# ": "small", "# ": "heading", "## ": "heading", "### ": "heading", "> ": "quote"}
_INLINE = re.compile(
    r"""
      \\(?P<escaped>[^\w\s]|_)
    | `(?P<code>[^`]+)`
    | <@!?(?P<user>\d+)>
    | <(?P<command>/[^:<>]+):\d+>
    | <a?(?P<emoji>:\w+:\d+)>
    | <t:(?P<time>\d+(?::\w)?)>
    | \*\*(?P<b>(?:\\.|[^\\])+?)\*\*(?!\*)
    | __(?P<u>(?:\\.|[^\\])+?)__
    | ~~(?P<s>(?:\\.|[^\\])+?)~~
    | \*(?P<i>(?:\\.|[^\\])+?)\*
    | \b_(?P<em>(?:\\.|[^\\])+?)_\b
    """,
    re.VERBOSE,
)
_TIME_FORMATS = {"t": "%H:%M", "T": "%H:%M:%S", "d": "%d/%m/%Y", "D": "%d %B %Y", "F": "%A, %d %B %Y %H:%M"}


@dataclass(frozen=True)
class Likeness:
    author: str
    names: Mapping[str, str]  # Of users, by id.
    cdn: Mapping[str, bytes]  # The images of custom emoji, by id.

    def png(self, messages: Sequence[Json]) -> bytes:
        articles = "".join(map(self._message, messages))
        head = f'<!doctype html><meta charset="utf-8"><style>{STYLE}</style>'
        return _screenshot(f'{head}<main style="width: {WIDTH}px">{articles}</main>')

    def _message(self, message: Json) -> str:
        parts = [
            f'<header>{escape(self.author)}<span class="tag">APP</span></header>',
            self._lines(message.get("content", "")),
            *map(self._embed, message.get("embeds", ())),
            *(_div("row", "".join(map(self._control, row["components"]))) for row in message.get("components", ())),
        ]
        return f"<article>{_div('avatar', escape(self.author[0]))}<div>{''.join(parts)}</div></article>"

    def _embed(self, embed: Json) -> str:
        parts = [
            embed.get("author") and f"<b>{escape(embed['author']['name'])}</b>",
            embed.get("title") and f'<b class="title">{self._inline(embed["title"])}</b>',
            self._lines(embed.get("description", "")),
            *(f"<b>{self._inline(f['name'])}</b>{self._lines(f['value'])}" for f in embed.get("fields", ())),
            embed.get("footer") and _div("small", escape(embed["footer"]["text"])),
        ]
        body = "".join(f"<div>{part}</div>" for part in parts if part)
        return f'<div class="embed" style="border-color: #{embed.get("color") or 0x4E5058:06x}">{body}</div>'

    def _control(self, control: Json) -> str:
        state = "disabled" if control.get("disabled") else ""
        if control["type"] != 2:
            return _div(f"select {state}", escape(control.get("placeholder") or "Make a selection"))
        emoji = control.get("emoji") or {}
        icon = self._emoji(emoji["name"], str(emoji["id"])) if emoji.get("id") else escape(emoji.get("name", ""))
        label = escape(control.get("label") or "")
        return _div(f"button {BUTTON_STYLES.get(control['style'], '')} {state}", f"{icon} {label}")

    def _lines(self, text: str) -> str:
        return "".join(map(self._line, text.strip().splitlines()))

    def _line(self, line: str) -> str:
        prefix = next(filter(line.startswith, _LINE_STYLES), "")
        return _div(f"line {_LINE_STYLES.get(prefix, '')}", self._inline(line.removeprefix(prefix)))

    def _inline(self, text: str) -> str:
        match = _INLINE.search(text)
        if match is None or match.lastgroup is None:
            return escape(text)
        marked = self._marked(match.lastgroup, match[match.lastgroup])
        return escape(text[: match.start()]) + marked + self._inline(text[match.end() :])

    def _marked(self, kind: str, text: str) -> str:
        match kind:
            case "escaped":
                return escape(text)
            case "code":
                return f"<code>{escape(text)}</code>"
            case "user":
                return f'<span class="mention">@{escape(self.names.get(text, "unknown-user"))}</span>'
            case "command":
                return f'<span class="mention">{escape(text)}</span>'
            case "emoji":
                return self._emoji(*text[1:].split(":"))
            case "time":
                return f"<time>{_time(*text.split(':'))}</time>"
        return f"<{kind}>{self._inline(text)}</{kind}>"  # The other groups are named after their tags.

    def _emoji(self, name: str, emoji_id: str) -> str:
        if emoji_id not in self.cdn:
            return f":{escape(name)}:"
        return f'<img src="data:image/png;base64,{b64encode(self.cdn[emoji_id]).decode()}">'


def _div(classes: str, html: str) -> str:
    return f'<div class="{classes}">{html}</div>'


def _time(seconds: str, style: str = "f") -> str:
    moment = datetime.fromtimestamp(int(seconds), UTC)
    if style != "R":
        return moment.strftime(_TIME_FORMATS.get(style, "%d %B %Y %H:%M"))
    ahead = (moment - datetime.now(UTC)).total_seconds()
    units = (("day", 86400), ("hour", 3600), ("minute", 60))
    unit, length = next((pair for pair in units if abs(ahead) >= 0.9 * pair[1]), ("second", 1))
    count = round(abs(ahead) / length)
    span = f"{count} {unit}" if count == 1 else f"{count} {unit}s"
    return f"in {span}" if ahead > 0 else f"{span} ago"


def _screenshot(html: str) -> bytes:
    chromium = shutil.which("chromium")
    if chromium is None:
        raise SystemExit("Drawing messages needs chromium on the PATH.")
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        page, shot = Path(folder, "page.html"), Path(folder, "page.png")
        page.write_text(html, encoding="utf-8")
        flags = [
            "--headless",
            "--hide-scrollbars",
            "--disable-background-networking",
            "--default-background-color=00000000",
            f"--force-device-scale-factor={SCALE}",
            f"--window-size={WINDOW}",
            f"--user-data-dir={folder}/profile",
            f"--screenshot={shot}",
        ]
        if os.name == "posix" and os.geteuid() == 0:
            flags.append("--no-sandbox")  # Chromium won't start as root without it.
        done = subprocess.run([chromium, *flags, page.as_uri()], capture_output=True, text=True, timeout=60)
        if not shot.exists():
            raise SystemExit(f"Chromium drew nothing:\n{done.stderr}")
        png = BytesIO()
        with Image.open(shot) as image:
            image.crop(image.getbbox()).convert("RGB").save(png, "PNG", optimize=True)
    return png.getvalue()
