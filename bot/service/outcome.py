"""What a finished command commits and says: its journal entry, its reply, and its rows of the outbox."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import structs

from bot.buttons.controls import Controls
from bot.buttons.layout import rows
from bot.caller import SENDING, Reply
from bot.message import Message
from bot.render import results
from bot.render.fairness import tally_of
from bot.render.text import messages, small
from bot.render.tracker import LAST_WORDS
from bot.service.context import Sitting
from bot.service.snapshots import images_between
from bot.storage.documents import decode, encode_events, verify
from bot.storage.records import Change, Entry, Ledger, Post, PostKind, Rewrite, Turn
from rules.dice.source import EnteredDice
from rules.events.bookkeeping import RefereeChanged

_PERMISSION_LOSSES = {
    "Pin Messages": "the tracker can't be pinned",
    "Embed Links": "a very large tracker is cut short",
}


class Manner(NamedTuple):
    private: bool = False  # Answer the caller alone, and then tell the channel without secrets.
    announced: bool = True  # Without this, a private answer is all that is said.
    aside: bool = False  # If it changes nothing, undo passes over it.
    anywhere: bool = False  # It needs no campaign, and founds none.


class Outcome(NamedTuple):
    change: Change
    reply: Reply


def conclude(sitting: Sitting, manner: Manner, dice: EnteredDice) -> Outcome:
    _seat_referees(sitting)
    warnings = _missing_permissions(sitting)
    before, after = sitting.ledger, sitting.draft()
    differences = list(before.differences(after))
    for kind, _, _, body in differences:
        if body is not None:
            verify(kind, body)  # Better that one command fails than that its campaign never loads again.
    changed = any(kind != "campaign" or was for kind, _, was, _ in differences)
    turn = "aside" if manner.aside and not changed else _turn(sitting, before)
    entry = Entry(
        step=after.step,
        interaction_id=sitting.caller.interaction_id,
        place=sitting.place,
        seat=sitting.seat if sitting.caller.user_id in after.members else None,
        at=int(time.time()),
        command=sitting.caller.command,
        turn=turn,
        events=encode_events(sitting.table.events),
        images=None if turn == "aside" or sitting.undoes or sitting.forgets_images else images_between(differences),
        rolled=bool(dice.rolls),
        tally=tally_of(dice.rolls),
    )
    reply, said = _speak(sitting, manner, dice, Controls.of(after), warnings)
    parts = [*said, *_trackers(sitting, after, differences, turn)]
    posts = tuple(Post(sitting.store.post_id(), after.guild_id, after.id, *part) for part in parts)
    held = next((post.id for post in posts if post.kind == "reply"), None)
    change = Change(
        before=before,
        after=after,
        entry=entry,
        posts=posts,
        undoes=sitting.undoes,
        forgets_images=sitting.forgets_images,
        erases=sitting.erases,
    )
    return Outcome(change, structs.replace(reply, held=held))


def _seat_referees(sitting: Sitting) -> None:
    for event in sitting.table.events:
        if isinstance(event, RefereeChanged):
            member = next(member for member in sitting.members.values() if member.seat == event.player)
            sitting.members[member.user_id] = structs.replace(member, referee=not event.removed)


def _missing_permissions(sitting: Sitting) -> list[str]:
    """Each is named once, and again only if it is granted and then lost."""
    caller = sitting.caller
    channel = sitting.channels[caller.room.id]
    if caller.lacks == channel.told or channel.linked:
        return []
    needed = [name for name in caller.lacks if name in SENDING or name in channel.told or sitting.table.fight]
    sitting.channels[channel.id] = structs.replace(channel, told=tuple(needed))
    return [
        small(f"⚠️ I lack the “{name}” permission here, so {_PERMISSION_LOSSES.get(name, 'there is no tracker')}.")
        for name in needed
        if name not in channel.told
    ]


def _turn(sitting: Sitting, before: Ledger) -> Turn:
    if sitting.undoes:
        return "undo"
    stored, fight = before.documents["fight"].get(str(sitting.place)), sitting.table.fight
    if sitting.imported or (stored is None) != (fight is None):
        return "fight"
    was = stored and decode("fight", stored)
    return "round" if was and fight and (was.round, was.phase) != (fight.round, fight.phase) else "move"


Part = tuple[int, PostKind, Message | None]


def _speak(
    sitting: Sitting, manner: Manner, dice: EnteredDice, controls: Controls, warnings: list[str]
) -> tuple[Reply, list[Part]]:
    table, caller, room, everyone = sitting.table, sitting.caller, sitting.room, sitting.audience()
    private = manner.private or room.id != caller.room.id
    lines = results.result_lines(table, everyone, dice) + ([] if private else warnings)
    notices = list(results.notices(table.events, everyone))
    public = [
        *messages(lines, rows(results.result_buttons(table, controls))),
        *results.calls_to_defend(table, everyone, controls),
        *(notice.message for notice in notices),
    ]
    if private:
        reader = sitting.audience(private=True)
        own = results.result_lines(table, reader, dice) or results.event_lines(table.events, reader)
        reply, public = Reply(messages(own + warnings)), public * manner.announced
        said: list[Part] = []
    else:
        reply, said = Reply((public[0],), private=False), [(room.id, "reply", public.pop(0))]
    if room.id == caller.room.id and set(SENDING) & set(caller.lacks):
        reply, public = structs.replace(reply, aloud=tuple(public)), []
    said += [(room.id, "post", message) for message in public]
    if sitting.posts_channel not in (None, room.id) and not room.private_thread and manner.announced:
        said += [(sitting.posts_channel or 0, "post", notice.copy) for notice in notices if notice.copy]
    return reply, said


def _trackers(sitting: Sitting, after: Ledger, differences: list[Rewrite], turn: Turn) -> Iterator[Part]:
    """Every tracker whose picture or buttons this change outdates."""
    places = set() if turn == "aside" else {sitting.place}
    for kind, key, _, body in differences:
        if kind == "fight":
            places.add(int(key))
        elif kind == "campaign":
            places.update(map(int, after.documents["fight"]))
        elif kind == "character" and body:
            places.add(sitting.table.state.characters[int(key)].fight or 0)
    for place in sorted(places):
        on, was_on = (str(place) in ledger.documents["fight"] for ledger in (after, sitting.ledger))
        if (on or was_on) and (channel_id := sitting.channel_of(place)):
            yield (channel_id, "tracker", None) if on else (channel_id, "last tracker", LAST_WORDS)
