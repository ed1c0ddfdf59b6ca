"""The one path for every command: load, authorise and apply, commit, and only then speak."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from inspect import isawaitable
from weakref import WeakValueDictionary

from cachetools import FIFOCache, LRUCache
from msgspec import structs

from bot.caller import THE_BOT, Caller, ChannelRef, Reply
from bot.delivery.card_messages import Drawing
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.timing import Timing
from bot.delivery.transport import Transport
from bot.render.access import posts_waiting
from bot.render.replies import refusal
from bot.render.results import result_messages
from bot.service.card_drawing import draw_card
from bot.service.card_outcomes import card_outcome, timer_outcome
from bot.service.context import SYSTEM_DICE, Action, CommandContext, blank_campaign
from bot.service.effort import Effort, effort_of, is_large, open_if_large, prepare_the_process
from bot.service.errors import error_text
from bot.service.layout import Layout
from bot.service.messages import Outcome, ReplyOptions, Surroundings
from bot.service.outcome import build_outcome
from bot.service.turn_timer import Clock, Scheduler
from bot.service.uploads import Uploads
from bot.storage.errors import StorageError, WriteConflict
from bot.storage.records import StoredCampaign
from bot.storage.store import Store
from rules.actions.settling import settle
from rules.dice.source import Dice, EnteredDice
from rules.reading.faces import read_faces
from rules.refusal import NoCharacter, Refusal

log = logging.getLogger(__name__)

Work = Callable[[CommandContext], Awaitable[None] | None]
Guard = Callable[[CommandContext], Awaitable[None]]  # Refuses before any work is done.
Query = Callable[[CommandContext], Awaitable[Reply] | Reply]
PUBLIC = ReplyOptions()
MOST_WAITING = 200
REMEMBERED_INTERACTIONS = 20_000
REMEMBERED_CHANNELS = 10_000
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
        self.dispatcher = Dispatcher(store, transport, self._draw, timing)
        self.clock: Clock = time.time
        self.scheduler = Scheduler(self._on_due, lambda: self.clock())
        self.emoji: dict[str, str] = {}  # A front end fills it in.
        self.uploads = Uploads()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[int] = Counter()
        self._seen: FIFOCache[int, None] = FIFOCache(REMEMBERED_INTERACTIONS)
        self._followers: LRUCache[int, int] = LRUCache(
            REMEMBERED_CHANNELS
        )  # Public replies that no commit has counted.

    async def start(self) -> None:
        """Takes up the posts and timers that earlier processes left. Call it before any command."""
        prepare_the_process()
        await self.dispatcher.start()
        for timer in await self.store.cards.timers():
            self.scheduler.schedule(*timer)

    async def stop(self) -> None:
        await self.scheduler.stop()
        await self.dispatcher.stop()

    async def answer(self, caller: Caller, respond: Callable[[Caller], Awaitable[Reply]]) -> Reply:
        """Wraps every command, press and form, so that whatever goes wrong becomes a private reply."""
        if caller.interaction_id in self._seen:
            return Reply()  # Redelivered. Any word now could take the place of the first delivery's answer.
        self._seen[caller.interaction_id] = None
        if self._waiting[caller.user_id] >= MOST_WAITING:
            return refusal(f"You have {MOST_WAITING} commands waiting, which is the limit. Let them finish first.")
        self._waiting[caller.user_id] += 1
        try:
            reply = await respond(caller)
            if not reply.private and reply.held is None:
                self._followers[caller.channel.id] = self._followers.get(caller.channel.id, 0) + len(reply.messages)
            if reply.held is not None:
                await self.dispatcher.wait_for_earlier_cards(reply.held)
            return reply
        except NoCharacter:
            return self._layout.offer_a_character()
        except Exception as error:
            return refusal(error_text(caller, error))
        finally:
            self._waiting[caller.user_id] -= 1
            if not self._waiting[caller.user_id]:
                del self._waiting[caller.user_id]

    def answered(
        self, reply: Reply, delivered: bool, *, message_id: int | None = None, token: str | None = None
    ) -> None:
        """A public reply that didn't reach its interaction is posted to the channel instead."""
        if reply.held is None:
            return
        if not any(message.card for message in reply.messages):
            self.dispatcher.answered(reply.held, delivered and bool(reply.messages))
        elif delivered and message_id:
            self.dispatcher.answered_with_card(reply.held, message_id, reply.messages[0], token)
        else:
            self.dispatcher.answered(reply.held, False)

    async def post_card(self, caller: Caller, prepare: Callable[[CommandContext], Sequence[str]]) -> Reply:
        """Posts the card afresh, with these lines for its log, and changes nothing else."""
        async with self._locked_context(caller, self.dice) as context:
            lines, surroundings = prepare(context), self._surroundings(context)
            return await self._commit(context, await effort_of(context).run(card_outcome, context, lines, surroundings))

    def with_new_id(self, caller: Caller) -> Caller:
        """For a command that commits several times. Each needs an id of its own, and no interaction's is negative."""
        return structs.replace(caller, interaction_id=-self.store.post_id())

    async def query(self, caller: Caller, run_query: Query, *, anywhere: bool = False) -> Reply:
        """Changes nothing, and waits for nobody."""
        context = await self.load_context(caller, anywhere=anywhere)
        reply = await effort_of(context).run(run_query, context)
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
        stored, entered, run = context.stored, bool(dice.unused), effort_of(context).run
        if guard:
            await guard(context)
        # Someone may become the referee by the very command that has their dice.
        if entered and context.actor.refereed:
            _require_own_dice(context)
        if isawaitable(working := await run(work, context)):
            await working
        await run(settle, context.table)
        campaignless = reply_options.anywhere and not stored.step
        if entered and not campaignless:
            _require_own_dice(context)
        if steps := {*context.erased_from_cards, *filter(None, [context.undoes])}:
            context.retired_cards = await self.store.cards.retired_with(stored.id, steps)
        outcome = await run(build_outcome, context, reply_options, dice, surroundings=self._surroundings(context))
        if campaignless:  # There is no outbox, so the reply must hold all of a long result.
            private = outcome.reply.private
            return Reply(result_messages(context.table, context.audience(private=private), dice), private)
        return await self._commit(context, outcome)

    @asynccontextmanager
    async def _locked_context(
        self, caller: Caller, dice: Dice, *, anywhere: bool = False
    ) -> AsyncIterator[CommandContext]:
        """One command at a time in a campaign, or in a channel that has none yet."""
        while True:
            found = await self._find(caller, anywhere)
            key = found or caller.channel.parent_id or caller.channel.id
            async with self._locks.setdefault(key, asyncio.Lock()):
                if caller.in_time and not await caller.in_time():
                    raise Refusal("That reached me too late, and nothing was changed. Try again.")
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
        context = CommandContext(caller, stored or blank_campaign(caller.guild_id or 0), self.store, dice)
        context.emoji = self.emoji
        await open_if_large(context)
        return context

    async def _draw(self, campaign_id: int, card_id: int) -> Drawing:
        stored = await self.store.load(campaign_id)
        card = stored and (stored.cards.get(card_id) or await self.store.cards.retired(campaign_id, card_id))
        if not (stored and card):
            return Drawing(None, retired=True)
        channel = stored.channels.get(card.channel_id)
        effort = Effort(channel is not None and not card.retired and is_large(stored, channel.place))
        return await effort.run(draw_card, stored, card, self._layout, emoji=self.emoji)

    async def _on_due(self, campaign_id: int, channel_id: int) -> None:
        stored = await self.store.load(campaign_id)
        card = stored and stored.card_in(channel_id)
        if not (stored and card and card.timer):
            return
        caller = Caller(
            interaction_id=-self.store.post_id(),
            command="round resolve",
            user_id=THE_BOT,
            name="",
            guild_id=stored.guild_id,
            channel=ChannelRef(channel_id, private_thread=card.timer.private_thread),
            lacks=stored.channels[channel_id].told,
        )
        dice = EnteredDice((), self.dice)
        async with self._locked_context(caller, dice) as context:
            if outcome := await effort_of(context).run(timer_outcome, context, dice, self._surroundings(context)):
                self.answered(await self._commit(context, outcome), delivered=False)
            self._schedule(await self.store.load(campaign_id) or stored, channel_id)

    def _surroundings(self, context: CommandContext) -> Surroundings:
        card = context.stored.card_in(context.channel.id)
        waiting = card is not None and self.dispatcher.is_waiting(card)
        return Surroundings(
            self._layout, int(self.clock()), None if waiting else self._followers.get(context.channel.id, 0)
        )

    async def _commit(self, context: CommandContext, outcome: Outcome) -> Reply:
        change, reply = outcome
        await self.store.commit(change)
        if change.erases and change.erases.parked_posts:
            self.dispatcher.forget_parked(change.after.id)
        if change.undoes:
            self.dispatcher.forget_step(change.after.id, change.undoes)
        elsewhere = {post.channel_id for post in change.posts if post.kind != "redraw"} - {context.caller.channel.id}
        if (behind := sorted(filter(self.dispatcher.is_behind, elsewhere))) and context.actor.referee:
            reply = structs.replace(reply, private_followups=(*reply.private_followups, posts_waiting(behind)))
        self.dispatcher.enqueue(change.posts, reply.held)
        self._followers.pop(context.channel.id, None)
        for channel_id in {card.channel_id for card in change.cards}:
            self._schedule(change.after, channel_id)
        return reply

    def _schedule(self, stored: StoredCampaign, channel_id: int) -> None:
        card = stored.card_in(channel_id)
        self.scheduler.schedule(stored.id, channel_id, card.timer.due if card and card.timer else None)


_IN_A_SERVER = "Campaigns live in a server's channels, so use this where your game is. Here, /roll and /help work."


def _require_own_dice(context: CommandContext) -> None:
    if context.table.settings.own_dice != "everyone" and not context.table.actor.referee:
        raise Refusal(
            "Only a referee may enter real dice here. Leave out dice and I will roll, "
            "or ask a referee for /campaign rules name:own_dice value:everyone."
        )
