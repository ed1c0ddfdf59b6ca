"""/campaign check: tries in one channel all that the bot needs of Discord, and tidies up."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from io import BytesIO
from typing import Any

import discord

from bot.caller import Caller, ChannelRef
from bot.discord.access import posting_remedy
from bot.discord.connection import FAILURES
from bot.discord.emoji import complete_emoji
from bot.discord.transport import DiscordTransport
from bot.render.access import LOCKED, PINS_FULL, Finding, allow_me, discord_said
from bot.render.emoji import FACES, NAMES, die_name
from rules.refusal import Refusal

_TEXT = "Trying what works here. This message will go in a moment."
_REMEDIES = {160005: LOCKED, 30003: PINS_FULL}  # By Discord's code.
_WITH_A_POST = ("Editing", "Embedding cards", "Attaching files", "Pinning")
_EMOJI = "Showing dice emoji"
EMOJI_SECONDS = 20
PROBE_SECONDS = 10


class Checker:
    def __init__(self, client: discord.Client, transport: DiscordTransport, emoji: dict[str, str]) -> None:
        self._client, self._transport, self._emoji = client, transport, emoji
        self._busy: set[int] = set()

    async def check(self, caller: Caller) -> list[Finding]:
        channel = self._client.get_partial_messageable(caller.channel.id)
        if channel.id in self._busy:
            raise Refusal("I am checking this channel already. Wait for that answer.")
        self._busy.add(channel.id)
        posted: list[discord.Message] = []
        try:
            findings = await self._try_channel(channel, posting_remedy(self._client, caller), posted)
        finally:
            self._busy.discard(channel.id)
            tidying = await _tidy(posted)
        return [*findings, await self._try_emoji(), *tidying]

    async def require_posting(self, channel: ChannelRef) -> None:
        """Permissions don't tell: a private thread grants them all, and still shuts the bot out."""
        try:
            async with asyncio.timeout(PROBE_SECONDS):
                posted = await self._client.get_partial_messageable(channel.id).send(_TEXT, silent=True)
        except FAILURES as error:
            if not isinstance(error, discord.HTTPException) or error.status >= 500:
                raise Refusal("Discord didn't answer when I tried that channel. Try again.") from error
            remedy = "Mention me there once to add me" if channel.private_thread else "Let me view it and send messages"
            raise Refusal(
                f"I can't post in that channel. {remedy}, or name another. /campaign check there says more."
            ) from error
        await _tidy([posted])

    async def _try_channel(
        self, channel: discord.PartialMessageable, remedy: str | None, posted: list[discord.Message]
    ) -> list[Finding]:
        async def post(**parts: Any) -> None:
            posted.append(await channel.send(_TEXT, silent=True, **parts))

        async def embed() -> None:
            await post(embed=discord.Embed(description="A card looks like this."))
            if not posted[-1].embeds:  # Discord may drop it without an error.
                raise _Dropped

        posting = await _try("Posting", post(), remedy)
        if not posted:
            return [posting, *(Finding(what, "skipped") for what in _WITH_A_POST)]
        editing, embeds, files, pinning = _WITH_A_POST
        return [
            posting,
            await _try(editing, posted[0].edit(content=f"{_TEXT} ✏️"), None),
            await _try(embeds, embed(), allow_me("Embed Links")),
            await _try(files, post(file=discord.File(BytesIO(_TEXT.encode()), "check.txt")), allow_me("Attach Files")),
            await _try(pinning, self._pin(posted), allow_me("Pin Messages"))
            if self._transport.has_pins(channel.id)
            else Finding(pinning, "skipped", "A voice channel's chat has no pins, and play needs none."),
        ]

    async def _pin(self, posted: list[discord.Message]) -> None:
        """Discord announces a pin in a message of its own, which must be tidied away too."""
        message = posted[0]
        await message.pin()
        with suppress(*FAILURES):  # Deleting the message unpins it, and the notice is only untidy.
            async for later in message.channel.history(after=message, limit=20):
                about = later.reference.message_id if later.reference else None
                if later.type is discord.MessageType.pins_add and about == message.id:
                    posted.append(later)

    async def _try_emoji(self) -> Finding:
        found: dict[str, str] = {}  # Afresh, as one may have been deleted in the developer portal.
        try:
            async with asyncio.timeout(EMOJI_SECONDS):
                await complete_emoji(self._client, found)
        except TimeoutError:
            remark = f"{len(found)} of {len(NAMES)} are uploaded so far. Check again in a minute."
            return Finding(_EMOJI, "fails", remark)
        except FAILURES as error:
            mend = "Dice are shown as figures. The bot's host can look at Emojis in the developer portal."
            return Finding(_EMOJI, "fails", f"{discord_said(str(error))} {mend}")
        self._emoji.update(found)
        return Finding(_EMOJI, "works", " ".join(found[die_name(face)] for face in FACES))


class _Dropped(Exception):
    """The request was taken, but not all of it was done."""


async def _try(what: str, request: Awaitable[object], remedy: str | None) -> Finding:
    """`remedy` is for when Discord forbids it."""
    try:
        await request
    except _Dropped:
        return Finding(what, "fails", remedy or "")
    except FAILURES as error:
        known = _REMEDIES.get(error.code) if isinstance(error, discord.HTTPException) else None
        likely = remedy if isinstance(error, discord.Forbidden) and error.code in (50001, 50013) else None
        return Finding(what, "fails", known or likely or discord_said(str(error) or type(error).__name__))
    return Finding(what, "works")


async def _tidy(posted: list[discord.Message]) -> list[Finding]:
    """Reports only a failure."""
    findings = [await _try("Tidying up", message.delete(), None) for message in posted]
    return [finding for finding in findings if finding.verdict == "fails"][:1]
