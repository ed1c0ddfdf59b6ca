"""A user's own data in one server: seeing all of it, and having it deleted."""

import re
from collections.abc import AsyncIterator

import msgspec
from msgspec import structs

from bot.admin.export import character_json, readable
from bot.admin.importing import ask
from bot.caller import Caller, Reply, Room
from bot.message import File, Message
from bot.render.log import plain_text
from bot.render.results import event_lines
from bot.render.text import counted, say
from bot.service.context import Sitting
from bot.service.outcome import Manner
from bot.service.service import Service
from bot.storage.documents import decode_events
from rules import limits
from rules.actions.sheets import strike_off
from rules.events.bookkeeping import CampaignChanged
from rules.lookup import characters_of


async def _in_each_campaign(service: Service, caller: Caller) -> AsyncIterator[Caller]:
    """The caller, as if in a channel of each of this server's campaigns that knows them."""
    await service.sit(caller)  # Refuses a direct message.
    for campaign_id in await service.store.campaigns_of(caller.guild_id or 0, caller.user_id):
        if ledger := await service.store.load(campaign_id):
            home = min(ledger.channels.values(), key=lambda channel: (channel.linked, channel.place))
            yield structs.replace(service.once_more(caller), room=Room(home.id), lacks=home.told)


async def export(service: Service, caller: Caller) -> Reply:
    campaigns = [await _own_part(await service.sit(there)) async for there in _in_each_campaign(service, caller)]
    data = readable({"user": str(caller.user_id), "server": str(caller.guild_id), "campaigns": campaigns})
    most = limits.UPLOAD_BYTES
    parts = [data[start : start + most] for start in range(0, len(data), most)]
    names = [f"my-data.json.{n}" for n in range(1, len(parts) + 1)] if len(parts) > 1 else ["my-data.json"]
    text = f"📦 All that I hold about you in this server: {counted(len(campaigns), 'campaign')}."
    text += " Join the parts end to end." * (len(parts) > 1)
    return Reply(tuple(Message(text, files=(File(name, part),)) for name, part in zip(names, parts, strict=True)))


async def _own_part(sitting: Sitting) -> dict[str, object]:
    table, audience = sitting.table, sitting.audience(private=True)
    commands = [
        {
            "at": entry.at,
            "command": entry.command,
            "result": plain_text(event_lines(decode_events(entry.events), audience)),
        }
        async for entry in sitting.store.journal.everything(sitting.ledger.id)
        if entry.seat == sitting.seat
    ]
    return {
        "channel": str(sitting.caller.room.id),
        "referee": table.actor.referee,
        "characters": [character_json(table, own, audience.users) for own in characters_of(table, sitting.seat)],
        "commands": commands,
    }


def offer_deletion(sitting: Sitting) -> Reply:
    question = (
        "**Delete all your data in this server**: your characters, your place as a referee, and every line of the log "
        "that you made or that names them? It can't be undone, and nor can anything played before it."
    )
    return ask(sitting, question, "Delete", "privacy delete")


async def delete(service: Service, caller: Caller) -> Reply:
    count = 0
    async for there in _in_each_campaign(service, caller):
        await service.change(there, _forget, manner=Manner(private=True, announced=False))
        count += 1
    return say([f"🧽 Your data is deleted from {counted(count, 'campaign')}. Messages already in Discord stay there."])


async def _forget(sitting: Sitting) -> None:
    table, seat = sitting.table, sitting.seat
    own = characters_of(table, seat)
    # Events know a player by seat, and here and there a character by name alone.
    names = (rb"\b%s\b" % re.escape(msgspec.json.encode(character.name)[1:-1]) for character in own)
    mention = re.compile(
        b"|".join([rb'"player":%d[,}]' % seat, *(rb'"(?:before|after)":"[^"]*' + name for name in names)])
    )
    journal = sitting.store.journal.everything(sitting.ledger.id)
    sitting.erases = tuple(
        [entry.step async for entry in journal if entry.seat == seat or mention.search(entry.events)]
    )
    for character in own:
        strike_off(table, character)
    del sitting.members[sitting.caller.user_id]
    sitting.forgets_images = True
    table.tell(CampaignChanged("forgot a player"))
