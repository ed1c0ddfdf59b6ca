"""What a finished command commits and says: its journal entry, its reply, and its rows of the outbox."""

import time
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec import structs

from bot.caller import SENDING, Reply
from bot.message import Message
from bot.render import results
from bot.render.fairness import tally_of
from bot.render.menus import rows
from bot.render.replies import messages
from bot.render.text import small
from bot.render.tracker import LAST_WORDS
from bot.service.context import CommandContext
from bot.service.layout import Layout
from bot.service.snapshots import encode_snapshots
from bot.storage.documents import decode, encode_events, verify
from bot.storage.records import Change, ChangeScope, DocumentChange, Entry, Post, PostKind, StoredCampaign
from rules.dice.source import EnteredDice
from rules.events.bookkeeping import RefereeChanged

_PERMISSION_LOSSES = {
    "Pin Messages": "the tracker can't be pinned",
    "Embed Links": "a very large tracker is cut short",
}


class ReplyOptions(NamedTuple):
    private: bool = False  # Answer the caller alone, and then tell the channel without secrets.
    announced: bool = True  # Without this, a private answer is all that is said.
    aside: bool = False  # If it changes nothing, undo passes over it.
    anywhere: bool = False  # It needs no campaign, and founds none.


class Outcome(NamedTuple):
    change: Change
    reply: Reply


def build_outcome(context: CommandContext, reply_options: ReplyOptions, dice: EnteredDice, layout: Layout) -> Outcome:
    _seat_referees(context)
    warnings = _missing_permissions(context)
    before, after = context.stored, context.draft()
    differences = list(before.differences(after))
    for kind, _, _, body in differences:
        if body is not None:
            verify(kind, body)  # Better that one command fails than that its campaign never loads again.
    changed = any(kind != "campaign" or was for kind, _, was, _ in differences)
    turn = "aside" if reply_options.aside and not changed else _turn(context, before)
    entry = Entry(
        step=after.step,
        interaction_id=context.caller.interaction_id,
        place=context.place,
        seat=context.seat if context.caller.user_id in after.members else None,
        at=int(time.time()),
        command=context.caller.command,
        turn=turn,
        events=encode_events(context.table.events),
        images=None if turn == "aside" or context.undoes or context.drops_snapshots else encode_snapshots(differences),
        rolled=bool(dice.rolls),
        tally=tally_of(dice.rolls),
    )
    reply, said = _build_messages(context, reply_options, dice, layout=layout, after=after, warnings=warnings)
    parts = [*said, *_trackers(context, after, differences, turn)]
    posts = tuple(Post(context.store.post_id(), after.guild_id, after.id, *part) for part in parts)
    held = next((post.id for post in posts if post.kind == "reply"), None)
    change = Change(
        before=before,
        after=after,
        entry=entry,
        posts=posts,
        undoes=context.undoes,
        drops_snapshots=context.drops_snapshots,
        erases=context.erases,
    )
    return Outcome(change, structs.replace(reply, held=held))


def _seat_referees(context: CommandContext) -> None:
    for event in context.table.events:
        if isinstance(event, RefereeChanged):
            member = next(member for member in context.members.values() if member.seat == event.player)
            context.members[member.user_id] = structs.replace(member, referee=not event.removed)


def _missing_permissions(context: CommandContext) -> list[str]:
    """Each is named once, and again only if it is granted and then lost."""
    caller = context.caller
    channel = context.channels[caller.channel.id]
    if caller.lacks == channel.told or channel.linked:
        return []
    needed = [name for name in caller.lacks if name in SENDING or name in channel.told or context.table.fight]
    context.channels[channel.id] = structs.replace(channel, told=tuple(needed))
    return [
        small(f"⚠️ I lack the “{name}” permission here, so {_PERMISSION_LOSSES.get(name, 'there is no tracker')}.")
        for name in needed
        if name not in channel.told
    ]


def _turn(context: CommandContext, before: StoredCampaign) -> ChangeScope:
    if context.undoes:
        return "undo"
    stored, fight = before.documents["fight"].get(str(context.place)), context.table.fight
    if context.imported or (stored is None) != (fight is None):
        return "fight"
    was = stored and decode("fight", stored)
    return "round" if was and fight and (was.round, was.phase) != (fight.round, fight.phase) else "move"


Part = tuple[int, PostKind, Message | None]


def _build_messages(
    context: CommandContext,
    reply_options: ReplyOptions,
    dice: EnteredDice,
    *,
    layout: Layout,
    after: StoredCampaign,
    warnings: list[str],
) -> tuple[Reply, list[Part]]:
    table, caller, channel, everyone = context.table, context.caller, context.channel, context.audience()
    private = reply_options.private or channel.id != caller.channel.id
    lines = results.result_lines(table, everyone, dice) + ([] if private else warnings)
    notices = list(results.notices(table.events, everyone))
    public = [
        *messages(lines, rows(layout.result_buttons(table, after))),
        *results.calls_to_defend(table, everyone, partial(layout.call_buttons, table, after)),
        *(notice.message for notice in notices),
    ]
    if private:
        reader = context.audience(private=True)
        own = results.result_lines(table, reader, dice) or results.event_lines(table.events, reader)
        reply, public = Reply(messages(own + warnings)), public if reply_options.announced else []
        said: list[Part] = []
    else:
        reply, said = Reply((public[0],), private=False), [(channel.id, "reply", public.pop(0))]
    if channel.id == caller.channel.id and set(SENDING) & set(caller.lacks):
        reply, public = structs.replace(reply, public_followups=tuple(public)), []
    said += [(channel.id, "post", message) for message in public]
    if context.posts_channel not in (None, channel.id) and not channel.private_thread and reply_options.announced:
        said += [(context.posts_channel or 0, "post", notice.copy) for notice in notices if notice.copy]
    return reply, said


def _trackers(
    context: CommandContext, after: StoredCampaign, differences: list[DocumentChange], turn: ChangeScope
) -> Iterator[Part]:
    """Every tracker whose picture or buttons this change outdates."""
    places = set() if turn == "aside" else {context.place}
    for kind, key, _, body in differences:
        if kind == "fight":
            places.add(int(key))
        elif kind == "campaign":
            places.update(map(int, after.documents["fight"]))
        elif kind == "character" and body:
            places.add(context.table.state.characters[int(key)].fight or 0)
    for place in sorted(places):
        on, was_on = (str(place) in campaign.documents["fight"] for campaign in (after, context.stored))
        if (on or was_on) and (channel_id := context.channel_of(place)):
            yield (channel_id, "tracker", None) if on else (channel_id, "last tracker", LAST_WORDS)
