"""Finds the application's dice emoji, and uploads those that it lacks."""

import asyncio
import logging

import aiohttp
import discord

from bot.delivery.timing import Timing
from bot.render.emoji import NAMES

log = logging.getLogger(__name__)

RETRIES = Timing(first_retry_seconds=2, longest_retry_seconds=300, attempts=12)  # Up to about 25 minutes in all.


async def load_emoji(client: discord.Client, found: dict[str, str]) -> None:
    """Puts each emoji's markup into `found` as it becomes known. It never raises: dice can be shown as text."""
    for attempt in range(1, RETRIES.attempts + 1):
        try:
            await complete_emoji(client, found)
            return
        except Exception as error:
            if attempt == RETRIES.attempts or not _transient(error):
                reason = " ".join(f"{type(error).__name__}: {error}".split())
                log.warning("Dice are shown as text, as their emoji couldn't be loaded. %s", reason)
                return
            asked = error.retry_after if isinstance(error, discord.RateLimited) else 0
            await asyncio.sleep(max(asked, RETRIES.back_off(attempt)))


async def complete_emoji(client: discord.Client, found: dict[str, str]) -> None:
    # Listed on every attempt, as an upload whose answer was lost may have gone through.
    await _list(client, found)
    for name in NAMES:
        if name not in found:
            await _upload(client, name, found)


async def _list(client: discord.Client, found: dict[str, str]) -> None:
    found.update({emoji.name: str(emoji) for emoji in await client.fetch_application_emojis() if emoji.name in NAMES})


async def _upload(client: discord.Client, name: str, found: dict[str, str]) -> None:
    image = await asyncio.to_thread(_draw, name)
    try:
        found[name] = str(await client.create_application_emoji(name=name, image=image))
    except discord.HTTPException as error:
        if error.status != 400:
            raise
        # Names are unique, and another shard's process may have just taken this one.
        await _list(client, found)
        if name not in found:
            raise


def _draw(name: str) -> bytes:
    from bot.render.dice_images import draw_emoji  # Most starts upload nothing, and needn't load Pillow.

    return draw_emoji(name)


def _transient(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status in (408, 429)
    return isinstance(error, aiohttp.ClientError | OSError | discord.RateLimited)
