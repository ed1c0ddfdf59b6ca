"""How a command reaches the service: one call, with plain values."""

from collections.abc import Awaitable, Callable
from typing import cast

import aiohttp
import discord
from discord import app_commands

from bot.admin.export_file import require_small
from bot.caller import Caller, ChannelRef, Reply
from bot.frontend import AnyCommand, Frontend
from bot.service.context import Action
from bot.service.messages import ReplyOptions
from bot.service.service import Query, Service, Work
from rules.refusal import Refusal

Interaction = discord.Interaction
Commands = tuple[AnyCommand, ...]  # A module registers those in its COMMANDS.
Channel = app_commands.AppCommandChannel | app_commands.AppCommandThread  # These need no cache.
PUBLIC, PRIVATE, ASIDE = ReplyOptions(), ReplyOptions(private=True), ReplyOptions(aside=True)
_NO_MESSAGES = (discord.ChannelType.category, discord.ChannelType.forum, discord.ChannelType.media)


def frontend_of(interaction: Interaction) -> Frontend:
    return cast(Frontend, interaction.client)


async def answer(
    interaction: Interaction, respond: Callable[[Service, Caller], Awaitable[Reply]], *, private: bool = True
) -> None:
    frontend = frontend_of(interaction)
    await frontend.answer(interaction, lambda caller: respond(frontend.service, caller), private=private)


async def play(
    interaction: Interaction, action: Action, dice: str | None = None, reply_options: ReplyOptions = PUBLIC
) -> None:
    await answer(
        interaction,
        lambda service, caller: service.play(caller, action, dice, reply_options),
        private=reply_options.private,
    )


async def change(
    interaction: Interaction, work: Work, dice: str | None = None, reply_options: ReplyOptions = PUBLIC
) -> None:
    await answer(
        interaction,
        lambda service, caller: service.change(caller, work, dice, reply_options),
        private=reply_options.private,
    )


async def query(interaction: Interaction, run_query: Query, *, private: bool = False, anywhere: bool = False) -> None:
    await answer(
        interaction, lambda service, caller: service.query(caller, run_query, anywhere=anywhere), private=private
    )


def channel_ref(channel: Channel) -> ChannelRef:
    allowed = channel.permissions
    thread = channel.type in (
        discord.ChannelType.public_thread,
        discord.ChannelType.private_thread,
        discord.ChannelType.news_thread,
    )
    sends = allowed.view_channel and (allowed.send_messages_in_threads if thread else allowed.send_messages)
    return ChannelRef(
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
