"""The one path for every command: load, authorise and apply, commit, and only then speak."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from inspect import isawaitable
from weakref import WeakValueDictionary

from cachetools import FIFOCache
from msgspec import structs

from bot.caller import EMBEDDING, Caller, ChannelRef, Reply
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.timing import Timing
from bot.delivery.transport import Transport
from bot.message import Message
from bot.render.replies import refusal
from bot.render.tracker import fitted
from bot.service.context import SYSTEM_DICE, Action, CommandContext, blank_campaign
from bot.service.layout import Layout
from bot.service.outcome import ReplyOptions, build_outcome
from bot.service.uploads import Uploads
from bot.storage.documents import UnreadableDocument
from bot.storage.errors import DuplicateInteraction, StorageError, WriteConflict
from bot.storage.store import Store
from rules.dice.source import Dice, EnteredDice
from rules.reading.faces import read_faces
from rules.refusal import Refusal

log = logging.getLogger(__name__)

Work = Callable[[CommandContext], Awaitable[None] | None]
Guard = Callable[[CommandContext], Awaitable[None]]  # Refuses before any work is done.
Query = Callable[[CommandContext], Awaitable[Reply] | Reply]
PUBLIC = ReplyOptions()
MOST_WAITING = 200
REMEMBERED_INTERACTIONS = 20_000
_ATTEMPTS = 3


class Service:
    def __init__(
        self,
        store: Store,
        transport: Transport,
        layout: Layout,
        *,
        dice: Dice = SYSTEM_DICE,
        timing: Timing | None = None,
    ) -> None:
        self.store, self.dice, self._layout = store, dice, layout
        self.dispatcher = Dispatcher(store, transport, self._draw_tracker, timing)
        self.uploads = Uploads()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[int] = Counter()
        self._seen: FIFOCache[int, None] = FIFOCache(REMEMBERED_INTERACTIONS)

    async def answer(self, caller: Caller, respond: Callable[[Caller], Awaitable[Reply]]) -> Reply:
        """Wraps every command, press and form, so that whatever goes wrong becomes a private reply."""
        if caller.interaction_id in self._seen:
            return Reply()  # Redelivered. Any word now could take the place of the first delivery's answer.
        self._seen[caller.interaction_id] = None
        if self._waiting[caller.user_id] >= MOST_WAITING:
            return refusal(f"You have {MOST_WAITING} commands waiting, which is the limit. Let them finish first.")
        self._waiting[caller.user_id] += 1
        try:
            return await respond(caller)
        except Exception as error:
            return refusal(_error_text(caller, error))
        finally:
            self._waiting[caller.user_id] -= 1
            if not self._waiting[caller.user_id]:
                del self._waiting[caller.user_id]

    def answered(self, reply: Reply, delivered: bool) -> None:
        """A public reply that didn't reach its interaction is posted to the channel instead."""
        if reply.held is not None:
            self.dispatcher.answered(reply.held, delivered)

    def with_new_id(self, caller: Caller) -> Caller:
        """For a command that commits several times. Each needs an id of its own, and no interaction's is negative."""
        return structs.replace(caller, interaction_id=-self.store.post_id())

    async def query(self, caller: Caller, run_query: Query, *, anywhere: bool = False) -> Reply:
        """Changes nothing, and waits for nobody."""
        reply = run_query(await self.load_context(caller, anywhere=anywhere))
        return await reply if isawaitable(reply) else reply

    async def play(
        self,
        caller: Caller,
        action: Action,
        faces: str | None = None,
        reply_options: ReplyOptions = PUBLIC,
        guard: Guard | None = None,
    ) -> Reply:
        def work(context: CommandContext) -> None:
            action(context.table)

        return await self.change(caller, work, faces, reply_options=reply_options, guard=guard)

    async def change(
        self,
        caller: Caller,
        work: Work,
        faces: str | None = None,
        reply_options: ReplyOptions = PUBLIC,
        guard: Guard | None = None,
    ) -> Reply:
        """Commits all that `work` does to a context, or none of it."""
        for _ in range(_ATTEMPTS):
            dice = EnteredDice(read_faces(faces) if faces else (), self.dice)
            async with self._locked_context(caller, dice, anywhere=reply_options.anywhere) as context:
                try:
                    return await self._apply(context, work, dice, reply_options=reply_options, guard=guard)
                except WriteConflict:
                    log.warning("Campaign %d was changed by another process", context.stored.id)
        raise StorageError("The campaign keeps being changed from elsewhere.")

    async def delete(self, caller: Caller, authorise: Callable[[CommandContext], None]) -> None:
        async with self._locked_context(caller, self.dice) as context:
            authorise(context)
            await self.store.delete(context.stored.id)
            self.dispatcher.forget(context.stored.id)

    async def load_context(self, caller: Caller, *, anywhere: bool = False) -> CommandContext:
        return await self._load_context(caller, await self._find(caller, anywhere), self.dice)

    async def _apply(
        self,
        context: CommandContext,
        work: Work,
        dice: EnteredDice,
        reply_options: ReplyOptions,
        guard: Guard | None,
    ) -> Reply:
        stored, entered = context.stored, bool(dice.unused)
        if guard:
            await guard(context)
        # Someone may become the referee by the very command that has their dice.
        if entered and context.actor.refereed:
            _require_own_dice(context)
        if isawaitable(working := work(context)):
            await working
        campaignless = reply_options.anywhere and not stored.step
        if entered and not campaignless:
            _require_own_dice(context)
        change, reply = build_outcome(context, reply_options, dice, self._layout)
        if campaignless:
            return Reply(reply.messages, reply.private)
        await self.store.commit(change)
        if change.erases:
            self.dispatcher.forget_parked(stored.id)
        self.dispatcher.enqueue(change.posts)
        return reply

    @asynccontextmanager
    async def _locked_context(
        self, caller: Caller, dice: Dice, *, anywhere: bool = False
    ) -> AsyncIterator[CommandContext]:
        """One command at a time in a campaign, or in a channel that has none yet."""
        while True:
            found = await self._find(caller, anywhere)
            key = found or caller.channel.parent_id or caller.channel.id
            async with self._locks.setdefault(key, asyncio.Lock()):
                if found == await self._find(caller, anywhere):
                    yield await self._load_context(caller, found, dice)
                    return

    async def _find(self, caller: Caller, anywhere: bool) -> int | None:
        if caller.guild_id is None:
            if not anywhere:
                raise Refusal(_IN_A_SERVER)
            return None
        found = await self.store.find(caller.guild_id, caller.channel.id)
        if found is None and caller.channel.parent_id:
            return await self.store.find(caller.guild_id, caller.channel.parent_id)
        return found

    async def _load_context(self, caller: Caller, campaign_id: int | None, dice: Dice) -> CommandContext:
        stored = await self.store.load(campaign_id) if campaign_id else None
        return CommandContext(caller, stored or blank_campaign(caller.guild_id or 0), self.store, dice)

    async def _draw_tracker(self, campaign_id: int, channel_id: int) -> Message | None:
        stored = await self.store.load(campaign_id)
        if stored is None or channel_id not in stored.channels:
            return None
        nobody = Caller(
            interaction_id=0, command="", user_id=0, name="", guild_id=stored.guild_id, channel=ChannelRef(channel_id)
        )
        context = CommandContext(nobody, stored, self.store)
        fight, embeds = context.table.fight, EMBEDDING not in stored.channels[channel_id].told
        if fight is None:
            return None
        rows = self._layout.tracker_rows(context.table, fight, stored)
        return fitted(context.table, fight, context.audience(), rows, embeds=embeds)


_IN_A_SERVER = "Campaigns live in a server's channels, so use this where your game is. Here, /roll and /help work."


def _require_own_dice(context: CommandContext) -> None:
    if context.table.settings.own_dice != "everyone" and not context.table.actor.referee:
        raise Refusal(
            "Only a referee may enter real dice here. Leave out dice and I will roll, "
            "or ask a referee for /campaign rules name:own_dice value:everyone."
        )


def _error_text(caller: Caller, error: Exception) -> str:
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, DuplicateInteraction):
        return "That command has already been carried out. See its result with /log."
    if isinstance(error, StorageError):
        log.error("/%s failed: %s", caller.command, error)
        return f"{error} Nothing was changed. Try again, or tell whoever hosts the bot."
    if isinstance(error, UnreadableDocument):
        log.error("/%s in channel %d: %s", caller.command, caller.channel.id, error)
        return (
            "Part of this campaign's stored data is damaged, and nothing was changed. "
            "A referee can restore an export with /campaign import, or the host a backup."
        )
    log.error("/%s failed", caller.command, exc_info=error)
    return "Something went wrong on my side, and nothing was changed. It is logged; try again, or tell the bot's host."
