"""A user's own data in one server: seeing all of it, and having it deleted."""

from collections.abc import AsyncIterator, Mapping

from msgspec import structs

from bot.admin import json_file
from bot.admin.export import Json, character_json
from bot.caller import Caller, ChannelRef, Reply
from bot.render.log import plain_text
from bot.render.replies import file_reply, say
from bot.render.results import event_lines
from bot.render.text import counted
from bot.service.context import CommandContext
from bot.service.messages import ReplyOptions
from bot.service.service import Service
from bot.storage.documents import decode_events
from bot.storage.pacing import paced
from bot.storage.records import Erasure
from rules.actions.sheets import remove_character
from rules.characters.character import Character
from rules.events.bookkeeping import CampaignChanged
from rules.lookup import characters_of
from rules.table import Table


async def _in_each_campaign(service: Service, caller: Caller) -> AsyncIterator[Caller]:
    """The caller, as if in a channel of each of this server's campaigns that knows them."""
    await service.load_context(caller)  # Refuses a direct message.
    for campaign_id in await service.store.campaigns_of(caller.guild_id or 0, caller.user_id):
        if stored := await service.store.load(campaign_id):
            home = min(stored.channels.values(), key=lambda channel: (channel.linked, channel.place))
            yield structs.replace(service.with_new_id(caller), channel=ChannelRef(home.id), lacks=home.told)


async def export(service: Service, caller: Caller) -> Reply:
    places = [there async for there in _in_each_campaign(service, caller)]
    campaigns = (_own_part(await service.load_context(there)) for there in places)
    document = json_file.Fields(user=str(caller.user_id), server=str(caller.guild_id), campaigns=campaigns)
    text = f"📦 All that I hold about you in this server: {counted(len(places), 'campaign')}."
    return file_reply(text, "my-data.json", *await json_file.encode(document))


def _own_part(context: CommandContext) -> json_file.Fields:
    table, audience = context.table, context.audience(private=True).in_figures
    return json_file.Fields(
        channel=str(context.caller.channel.id),
        referee=table.actor.referee,
        characters=paced(_own_sheet(table, own, audience.users) for own in characters_of(table, context.seat)),
        commands=(
            {"at": at, "command": command, "result": plain_text(event_lines(decode_events(events), audience))}
            async for at, command, events in context.store.personal_data.commands(context.stored.id, context.seat)
        ),
    )


def _own_sheet(table: Table, character: Character, users: Mapping[int, int]) -> Json:
    """With monsters by name, since a gap in their numbers would tell of a hidden one."""
    sheet, fight = character_json(table, character, users), table.fight_of(character)
    stance, named = sheet["stance"], {monster.id: monster.name for monster in (fight.monsters if fight else ())}
    stance["engaged"] = [named.get(number) for number in stance["engaged"]]
    stance |= {key: named.get(stance[key]) for key in ("grappler", "aim")}
    for casting in filter(None, (stance["casting"], stance["next_casting"])):
        casting["monsters"] = [named.get(number) for number in casting["monsters"]]
    return sheet


async def delete(service: Service, caller: Caller) -> Reply:
    quietly, count, unfinished = ReplyOptions(private=True, announced=False, aside=True), 0, False
    async for there in _in_each_campaign(service, caller):
        await service.change(there, _erase, reply_options=quietly)
        campaign_id = await service.store.find(caller.guild_id or 0, there.channel.id)
        count, unfinished = count + 1, unfinished or bool(await service.store.erasures.pending(campaign_id))
    done = f"🧽 Your data is deleted from {counted(count, 'campaign')}. Messages already in Discord stay there."
    return say([done, "The log is long, so its oldest entries go in the next few minutes."] if unfinished else [done])


async def _erase(context: CommandContext) -> None:
    table, seat, campaign_id, held = context.table, context.seat, context.stored.id, context.store.personal_data
    own = characters_of(table, seat)
    ids, names = await _ids_and_names(context)
    # A parked post is only text, and may have a character under an earlier name.
    has_played = bool(names) or await held.has_had_a_character(campaign_id, seat)
    context.erases = Erasure(
        kind="person",
        step=context.stored.step + 1,
        seat=seat,
        characters=ids,
        names=names,
        parked_posts=has_played or await held.in_parked_posts(campaign_id, context.caller.user_id),
    )
    context.erased_from_cards = await held.on_cards(campaign_id, context.erases)
    for character in own:
        remove_character(table, character)
    del context.members[context.caller.user_id]
    table.emit(CampaignChanged("forgot a player"))


async def _ids_and_names(context: CommandContext) -> tuple[tuple[int, ...], tuple[str, ...]]:
    """Of their characters, the renamed and the deleted too, except any that someone else's has now."""
    everyone = context.table.state.characters.values()
    ids, names = {character.id for character in everyone}, {character.name for character in everyone}
    async for event, undoable in context.store.personal_data.sheet_changes(context.stored.id, context.seat):
        names.update([event.who.name], (change.before for change in event.changes if change.what == "name"))
        if event.change == "deleted" and undoable and event.who.character:  # An import may have reused an older id.
            ids.add(event.who.character)
    others = [character for character in everyone if character.player != context.seat]
    return tuple(ids - {other.id for other in others}), tuple(names - {other.name for other in others})
