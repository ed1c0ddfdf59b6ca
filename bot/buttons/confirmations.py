"""What can't be undone asks first: an import, and deleting a campaign or one's own data."""

from collections.abc import Awaitable, Callable
from functools import partial

from msgspec import structs

from bot.admin import importing, privacy
from bot.admin.export_file import pack_export
from bot.analysis.files import FILES
from bot.buttons import staleness
from bot.buttons.controls import Control, Stamp
from bot.buttons.move import May, Move, Press, Respond
from bot.caller import Caller, Reply
from bot.render.campaign import unknown_key_lines
from bot.render.replies import say
from bot.render.text import counted
from bot.service.context import CommandContext
from bot.service.service import Service
from rules.refusal import Refusal


def _ask(context: CommandContext, question: str, move: Move, token: str = "") -> Reply:
    stamp = Stamp.of(context.stored)
    return say([f"⚠️ {question}"], ((move.button(move.control(stamp, source=token)), CANCEL.button(stamp)),))


async def offer_import(
    service: Service, caller: Caller, download: Callable[[], Awaitable[bytes]], is_member: importing.IsMember
) -> Reply:
    context = await service.load_context(caller)
    context.blank_table().claim_referee("import a campaign")
    data = await download()
    exported = await FILES.call(caller.user_id, pack_export, data)
    if importing.is_blank(context):
        return await importing.restore(service, caller, exported, is_member, authorise=importing.require_blank)
    token, documents = str(caller.interaction_id), exported.documents
    service.uploads.hold(caller.user_id, token, data)
    question = (
        f"**Replace this whole campaign** with the file's {counted(len(documents['character']), 'character')}, "
        f"{counted(len(documents['fight']), 'fight')}, bestiary, rules and clock? "
        "It can't be undone, so /campaign export first."
    )
    return _ask(context, "\n".join([question, *unknown_key_lines(exported.unknown)]), IMPORT, token)


def offer_deletion(context: CommandContext) -> Reply:
    _require_may_delete(context)
    question = (
        "**Delete this whole campaign**: its characters, fights, bestiary and log, in every thread and linked channel? "
        "It can't be undone, so /campaign export first."
    )
    return _ask(context, question, DELETE_CAMPAIGN)


def offer_privacy_deletion(context: CommandContext) -> Reply:
    question = (
        "**Delete all your data in this server**: your characters, your place as a referee, and every line of the log "
        "that you made or that names them? It can't be undone."
    )
    return _ask(context, question, DELETE_OWN_DATA)


def _require_same_campaign(control: Control, context: CommandContext) -> None:
    """Checked in the change's own transaction, since the campaign may be replaced while a file is read."""
    if control.campaign != Stamp.of(context.stored).campaign:
        raise Refusal("That button is for a campaign that has since been deleted. Use the command again.")


def _require_may_delete(context: CommandContext) -> None:
    if not context.stored.step:
        raise Refusal("There is no campaign here to delete. One begins with the first /rollhd or /fight start.")
    context.blank_table().referee_only("delete the campaign")


async def _import(press: Press) -> Reply:
    service, caller, control, is_member, _ = press
    exported = await FILES.call(caller.user_id, pack_export, service.uploads.take(caller.user_id, control.source))
    authorise = partial(_require_same_campaign, control)
    return await importing.restore(service, caller, exported, is_member, authorise=authorise)


async def _delete_campaign(press: Press) -> Reply:
    def authorise(context: CommandContext) -> None:
        _require_may_delete(context)
        _require_same_campaign(press.control, context)

    await press.service.delete(press.caller, authorise)
    return say(["🗑️ The campaign is deleted."])


async def _cancel(_: Press) -> Reply:
    return say(["Cancelled. Nothing was changed."])


def _instead_of_the_question(answer: Callable[[Press], Awaitable[Reply]]) -> Respond:
    async def reply(press: Press) -> Reply:
        return structs.replace(await answer(press), replaces=True)

    return Respond(reply)


def _confirms(name: str, label: str, may: May, answer: Callable[[Press], Awaitable[Reply]]) -> Move:
    action = _instead_of_the_question(answer)
    return Move(name=name, label=label, style="danger", may=may, action=action, stale=staleness.never)


IMPORT = _confirms("campaign import", "Replace", May.ANYONE, _import)  # The file is held for its sender alone.
DELETE_CAMPAIGN = _confirms("campaign delete", "Delete", May.REFEREE_IF_ANY, _delete_campaign)
DELETE_OWN_DATA = _confirms("privacy delete", "Delete", May.ANYONE, lambda p: privacy.delete(p.service, p.caller))
CANCEL = Move(
    name="cancel", label="Cancel", may=May.ANYONE, action=_instead_of_the_question(_cancel), stale=staleness.never
)
