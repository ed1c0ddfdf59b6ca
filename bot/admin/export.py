"""A campaign as one readable JSON file. It holds state alone, so the same state gives the same file."""

from collections.abc import AsyncIterator, Mapping
from typing import Any

import msgspec

from bot.admin import json_file
from bot.admin.export_file import FORMAT, ahead_of_the_monsters
from bot.caller import Reply
from bot.render.replies import file_reply
from bot.service.context import CommandContext
from bot.storage.documents import decode
from bot.storage.pacing import paced
from bot.storage.records import Kind
from rules import limits
from rules.characters.character import Character
from rules.characters.speed import speed
from rules.fight import Fight
from rules.table import Table

Json = dict[str, Any]


async def export(context: CommandContext) -> Reply:
    context.table.referee_only("export the campaign, which holds the monsters' numbers")
    text = "📦 Your campaign. Keep it safe: /campaign import restores it, here or in another server."
    parts = await json_file.encode(_document(context))
    if len(parts) > 1:
        parts = await json_file.encode(_document(context), laid_out=False)
    if len(parts) > 1:
        text = (
            f"⚠️ Your campaign, whole but too large for /campaign import, which takes {limits.UPLOAD_BYTES >> 20} MB. "
            "For one that it takes, remove some monsters or prepared encounters and export again."
        )
    return file_reply(text, "campaign.json", *parts)


def _document(context: CommandContext) -> json_file.Fields:
    table, users = context.table, context.audience().users
    state = table.state

    def by_name(kind: Kind) -> AsyncIterator[object]:
        """Not through the state, which would keep each in memory."""
        return paced(decode(kind, body) for _, body in sorted(context.stored.documents[kind].items()))

    return json_file.Fields(
        format=FORMAT,
        clock=state.campaign.clock,
        settings=state.campaign.settings,
        characters=paced(character_json(table, character, users) for character in state.characters.values()),
        encounters=paced(
            _encounter(table, state.fights[place], context.channel_of(place)) for place in sorted(state.fights)
        ),
        bestiary=by_name("beast"),
        spellbook=state.campaign.spellbook,
        lights=state.campaign.lights,
        wandering=state.campaign.wandering,
        prepared=by_name("encounter"),
    )


def _plain(value: object) -> Json:
    plain: Json = msgspec.to_builtins(value, order="deterministic", str_keys=True)
    return plain


def character_json(table: Table, character: Character, users: Mapping[int, int]) -> Json:
    """Discord's ids go as strings, since many readers of JSON would round them."""
    user_id = users.get(character.player or 0)
    sheet = {key: value for key, value in _plain(character).items() if key not in ("player", "fight")}
    derived = {"pool": table.vigour(character).pool, "speed": speed(character, table.settings).walking}
    return {"name": character.name, "player": user_id and str(user_id), **derived, **sheet}


def _encounter(table: Table, fight: Fight, channel_id: int | None) -> Json:
    return {"channel": channel_id and str(channel_id), "ahead": ahead_of_the_monsters(table, fight), **_plain(fight)}
