"""Taking back a place's latest change, by restoring its before-images."""

from itertools import accumulate

from bot.service.context import Sitting
from bot.service.snapshots import Image, read_images
from bot.storage.documents import all_within, decode_events, open_state
from bot.storage.journal import UNDO_REACH
from bot.storage.records import Entry
from rules.consistency import first_problem
from rules.dice.source import Roll
from rules.events.base import Who
from rules.events.bookkeeping import Undone
from rules.refusal import Refusal

_BY_HAND = "Put it right by hand with /ref set."


async def undo(sitting: Sitting) -> None:
    entry = await sitting.store.journal.latest_change(sitting.ledger.id, sitting.place)
    if entry is None:
        raise Refusal("There is nothing to undo in this channel. See what has happened with /log.")
    _require_allowed(sitting, entry)
    later = await sitting.store.journal.since(sitting.ledger.id, entry.step + 1, sitting.place)
    if entry.images is None or _deepest_buried(later) >= UNDO_REACH:
        raise Refusal(
            f"Undo reaches back {UNDO_REACH} steps, and never past an import or a deletion of data. {_BY_HAND}"
        )
    images = read_images(entry.images)
    documents = {kind: dict(bodies) for kind, bodies in sitting.ledger.documents.items()}
    for image in images:
        if documents[image.kind].pop(image.key, None) != image.after:
            between = await _what_came_between(sitting, entry, image)
            raise Refusal(
                f"/{entry.command} can't be undone: {between} has since changed the same {image.kind}. {_BY_HAND}"
            )
        if image.before is not None:
            documents[image.kind][image.key] = image.before
    state = open_state(documents)
    if problem := first_problem(state):
        between = await _what_came_between(sitting, entry, None)
        raise Refusal(f"/{entry.command} can't be undone after {between}. {problem} {_BY_HAND}")
    events = decode_events(entry.events)
    involved = {(one.character, one.monster): one for one in all_within(events, Who)}
    undone = Undone(entry.command, entry.seat, tuple(all_within(events, Roll)), tuple(involved.values()))
    sitting.start_afresh(state).tell(undone)
    sitting.undoes = entry.step


def _deepest_buried(later: list[Entry]) -> int:
    """The most changes that ever lay on top of an entry. Pruning runs only now and then, but the reach is exact."""
    return max(accumulate({"aside": 0, "undo": -1}.get(entry.turn, 1) for entry in later), default=0)


def _require_allowed(sitting: Sitting, entry: Entry) -> None:
    if sitting.actor.referee:
        return
    ask = "Ask a referee." if sitting.actor.refereed else "A referee can: name one with /campaign referee."
    if entry.seat != sitting.seat:
        raise Refusal(f"The latest change here, /{entry.command}, is someone else's, so you can't undo it. {ask}")
    if entry.rolled:
        raise Refusal(f"Your /{entry.command} rolled dice, and a player can't undo a roll. {ask}")


async def _what_came_between(sitting: Sitting, entry: Entry, image: Image | None) -> str:
    for later in reversed(await sitting.store.journal.since(sitting.ledger.id, entry.step + 1)):
        touched = {(other.kind, other.key) for other in read_images(later.images)} if later.images else set()
        if touched and (image is None or (image.kind, image.key) in touched):
            return f"/{later.command} in another channel (undo that first)"
    return "something in another channel"
