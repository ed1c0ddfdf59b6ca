"""A menu shows its last choice until its message is edited, and choosing the same again sends nothing."""

import asyncio
import logging
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.delivery.timing import Timing
from bot.discord.connection import FAILURES
from bot.discord.transport import ORIGINAL, webhook

log = logging.getLogger(__name__)

PANELS = 10_000
_LONGEST_WAIT = 1.0


def is_choice(interaction: discord.Interaction) -> bool:
    return interaction.type is discord.InteractionType.component and "values" in (interaction.data or {})


def same_controls(message: discord.Message) -> discord.ui.View | discord.ui.LayoutView:
    view = discord.ui.View.from_message(message, timeout=None)
    view.stop()
    return view


class Menus:
    """A choice that opens a form can't also edit its panel. The interaction that last drew the panel can."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._tokens: TTLCache[int, str] = TTLCache(PANELS, Timing().token_seconds)  # By message.
        self._resetting: dict[int, asyncio.Event] = {}

    def drawn(self, message_id: int, token: str) -> None:
        self._tokens[message_id] = token

    async def reset(self, message: discord.Message) -> None:
        if not (token := self._tokens.get(message.id)):
            return
        done = self._resetting[message.id] = asyncio.Event()
        try:
            await webhook(self._client, token).edit_message(ORIGINAL, view=same_controls(message))
        except FAILURES as error:
            log.info("A menu couldn't be reset: %s", error)
        finally:
            done.set()
            self._resetting.pop(message.id, None)

    async def wait_for_reset(self, message_id: int) -> None:
        """Else the old controls could land on top of the new."""
        if done := self._resetting.get(message_id):
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), _LONGEST_WAIT)
