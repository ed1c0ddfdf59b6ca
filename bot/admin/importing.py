"""Putting an export in place of a campaign, and deleting a campaign. Both ask first."""

import asyncio
from collections.abc import Awaitable, Callable

from msgspec import structs

from bot.admin.export_file import Exported, read_export
from bot.buttons.controls import Control
from bot.caller import Caller, Reply
from bot.queries import kept_fight_lines
from bot.render.text import counted, listing, messages, say, small
from bot.service.context import SYSTEM_DICE, CommandContext
from bot.service.outcome import ReplyOptions
from bot.service.service import Service
from bot.storage.documents import ONLY, encode
from rules.campaign import Campaign, State
from rules.events.bookkeeping import CampaignChanged
from rules.refusal import Refusal
from rules.table import Table

IsMember = Callable[[int, int], Awaitable[bool | None]]  # Server and user. None: Discord wouldn't say.


def blank_table(context: CommandContext) -> Table:
    """For asking who may, without reading documents that may be damaged."""
    return Table(State(), context.place, context.actor, SYSTEM_DICE)


def ask(context: CommandContext, question: str, label: str, name: str, token: str = "") -> Reply:
    yes, no = context.controls.make(name, source=token), context.controls.make("cancel")
    return say([f"⚠️ {question}"], ((yes.button(label, "danger"), no.button("Cancel")),))


async def offer(
    service: Service, caller: Caller, download: Callable[[], Awaitable[bytes]], is_member: IsMember
) -> Reply:
    context = await service.load_context(caller)
    blank_table(context).claim_referee("import a campaign")
    data = await download()
    exported = await asyncio.to_thread(read_export, data)
    if _is_blank(context):
        return await _restore(service, caller, exported, is_member, None)
    token = str(caller.interaction_id)
    service.uploads.hold(caller.user_id, token, data)
    state = exported.state
    question = (
        f"**Replace this whole campaign** with the file's {counted(len(state.characters), 'character')}, "
        f"{counted(len(state.fights), 'fight')}, bestiary, rules and clock? "
        "It can't be undone, so /campaign export first."
    )
    return ask(context, question, "Replace", "campaign import", token)


async def confirm(service: Service, caller: Caller, control: Control, is_member: IsMember) -> Reply:
    exported = await asyncio.to_thread(read_export, service.uploads.take(caller.user_id, control.source))
    return await _restore(service, caller, exported, is_member, control)


def _is_blank(context: CommandContext) -> bool:
    documents, blank = context.stored.documents, encode(Campaign())
    played = documents["character"] or documents["fight"] or documents["beast"]
    return not played and documents["campaign"].get(ONLY, blank) == blank


def _require_same_campaign(context: CommandContext, control: Control) -> None:
    if control.campaign != context.controls.campaign:
        raise Refusal("That button is for a campaign that has since been deleted. Use the command again.")


async def _restore(
    service: Service, caller: Caller, exported: Exported, is_member: IsMember, asked: Control | None
) -> Reply:
    guild_id = caller.guild_id or 0
    members = {caller.user_id}
    for user_id in set(exported.players.values()) - members:
        answer = await is_member(guild_id, user_id)
        # When Discord won't say, having played in this server will do.
        if answer or (answer is None and await service.store.campaigns_of(guild_id, user_id)):
            members.add(user_id)

    def replace(context: CommandContext) -> None:
        if asked:
            _require_same_campaign(context, asked)
        elif not _is_blank(context):
            raise Refusal(
                "Someone has just played here, so I must ask before replacing it. Use /campaign import again."
            )
        table = context.replace_state(_with_local_ids(context, exported, members))
        table.claim_referee("import a campaign")
        table.emit(CampaignChanged("imported"))
        context.drops_snapshots = context.imported = True

    reply = await service.change(caller, replace, reply_options=ReplyOptions(private=True))
    context = await service.load_context(caller)
    unclaimed = listing(c.name for c in context.table.state.characters.values() if c.player is None)
    advice = [*kept_fight_lines(context), *[small(f"With no player until /ref assign: {unclaimed}.")] * bool(unclaimed)]
    return structs.replace(reply, messages=messages([*(message.text for message in reply.messages), *advice]))


def _with_local_ids(context: CommandContext, exported: Exported, members: set[int]) -> State:
    """The state with this campaign's seats and places. A fight from another's channel gets a place with none."""
    places: dict[int, int] = {}
    spare = context.unused_place()
    for place, channel_id in exported.channels.items():
        channel = context.channels.get(channel_id)
        ours = channel and not channel.linked and channel.place not in places.values()
        places[place] = channel.place if channel and ours else spare + place
    characters = {}
    for number, character in sorted(exported.state.characters.items()):
        user_id = exported.players.get(number, 0)
        seat = context.seat_of(user_id) if user_id in members else None
        characters[number] = structs.replace(character, player=seat, fight=places.get(character.fight or 0))
    fights = {places[place]: fight for place, fight in exported.state.fights.items()}
    return State(exported.state.campaign, characters, fights, exported.state.bestiary)


def _require_may_delete(context: CommandContext) -> None:
    if not context.stored.step:
        raise Refusal("There is no campaign here to delete. One begins with the first /rollhd or /fight start.")
    blank_table(context).referee_only("delete the campaign")


def offer_deletion(context: CommandContext) -> Reply:
    _require_may_delete(context)
    question = (
        "**Delete this whole campaign**: its characters, fights, bestiary and log, in every thread and linked channel? "
        "It can't be undone, so /campaign export first."
    )
    return ask(context, question, "Delete", "campaign delete")


async def confirm_deletion(service: Service, caller: Caller, control: Control) -> Reply:
    def authorise(context: CommandContext) -> None:
        _require_may_delete(context)
        _require_same_campaign(context, control)

    await service.delete(caller, authorise)
    return say(["🗑️ The campaign is deleted."])
