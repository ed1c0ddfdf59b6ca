"""Who referees, and which channels belong: the parts of a campaign that undo never touches."""

from bot.caller import ChannelRef
from bot.service.context import CommandContext
from bot.storage.records import Channel
from rules.actions import rulings
from rules.events.bookkeeping import CampaignChanged, RefereeChanged
from rules.refusal import Refusal


def name_referee(context: CommandContext, user_id: int, *, remove: bool, is_bot: bool = False) -> None:
    caller, table = context.caller, context.table
    volunteering = user_id == caller.user_id and not remove and not table.actor.refereed
    if not (volunteering or caller.manages_server):
        table.referee_only("change the referees (a member with Manage Server may too)")
    if is_bot:
        raise Refusal("A bot can't be a referee. Name a person.")
    seat = context.seat_of(user_id)
    if remove and not context.members[user_id].referee:
        raise Refusal("That member isn't a referee here. To make them one, leave out remove.")
    table.emit(RefereeChanged(seat, remove))


def assign(context: CommandContext, named: str, user_id: int, *, is_bot: bool = False) -> None:
    if is_bot:
        raise Refusal("A bot can't play a character. Name a person.")
    rulings.assign(context.table, named, context.seat_of(user_id))


def _require_writable(channel: ChannelRef) -> None:
    if not channel.writable:
        raise Refusal("You can't send messages in that channel. Name a text channel or thread where you can.")


async def link(context: CommandContext, channel: ChannelRef, *, remove: bool) -> None:
    context.table.referee_only("link channels")
    known = context.channels.get(channel.id)
    if remove:
        if not (known and known.linked) or channel.id == context.caller.channel.id:
            raise Refusal("Type this in the game's channel, and name a channel that is linked to it.")
        del context.channels[channel.id]
        context.table.emit(CampaignChanged("unlinked"))
        return
    _require_writable(channel)
    if context.channel.private_thread:
        raise Refusal("Nothing leaves a private thread, so no channel can be linked to one. Play in the thread itself.")
    if channel.id in (context.channel.id, context.caller.channel.id):
        raise Refusal("Type this in the game's channel, and name the other one, such as the referee's.")
    # A thread of this campaign may be linked too, while it has no fight of its own.
    in_use = known and not known.linked and (channel.parent_id is None or known.place in context.table.state.fights)
    owners = [await context.store.find(context.stored.guild_id, id_) for id_ in (channel.id, channel.parent_id) if id_]
    if in_use or any(owner not in (None, context.stored.id) for owner in owners):
        raise Refusal("That channel has a campaign or a fight of its own. Name another, or use /campaign delete there.")
    if known and not known.linked and any(c.linked and c.place == known.place for c in context.channels.values()):
        raise Refusal("Another channel is linked to that thread. Unlink it first, with remove:true.")
    context.channels[channel.id] = Channel(channel.id, context.place, linked=True)
    context.table.emit(CampaignChanged("linked"))


def copy_posts(context: CommandContext, channel: ChannelRef | None) -> None:
    context.table.referee_only("choose where posts are copied")
    if channel:
        _require_writable(channel)
    elif context.posts_channel is None:
        raise Refusal("Posts aren't being copied anywhere. To copy them, name a channel.")
    context.posts_channel = channel.id if channel else None
    context.table.emit(CampaignChanged("copying posts" if channel else "not copying posts"))
