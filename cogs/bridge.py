"""How a command reaches the service: one call, with plain values."""

from collections.abc import Awaitable, Callable
from typing import cast

import aiohttp
import discord
from discord import app_commands

from bot.admin.export_file import require_small
from bot.caller import Caller, Reply, Room
from bot.frontend import AnyCommand, Front
from bot.service.context import Action
from bot.service.outcome import Manner
from bot.service.service import Service, View, Work
from rules.refusal import Refusal

Interaction = discord.Interaction
Commands = tuple[AnyCommand, ...]  # A module registers those in its COMMANDS.
Channel = app_commands.AppCommandChannel | app_commands.AppCommandThread  # These need no cache.
PUBLIC, PRIVATE, ASIDE = Manner(), Manner(private=True), Manner(aside=True)
_NO_MESSAGES = (discord.ChannelType.category, discord.ChannelType.forum, discord.ChannelType.media)


def front(interaction: Interaction) -> Front:
    return cast(Front, interaction.client)


async def answer(
    interaction: Interaction, respond: Callable[[Service, Caller], Awaitable[Reply]], *, private: bool = True
) -> None:
    host = front(interaction)
    await host.answer(interaction, lambda caller: respond(host.service, caller), private=private)


async def play(interaction: Interaction, action: Action, dice: str | None = None, manner: Manner = PUBLIC) -> None:
    await answer(
        interaction, lambda service, caller: service.play(caller, action, dice, manner), private=manner.private
    )


async def change(interaction: Interaction, work: Work, dice: str | None = None, manner: Manner = PUBLIC) -> None:
    await answer(
        interaction, lambda service, caller: service.change(caller, work, dice, manner), private=manner.private
    )


async def look(interaction: Interaction, view: View, *, private: bool = False, anywhere: bool = False) -> None:
    await answer(interaction, lambda service, caller: service.look(caller, view, anywhere=anywhere), private=private)


def room_of(channel: Channel) -> Room:
    allowed = channel.permissions
    thread = channel.type in (
        discord.ChannelType.public_thread,
        discord.ChannelType.private_thread,
        discord.ChannelType.news_thread,
    )
    sends = allowed.view_channel and (allowed.send_messages_in_threads if thread else allowed.send_messages)
    return Room(
        channel.id,
        getattr(channel, "parent_id", None) if thread else None,
        channel.type is discord.ChannelType.private_thread,
        (sends or allowed.administrator) and channel.type not in _NO_MESSAGES,
    )


async def download(file: discord.Attachment) -> bytes:
    require_small(file.size)
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal("I couldn't fetch that file. Attach it again.") from None
