"""What the cogs need of Discord, or of a terminal that stands in for it, and how they are found."""

from collections.abc import Awaitable, Callable
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, Protocol

from discord import app_commands

from bot.caller import Caller, ChannelRef, Reply
from bot.service.service import Service

Respond = Callable[[Caller], Awaitable[Reply]]
AnyCommand = app_commands.Command[Any, ..., Any] | app_commands.Group


class Frontend(Protocol):
    """An interaction's `client`."""

    service: Service

    def caller(self, interaction: Any) -> Caller: ...

    async def answer(self, interaction: Any, respond: Respond, *, private: bool) -> None:
        """Run `respond` through the service and show its reply. `private` is what a slow one should expect."""

    async def is_member(self, guild_id: int, user_id: int) -> bool | None:
        """None: it can't be found out."""

    async def check_channel(self, interaction: Any) -> Reply:
        """Tries all that the bot needs where this was typed."""

    async def require_posting(self, channel: ChannelRef) -> None:
        """Refuses, with the remedy, if the bot can't post there."""


def load_commands() -> list[AnyCommand]:
    """By name, since imports go only downward."""
    modules = [import_module(f"cogs.{module.name}") for module in iter_modules(import_module("cogs").__path__)]
    return [command for module in modules for command in getattr(module, "COMMANDS", ())]
