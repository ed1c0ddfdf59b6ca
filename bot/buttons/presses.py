"""The table of moves, and how a press on any of them is answered."""

from functools import partial

from msgspec import structs

from bot.buttons import confirmations, forms, game, listings, player_panel, referee_panel
from bot.buttons.controls import UNKNOWN, Control
from bot.buttons.move import Change, Move, Panel, Play, Press, Respond
from bot.buttons.references import needs_character
from bot.buttons.staleness import Stale
from bot.caller import Reply
from bot.render.replies import refusal_line, say
from bot.service.outcome import ReplyOptions
from rules.refusal import Refusal

MOVES = {
    (move.name, move.how): move
    for module in (game, forms, player_panel, referee_panel, confirmations, listings)
    for move in vars(module).values()
    if isinstance(move, Move)
}
_PANELS = {move.name: move.action for move in MOVES.values() if isinstance(move.action, Panel)}


def move_of(control: Control) -> Move | None:
    return MOVES.get((control.name, control.how)) or MOVES.get((control.name, ""))


def answers_privately(control: Control) -> bool:
    """Known beforehand, since a slow answer must declare it."""
    move = move_of(control)
    return bool(control.panel) or not (move and isinstance(move.action, Play | Change))


async def answer_press(press: Press) -> Reply:
    move, control = move_of(press.control), press.control
    if move is None:
        raise Refusal(UNKNOWN)
    if isinstance(move.action, Play | Change):
        return await _make(press, move, move.action)
    context = await press.service.load_context(press.caller)
    await move.guard(control, context)
    if isinstance(move.action, Respond):
        return await move.action.reply(press)
    return structs.replace(move.action.draw(context, control, None), replaces=bool(control.panel))


async def _make(press: Press, move: Move, action: Play | Change) -> Reply:
    """From a panel, the result goes to the channel and the panel is drawn afresh, with any refusal atop it."""
    service, caller, control, _ = press
    options, guard = ReplyOptions(private=bool(control.panel)), partial(move.guard, control)
    note, reply = None, Reply()
    try:
        if isinstance(action, Change):
            reply = await service.change(caller, action.work, reply_options=options, guard=guard)
        else:
            reply = await service.play(caller, lambda t: action.run(t, control), reply_options=options, guard=guard)
        if control.panel not in _PANELS:
            return reply
    except Refusal as why:
        if control.panel not in _PANELS and not await _panel_would_help(press, why):
            raise
        note = refusal_line(str(why))
    context = await service.load_context(caller)
    try:
        draw = _PANELS[control.panel or player_panel.MY_MOVES.name].draw
        panel = draw(context, Control("", character=control.character), note)
    except Refusal as why:  # The move is made, whatever has become of the panel.
        panel = say([note or refusal_line(str(why))])
    return structs.replace(
        panel, replaces=bool(control.panel), public_followups=reply.public_followups, refused=note is not None
    )


async def _panel_would_help(press: Press, why: Refusal) -> bool:
    """Someone with no character, or an attack that needs more said, is shown their choices."""
    control = press.control
    if isinstance(why, Stale) or control.character or control.name not in ("rollhd", "attack"):
        return False
    return control.name == "attack" or needs_character((await press.service.load_context(press.caller)).table)
