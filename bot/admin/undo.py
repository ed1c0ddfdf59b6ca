"""Taking back a place's latest change, by restoring the snapshots from before it."""

import asyncio
from itertools import accumulate

from bot.render.secrecy import for_players, is_all_hidden
from bot.service.context import CommandContext
from bot.storage.documents import all_within, decode_events, open_state, up_to_date
from bot.storage.journal import UNDO_REACH
from bot.storage.pacing import paced
from bot.storage.records import Entry
from bot.storage.snapshots import Snapshot, decode_snapshots
from rules.campaign import State
from rules.consistency import first_conflict
from rules.dice.source import Roll
from rules.events.base import Who
from rules.events.bookkeeping import Undone
from rules.refusal import Refusal

_BY_HAND = "Put it right by hand with /ref set."


async def undo(context: CommandContext) -> None:
    erasing = await context.store.erasures.pending(context.stored.id)  # First, since they go on meanwhile.
    entry = await context.store.journal.latest_change(context.stored.id, context.place)
    if entry is None:
        raise Refusal("There is nothing to undo in this channel. See what has happened with /log.")
    _require_allowed(context, entry)
    later = await context.store.journal.since(context.stored.id, entry.step + 1, context.place)
    awaits = {one.erasure.kind for one in erasing if entry.step <= one.next_step}
    if entry.images is None or "snapshots" in awaits or _greatest_depth(later) >= UNDO_REACH:
        raise Refusal(
            f"Undo reaches back {UNDO_REACH} steps, and never past an import or a command by someone who has since "
            f"had their data deleted. {_BY_HAND}"
        )
    if awaits:
        raise Refusal("I am still deleting someone's data from the log. Try again in a moment.")
    state = await _restored(context, entry, await _decoded(entry.images))
    if problem := await asyncio.to_thread(first_conflict, state):
        between = await _what_came_between(context, entry, None)
        raise Refusal(f"/{entry.command} can't be undone after {between}. {problem} {_BY_HAND}")
    context.replace_state(state).emit(await asyncio.to_thread(_undone, entry))
    context.undoes = entry.step


def _undone(entry: Entry) -> Undone:
    events = decode_events(entry.events)
    involved = {(one.character, one.monster): one for one in all_within(events, Who)}
    shown, rolls = list(all_within(for_players(events), Roll)), all_within(events, Roll)
    in_the_open = set(map(id, shown))
    return Undone(
        entry.command,
        entry.seat,
        tuple(shown),
        tuple(involved.values()),
        hidden_rolls=tuple(roll for roll in rolls if id(roll) not in in_the_open),
        hidden=is_all_hidden(events),
    )


async def _decoded(images: bytes) -> list[Snapshot]:
    """Those of a whole party or bestiary take a while to unpack, and zlib lets the loop run meanwhile."""
    return await asyncio.to_thread(decode_snapshots, images)


async def _restored(context: CommandContext, entry: Entry, snapshots: list[Snapshot]) -> State:
    documents = {kind: dict(bodies) for kind, bodies in context.stored.documents.items()}
    async for snapshot in paced(snapshots):
        after = snapshot.after and up_to_date(snapshot.kind, snapshot.after)  # An earlier release may have written it.
        if documents[snapshot.kind].pop(snapshot.key, None) != after:
            between = await _what_came_between(context, entry, snapshot)
            raise Refusal(
                f"/{entry.command} can't be undone: {between} has since changed the same {snapshot.kind}. {_BY_HAND}"
            )
        if snapshot.before is not None:
            documents[snapshot.kind][snapshot.key] = up_to_date(snapshot.kind, snapshot.before)
    return await asyncio.to_thread(open_state, documents)


def _greatest_depth(later: list[Entry]) -> int:
    """The most changes that ever lay on top of an entry. Pruning runs only now and then, but the reach is exact."""
    return max(accumulate({"aside": 0, "undo": -1}.get(entry.turn, 1) for entry in later), default=0)


def _require_allowed(context: CommandContext, entry: Entry) -> None:
    if context.actor.referee:
        return
    ask = "Ask a referee." if context.actor.refereed else "A referee can: name one with /campaign referee."
    if entry.seat != context.seat:
        raise Refusal(f"The latest change here is someone else's, so you can't undo it. {ask}")
    if entry.rolled:
        raise Refusal(f"Your /{entry.command} rolled dice, and a player can't undo a roll. {ask}")


async def _what_came_between(context: CommandContext, entry: Entry, snapshot: Snapshot | None) -> str:
    for later in reversed(await context.store.journal.since(context.stored.id, entry.step + 1)):
        touched = {(other.kind, other.key) for other in await _decoded(later.images)} if later.images else set()
        if touched and (snapshot is None or (snapshot.kind, snapshot.key) in touched):
            if not context.actor.referee and is_all_hidden(decode_events(later.events)):
                break
            return f"/{later.command} in another channel (undo that first)"
    return "something in another channel"
