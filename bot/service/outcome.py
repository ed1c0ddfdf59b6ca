"""What a finished command commits and says: its journal entry and, by way of `messages`, its reply and posts."""

from msgspec import structs

from bot.caller import SENDING
from bot.render.fairness import tally_of
from bot.render.secrecy import involves_the_hidden
from bot.render.text import small
from bot.service.context import CommandContext
from bot.service.messages import Outcome, ReplyOptions, Surroundings, plan_messages
from bot.storage.documents import decode, encode_events, verify
from bot.storage.records import ChangeScope, DocumentChange, Entry, StoredCampaign
from bot.storage.snapshots import encode_snapshots
from rules.dice.source import EnteredDice
from rules.events.bookkeeping import RefereeChanged

_PERMISSION_LOSSES = {
    **dict.fromkeys(SENDING, "I can post only for 15 minutes after a command or a press"),
    "Pin Messages": "the tracker can't be pinned",
    "Embed Links": "cards are plain text",
}


def build_outcome(
    context: CommandContext, reply_options: ReplyOptions, dice: EnteredDice, surroundings: Surroundings
) -> Outcome:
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
        at=surroundings.now,
        command=context.caller.command,
        turn=turn,
        events=encode_events(context.table.events),
        images=None if turn == "aside" or context.undoes or context.drops_snapshots else encode_snapshots(differences),
        rolled=bool(dice.rolls),
        tally="" if involves_the_hidden(context.table.events) else tally_of(dice.rolls),
    )
    places = set() if turn == "aside" else _outdated_places(context, differences)
    plan = plan_messages(context, reply_options, dice, surroundings, places=places, warnings=warnings)
    change, reply = plan.finish(after, entry)
    return Outcome(
        structs.replace(change, undoes=context.undoes, drops_snapshots=context.drops_snapshots, erases=context.erases),
        reply,
    )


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
        small(f"⚠️ I lack the “{name}” permission here, so {_PERMISSION_LOSSES[name]}. See /campaign check.")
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


def _outdated_places(context: CommandContext, differences: list[DocumentChange]) -> set[int]:
    """Where this change may alter what a card shows."""
    places = {context.place}
    for kind, key, was, body in differences:
        # A party's card in another channel isn't redrawn for every blow, only when a fight begins or ends.
        if kind == "campaign" or (kind == "fight" and not (was and body)):
            cards = context.stored.cards.values()
            places.update(context.channels[card.channel_id].place for card in cards if not card.in_fight)
        if kind == "fight":
            places.add(int(key))
        elif kind == "campaign":
            places.update(context.table.state.fights)
        elif kind == "character" and body:
            places.add(context.table.state.characters[int(key)].fight or 0)
    if context.imported:
        places.update(context.channels[card.channel_id].place for card in context.stored.cards.values())
    return places
