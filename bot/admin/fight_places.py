"""Starting and ending fights, where that takes knowing which channel each is in."""

from functools import partial

from bot.caller import Caller, ChannelRef, Reply
from bot.render.replies import say
from bot.render.text import counted
from bot.service.context import CommandContext
from bot.service.messages import ReplyOptions
from bot.service.service import Service
from rules.actions import fights
from rules.refusal import Refusal


def start_fight(context: CommandContext, monsters: str | None, rounds: bool) -> None:
    """A fight that an import brought from another channel is taken up before any new one is opened."""
    table, kept = context.table, context.kept_fights()
    if kept and not table.fight:
        fights.resume(table, kept[0], monsters, rounds)
    else:
        fights.start(table, monsters, rounds)


def end_fight(context: CommandContext, left: str | None, channel: ChannelRef | None) -> None:
    if channel:
        context.table.referee_if_any("end a fight")
        known = context.channels.get(channel.id)
        if known is None or known.place not in context.table.state.fights:
            raise Refusal("This campaign has no fight in that channel. Leave out channel to end the one here.")
        context.move_to(channel)
    fights.end(context.table, left)


async def end_other_fights(service: Service, caller: Caller, *, alone: bool) -> Reply:
    """For fights in channels that are deleted, and so can't be named. Each is ended and told in its own place."""
    context = await service.load_context(caller)
    context.table.referee_only("end every other fight")
    if not alone:
        raise Refusal("Elsewhere takes no other option. To give left or dice, end one fight at a time with channel.")
    others = sorted(place for place in context.table.state.fights if place != context.place)
    if not others:
        raise Refusal("This campaign has no fight elsewhere. Leave out elsewhere to end the one here.")
    for place in others:
        reply_options = ReplyOptions(private=True, announced=context.channel_of(place) is not None)
        await service.change(service.with_new_id(caller), partial(_end_at, place=place), reply_options=reply_options)
    return say([f"🏁 Ended {counted(len(others), 'fight')}. Each channel has its summary, and can /undo it."])


def _end_at(context: CommandContext, place: int) -> None:
    if channel_id := context.channel_of(place):
        context.move_to(ChannelRef(channel_id, private_thread=True))  # For all that I know, so nothing is copied out.
    context.place = context.table.place = place
    fights.end(context.table)
