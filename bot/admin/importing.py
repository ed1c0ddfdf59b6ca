"""Putting an export in place of a campaign."""

from collections.abc import Awaitable, Callable

from msgspec import structs

from bot.admin.export_file import Packed
from bot.caller import Caller, Reply
from bot.render.campaign import kept_fight_lines, unclaimed_lines, unknown_key_lines
from bot.render.replies import messages
from bot.service.context import CommandContext
from bot.service.messages import ReplyOptions
from bot.service.service import Service
from bot.storage.documents import ONLY, decode, encode, open_state
from bot.storage.pacing import paced
from rules.campaign import Campaign, State
from rules.events.bookkeeping import CampaignChanged
from rules.refusal import Refusal

IsMember = Callable[[int, int], Awaitable[bool | None]]  # Server and user. None: Discord wouldn't say.


def is_blank(context: CommandContext) -> bool:
    documents, blank = context.stored.documents, encode(Campaign())
    played = any(bodies for kind, bodies in documents.items() if kind != "campaign")
    return not played and documents["campaign"].get(ONLY, blank) == blank


def require_blank(context: CommandContext) -> None:
    if not is_blank(context):
        raise Refusal("Someone has just played here, so I must ask before replacing it. Use /campaign import again.")


async def restore(
    service: Service,
    caller: Caller,
    exported: Packed,
    is_member: IsMember,
    authorise: Callable[[CommandContext], None],
) -> Reply:
    guild_id = caller.guild_id or 0
    members = {caller.user_id}
    for user_id in set(exported.players.values()) - members:
        answer = await is_member(guild_id, user_id)
        # When Discord won't say, having played in this server will do.
        if answer or (answer is None and await service.store.campaigns_of(guild_id, user_id)):
            members.add(user_id)

    advice: list[str] = []

    async def put_in_place(context: CommandContext) -> None:
        authorise(context)
        table = context.replace_state(await _with_local_ids(context, exported, members))
        table.claim_referee("import a campaign")
        table.emit(CampaignChanged("imported"))
        context.drops_snapshots = context.imported = True
        unclaimed = [character.name for character in table.state.characters.values() if character.player is None]
        advice[:] = [*kept_fight_lines(len(context.kept_fights())), *unclaimed_lines(unclaimed)]

    reply = await service.change(caller, put_in_place, reply_options=ReplyOptions(private=True))
    advice += unknown_key_lines(exported.unknown)
    return structs.replace(reply, messages=messages([*(message.text for message in reply.messages), *advice]))


async def _with_local_ids(context: CommandContext, exported: Packed, members: set[int]) -> State:
    """The state with this campaign's seats and places. A fight from another's channel gets a place with none."""
    places: dict[int, int] = {}
    spare = context.unused_place()
    for place, channel_id in exported.channels.items():
        channel = context.channels.get(channel_id)
        ours = channel and not channel.linked and channel.place not in places.values()
        places[place] = channel.place if channel and ours else spare + place
    fights = {str(places[int(place)]): body for place, body in exported.documents["fight"].items()}
    state = open_state({**exported.documents, "character": {}, "fight": fights})
    async for number in paced(sorted(map(int, exported.documents["character"]))):
        character = state.characters[number] = decode("character", exported.documents["character"][str(number)])
        user_id = exported.players.get(number, 0)
        character.player = context.seat_of(user_id) if user_id in members else None
        character.fight = places.get(character.fight or 0)
    return state
