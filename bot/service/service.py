"""The one path for every command: load, authorise and apply, commit, and only then speak."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from inspect import isawaitable
from weakref import WeakValueDictionary

from msgspec import structs

from bot.buttons.controls import Control, require_fresh
from bot.caller import EMBEDDING, Caller, Reply, Room
from bot.delivery.dispatcher import Courier
from bot.delivery.timing import Pace
from bot.delivery.transport import Transport
from bot.message import Message
from bot.render.text import refusal
from bot.render.tracker import tracker
from bot.service.context import SYSTEM_DICE, Action, Sitting, blank_ledger
from bot.service.outcome import Manner, conclude
from bot.service.uploads import Uploads
from bot.storage.documents import Unreadable
from bot.storage.errors import Outdated, Repeated, StorageTrouble
from bot.storage.store import Store
from rules.dice.source import Dice, EnteredDice
from rules.reading.faces import read_faces
from rules.refusal import Refusal

log = logging.getLogger(__name__)

Work = Callable[[Sitting], Awaitable[None] | None]
View = Callable[[Sitting], Awaitable[Reply] | Reply]
PUBLIC = Manner()
MOST_WAITING = 200
REMEMBERED_INTERACTIONS = 20_000
_ATTEMPTS = 3


class Service:
    def __init__(self, store: Store, transport: Transport, dice: Dice = SYSTEM_DICE, pace: Pace | None = None) -> None:
        self.store, self.dice = store, dice
        self.courier = Courier(store, transport, self._draw_tracker, pace)
        self.uploads = Uploads()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[int] = Counter()
        self._seen: dict[int, None] = {}

    async def answer(self, caller: Caller, respond: Callable[[Caller], Awaitable[Reply]]) -> Reply:
        """Wraps every command, press and form, so that whatever goes wrong becomes a private reply."""
        if caller.interaction_id in self._seen:
            return Reply()  # Redelivered. Any word now could take the place of the first delivery's answer.
        self._seen[caller.interaction_id] = None
        if len(self._seen) > REMEMBERED_INTERACTIONS:
            self._seen = dict.fromkeys(list(self._seen)[REMEMBERED_INTERACTIONS // 2 :])
        if self._waiting[caller.user_id] >= MOST_WAITING:
            return refusal(f"You have {MOST_WAITING} commands waiting, which is the limit. Let them finish first.")
        self._waiting[caller.user_id] += 1
        try:
            return await respond(caller)
        except Exception as error:
            return refusal(_apology(caller, error))
        finally:
            self._waiting[caller.user_id] -= 1
            if not self._waiting[caller.user_id]:
                del self._waiting[caller.user_id]

    def answered(self, reply: Reply, delivered: bool) -> None:
        """A public reply that didn't reach its interaction is posted to the channel instead."""
        if reply.held is not None:
            self.courier.answered(reply.held, delivered)

    def once_more(self, caller: Caller) -> Caller:
        """For a command that commits several times. Each needs an id of its own, and no interaction's is negative."""
        return structs.replace(caller, interaction_id=-self.store.post_id())

    async def look(self, caller: Caller, view: View, *, anywhere: bool = False) -> Reply:
        """Changes nothing, and waits for nobody."""
        reply = view(await self.sit(caller, anywhere=anywhere))
        return await reply if isawaitable(reply) else reply

    async def play(
        self,
        caller: Caller,
        action: Action,
        faces: str | None = None,
        manner: Manner = PUBLIC,
        control: Control | None = None,
    ) -> Reply:
        def work(sitting: Sitting) -> None:
            action(sitting.table)

        return await self.change(caller, work, faces, manner, control)

    async def change(
        self,
        caller: Caller,
        work: Work,
        faces: str | None = None,
        manner: Manner = PUBLIC,
        control: Control | None = None,
    ) -> Reply:
        """Commits all that `work` does to a sitting, or none of it."""
        for _ in range(_ATTEMPTS):
            dice = EnteredDice(read_faces(faces) if faces else (), self.dice)
            async with self._turn_at(caller, dice, anywhere=manner.anywhere) as sitting:
                try:
                    return await self._apply(sitting, work, dice, manner, control)
                except Outdated:
                    log.warning("Campaign %d was changed by another process", sitting.ledger.id)
        raise StorageTrouble("The campaign keeps being changed from elsewhere.")

    async def delete(self, caller: Caller, authorise: Callable[[Sitting], None]) -> None:
        async with self._turn_at(caller, self.dice) as sitting:
            authorise(sitting)
            await self.store.delete(sitting.ledger.id)
            self.courier.forget(sitting.ledger.id)

    async def sit(self, caller: Caller, *, anywhere: bool = False) -> Sitting:
        return await self._sit(caller, await self._find(caller, anywhere), self.dice)

    async def _apply(
        self, sitting: Sitting, work: Work, dice: EnteredDice, manner: Manner, control: Control | None
    ) -> Reply:
        ledger, entered = sitting.ledger, bool(dice.unused)
        if control:
            fresh = control.stamp == ledger.step
            since = [] if fresh else await self.store.journal.since(ledger.id, control.stamp, sitting.place)
            require_fresh(control, ledger, since, sitting.seat)
        # Someone may become the referee by the very command that has their dice.
        if entered and sitting.actor.refereed:
            _require_own_dice(sitting)
        if isawaitable(working := work(sitting)):
            await working
        campaignless = manner.anywhere and not ledger.step
        if entered and not campaignless:
            _require_own_dice(sitting)
        change, reply = conclude(sitting, manner, dice)
        if campaignless:
            return Reply(reply.messages, reply.private)
        await self.store.commit(change)
        if change.erases:
            self.courier.forget_parked(ledger.id)
        self.courier.take(change.posts)
        return reply

    @asynccontextmanager
    async def _turn_at(self, caller: Caller, dice: Dice, *, anywhere: bool = False) -> AsyncIterator[Sitting]:
        """One command at a time in a campaign, or in a channel that has none yet."""
        while True:
            found = await self._find(caller, anywhere)
            key = found or caller.room.parent_id or caller.room.id
            async with self._locks.setdefault(key, asyncio.Lock()):
                if found == await self._find(caller, anywhere):
                    yield await self._sit(caller, found, dice)
                    return

    async def _find(self, caller: Caller, anywhere: bool) -> int | None:
        if caller.guild_id is None:
            if not anywhere:
                raise Refusal(_IN_A_SERVER)
            return None
        found = await self.store.find(caller.guild_id, caller.room.id)
        if found is None and caller.room.parent_id:
            return await self.store.find(caller.guild_id, caller.room.parent_id)
        return found

    async def _sit(self, caller: Caller, campaign_id: int | None, dice: Dice) -> Sitting:
        ledger = await self.store.load(campaign_id) if campaign_id else None
        return Sitting(caller, ledger or blank_ledger(caller.guild_id or 0), self.store, dice)

    async def _draw_tracker(self, campaign_id: int, channel_id: int) -> Message | None:
        ledger = await self.store.load(campaign_id)
        if ledger is None or channel_id not in ledger.channels:
            return None
        nobody = Caller(
            interaction_id=0, command="", user_id=0, name="", guild_id=ledger.guild_id, room=Room(channel_id)
        )
        sitting = Sitting(nobody, ledger, self.store)
        fight, embeds = sitting.table.fight, EMBEDDING not in ledger.channels[channel_id].told
        return tracker(sitting.table, fight, sitting.audience(), sitting.controls, embeds=embeds) if fight else None


_IN_A_SERVER = "Campaigns live in a server's channels, so use this where your game is. Here, /roll and /help work."


def _require_own_dice(sitting: Sitting) -> None:
    if sitting.table.settings.own_dice != "everyone" and not sitting.table.actor.referee:
        raise Refusal(
            "Only a referee may enter real dice here. Leave out dice and I will roll, "
            "or ask a referee for /campaign rules name:own_dice value:everyone."
        )


def _apology(caller: Caller, error: Exception) -> str:
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, Repeated):
        return "That command has already been carried out. See its result with /log."
    if isinstance(error, StorageTrouble):
        log.error("/%s failed: %s", caller.command, error)
        return f"{error} Nothing was changed. Try again, or tell whoever hosts the bot."
    if isinstance(error, Unreadable):
        log.error("/%s in channel %d: %s", caller.command, caller.room.id, error)
        return (
            "Part of this campaign's stored data is damaged, and nothing was changed. "
            "A referee can restore an export with /campaign import, or the host a backup."
        )
    log.error("/%s failed", caller.command, exc_info=error)
    return "Something went wrong on my side, and nothing was changed. It is logged; try again, or tell the bot's host."
