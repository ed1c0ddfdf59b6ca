"""Starting and ending fights, where that takes knowing which channel each is in."""

from functools import partial

from bot.caller import Caller, Reply, Room
from bot.render.text import counted, say
from bot.service.context import Sitting
from bot.service.outcome import Manner
from bot.service.service import Service
from rules.actions import fights
from rules.refusal import Refusal


def start_fight(sitting: Sitting, monsters: str | None, rounds: bool) -> None:
    """A fight that an import brought from another channel is taken up before any new one is opened."""
    table, kept = sitting.table, sitting.kept_fights()
    if kept and not table.fight:
        fights.resume(table, kept[0], monsters, rounds)
    else:
        fights.start(table, monsters, rounds)


def end_fight(sitting: Sitting, left: str | None, room: Room | None) -> None:
    if room:
        sitting.table.referee_if_any("end a fight")
        channel = sitting.channels.get(room.id)
        if channel is None or channel.place not in sitting.table.state.fights:
            raise Refusal("This campaign has no fight in that channel. Leave out channel to end the one here.")
        sitting.move_to(room)
    fights.end(sitting.table, left)


async def end_other_fights(service: Service, caller: Caller, *, alone: bool) -> Reply:
    """For fights in channels that are deleted, and so can't be named. Each is ended and told in its own place."""
    sitting = await service.sit(caller)
    sitting.table.referee_only("end every other fight")
    if not alone:
        raise Refusal("Elsewhere takes no other option. To give left or dice, end one fight at a time with channel.")
    others = sorted(place for place in sitting.table.state.fights if place != sitting.place)
    if not others:
        raise Refusal("This campaign has no fight elsewhere. Leave out elsewhere to end the one here.")
    for place in others:
        manner = Manner(private=True, announced=sitting.channel_of(place) is not None)
        await service.change(service.once_more(caller), partial(_end_at, place=place), manner=manner)
    return say([f"🏁 Ended {counted(len(others), 'fight')}. Each channel has its summary, and can /undo it."])


def _end_at(sitting: Sitting, place: int) -> None:
    if channel_id := sitting.channel_of(place):
        sitting.move_to(Room(channel_id, private_thread=True))  # For all that I know, so nothing is copied out.
    sitting.place = sitting.table.place = place
    fights.end(sitting.table)
