"""Where each button and menu choice leads."""

from msgspec import structs

from bot import queries
from bot.admin import importing, privacy
from bot.admin.undo import undo
from bot.buttons import forms, player_panel, referee_panel
from bot.buttons.controls import Control, Stale
from bot.buttons.game import MOVES, action_of, needs_character
from bot.caller import Caller, Reply
from bot.render.text import refusal, say
from bot.service.outcome import ReplyOptions
from bot.service.service import Service
from rules.refusal import Refusal

_PANELS = {player_panel.PANEL: player_panel.player_panel, referee_panel.PANEL: referee_panel.referee_panel}
_FORMS = {"character form": forms.CHARACTER, "monster form": forms.MONSTERS}


def answers_privately(control: Control) -> bool:
    """Known beforehand, since a slow answer must declare it."""
    return bool(control.panel) or control.name not in ("undo", *MOVES)


async def press(service: Service, caller: Caller, control: Control, is_member: importing.IsMember) -> Reply:
    if control.name in _FORMS:
        return Reply(form=_FORMS[control.name])
    if control.name in _PANELS:
        panel = await service.query(caller, lambda context: _PANELS[control.name](context, control))
        return structs.replace(panel, replaces=bool(control.panel))
    match control.name:
        case "tally":
            return await service.query(caller, lambda context: queries.tally(context, service.dice))
        case "bestiary list":
            reply = await service.query(caller, lambda context: queries.bestiary(context, control.page))
        case "campaign import":
            reply = await importing.confirm(service, caller, control, is_member)
        case "campaign delete":
            reply = await importing.confirm_deletion(service, caller, control)
        case "privacy delete":
            reply = await privacy.delete(service, caller)
        case "cancel":
            reply = say(["Cancelled. Nothing was changed."])
        case _:
            return await _move(service, caller, control)
    return structs.replace(reply, replaces=True)


async def _move(service: Service, caller: Caller, control: Control) -> Reply:
    """From a panel, the result goes to the channel and the panel is drawn afresh, with any refusal atop it."""
    reply_options, note, reply = ReplyOptions(private=bool(control.panel)), None, Reply()
    try:
        if control.name == "undo":
            reply = await service.change(caller, undo, reply_options=reply_options, control=control)
        else:
            reply = await service.play(caller, action_of(control), reply_options=reply_options, control=control)
        if control.panel not in _PANELS:
            return reply
    except Refusal as why:
        if control.panel not in _PANELS and not await _panel_would_help(service, caller, control, why):
            raise
        note = refusal(str(why)).messages[0].text
    context = await service.load_context(caller)
    try:
        panel = _PANELS[control.panel or player_panel.PANEL](context, Control("", character=control.character), note)
    except Refusal as why:  # The move is made, whatever has become of the panel.
        panel = say([note or refusal(str(why)).messages[0].text])
    return structs.replace(
        panel, replaces=bool(control.panel), public_followups=reply.public_followups, refused=note is not None
    )


async def _panel_would_help(service: Service, caller: Caller, control: Control, why: Refusal) -> bool:
    """Someone with no character, or an attack that needs more said, is shown their choices."""
    if isinstance(why, Stale) or control.character or control.name not in ("rollhd", "attack"):
        return False
    return control.name == "attack" or needs_character((await service.load_context(caller)).table)
