"""Who referees, and which channels belong: the parts of a campaign that undo never touches."""

from bot.caller import Room
from bot.service.context import Sitting
from bot.storage.records import Channel
from rules.actions import rulings
from rules.events.bookkeeping import CampaignChanged, RefereeChanged
from rules.refusal import Refusal


def name_referee(sitting: Sitting, user_id: int, *, remove: bool, is_bot: bool = False) -> None:
    caller, table = sitting.caller, sitting.table
    volunteering = user_id == caller.user_id and not remove and not table.actor.refereed
    if not (volunteering or caller.manages_server):
        table.referee_only("change the referees (a member with Manage Server may too)")
    if is_bot:
        raise Refusal("A bot can't be a referee. Name a person.")
    seat = sitting.seat_of(user_id)
    if remove and not sitting.members[user_id].referee:
        raise Refusal("That member isn't a referee here. To make them one, leave out remove.")
    table.tell(RefereeChanged(seat, remove))


def assign(sitting: Sitting, named: str, user_id: int, *, is_bot: bool = False) -> None:
    if is_bot:
        raise Refusal("A bot can't play a character. Name a person.")
    rulings.assign(sitting.table, named, sitting.seat_of(user_id))


def _require_writable(room: Room) -> None:
    if not room.writable:
        raise Refusal("You can't send messages in that channel. Name a text channel or thread where you can.")


async def link(sitting: Sitting, room: Room, *, remove: bool) -> None:
    sitting.table.referee_only("link channels")
    known = sitting.channels.get(room.id)
    if remove:
        if not (known and known.linked) or room.id == sitting.caller.room.id:
            raise Refusal("Type this in the game's channel, and name a channel that is linked to it.")
        del sitting.channels[room.id]
        sitting.table.tell(CampaignChanged("unlinked"))
        return
    _require_writable(room)
    if sitting.room.private_thread:
        raise Refusal("Nothing leaves a private thread, so no channel can be linked to one. Play in the thread itself.")
    if room.id in (sitting.room.id, sitting.caller.room.id):
        raise Refusal("Type this in the game's channel, and name the other one, such as the referee's.")
    # A thread of this campaign may be linked too, while it has no fight of its own.
    in_use = known and not known.linked and (room.parent_id is None or known.place in sitting.table.state.fights)
    owners = [await sitting.store.find(sitting.ledger.guild_id, id_) for id_ in (room.id, room.parent_id) if id_]
    if in_use or any(owner not in (None, sitting.ledger.id) for owner in owners):
        raise Refusal("That channel has a campaign or a fight of its own. Name another, or use /campaign delete there.")
    sitting.channels[room.id] = Channel(room.id, sitting.place, linked=True)
    sitting.table.tell(CampaignChanged("linked"))


def copy_posts(sitting: Sitting, room: Room | None) -> None:
    sitting.table.referee_only("choose where posts are copied")
    if room:
        _require_writable(room)
    elif sitting.posts_channel is None:
        raise Refusal("Posts aren't being copied anywhere. To copy them, name a channel.")
    sitting.posts_channel = room.id if room else None
    sitting.table.tell(CampaignChanged("copying posts" if room else "not copying posts"))
