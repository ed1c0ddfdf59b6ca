"""Turns a plain message into the keyword arguments of discord.py's send and edit calls."""

from io import BytesIO
from typing import Any

import discord

from bot.message import Button, Menu, Message, Row


def payload(message: Message, *, editing: bool = False) -> dict[str, Any]:
    """Good for one call, as files are read once. An edit names every part, so that it clears what is gone."""
    users = [] if editing else [discord.Object(user_id) for user_id in message.pings]
    arguments: dict[str, Any] = {
        "content": message.text,
        "allowed_mentions": discord.AllowedMentions(everyone=False, users=users, roles=False, replied_user=False),
    }
    if message.embeds or editing:
        arguments["embeds"] = [
            discord.Embed(title=e.title or None, description=e.text, colour=e.colour) for e in message.embeds
        ]
    if message.files or editing:
        files = [discord.File(BytesIO(file.data), file.name, description=file.description) for file in message.files]
        arguments["attachments" if editing else "files"] = files
    if message.rows or editing:
        arguments["view"] = _view(message.rows) if message.rows else None
    return arguments


def _view(rows: tuple[Row, ...]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for control in row:
            view.add_item(_item(control, number))
    view.stop()  # discord.py keeps every running view in memory. Presses are routed by their ids instead.
    return view


def _item(control: Button | Menu, row: int) -> discord.ui.Item[discord.ui.View]:
    if isinstance(control, Button):
        style = discord.ButtonStyle[control.style]
        return discord.ui.Button(
            label=control.label, custom_id=control.control, style=style, disabled=control.disabled, row=row
        )
    options = [discord.SelectOption(label=c.label, value=c.value, description=c.description) for c in control.choices]
    return discord.ui.Select(
        placeholder=control.placeholder, custom_id=control.control, options=options, max_values=control.most, row=row
    )
