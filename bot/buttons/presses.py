"""The table of moves, and how a press on any of them is answered."""

from collections.abc import Mapping
from functools import partial

from msgspec import structs

from bot.admin.importing import IsMember
from bot.buttons import (
    camp,
    card,
    confirmations,
    forms,
    game,
    help,
    listings,
    monster_powers,
    player_panel,
    referee_panel,
    repairs,
    rulings,
)
from bot.buttons.controls import UNKNOWN, Control, read_control
from bot.buttons.move import Ask, Change, Move, Panel, Play, Press, Respond
from bot.buttons.references import needs_character
from bot.buttons.staleness import Stale
from bot.caller import Caller, Reply
from bot.message import Form
from bot.render.panels import as_note
from bot.render.replies import form_refusal, refusal
from bot.service.effort import effort_of
from bot.service.messages import ReplyOptions
from bot.service.service import Service, Work
from rules.refusal import Refusal

MOVES = {
    (move.name, move.how): move
    for module in (
        game,
        card,
        camp,
        repairs,
        forms,
        rulings,
        monster_powers,
        player_panel,
        referee_panel,
        confirmations,
        listings,
        help,
    )
    for move in vars(module).values()
    if isinstance(move, Move)
}
_PANELS = {move.name: move.action for move in MOVES.values() if isinstance(move.action, Panel)}


def move_of(control: Control) -> Move | None:
    return MOVES.get((control.name, control.how)) or MOVES.get((control.name, ""))


async def answer_form(
    service: Service, caller: Caller, form: str, answers: Mapping[str, str], *, is_member: IsMember
) -> Reply:
    """A typed command's form has that command for its id, and a move's has the move's control."""
    control = read_control(form)
    caller = structs.replace(caller, command=control.name)
    if form == control.name:
        return await forms.submit(service, caller, form, answers)
    given = {name: answer for name, answer in answers.items() if answer.strip()}
    return await answer_press(Press(service, caller, control, is_member, answers=given))


async def answer_press(press: Press) -> Reply:
    move, control, answers = move_of(press.control), press.control, press.answers
    if move is None:
        raise Refusal(UNKNOWN)
    action = move.action
    if isinstance(action, Play):
        return await _make(press, move, lambda context: action.run(context.table, control))
    if isinstance(action, Change):
        return await _make(press, move, action.work)
    if isinstance(action, Ask) and answers is not None:
        return await _make(press, move, lambda context: action.run(context.table, control, answers))
    context = await press.service.load_context(press.caller, anywhere=move.anywhere)
    await move.guard(control, context)
    if isinstance(action, Respond):
        return await action.reply(press)
    if isinstance(action, Ask):
        return Reply(form=Form(move.label.rstrip("…"), str(control), action.fields))
    panel = await effort_of(context).run(action.draw, context, control, None)
    return structs.replace(panel, replaces=bool(control.panel))


async def _make(press: Press, move: Move, work: Work) -> Reply:
    """From a panel, the panel is drawn afresh, with the result or the refusal atop it."""
    service, caller, control = press.service, press.caller, press.control
    options, guard = ReplyOptions(private=bool(control.panel), pressed=True), partial(move.guard, control)
    try:
        reply = await service.change(caller, work, reply_options=options, guard=guard)
        if control.panel not in _PANELS:
            return reply
    except Refusal as why:
        if press.answers is not None:
            return form_refusal(str(why), press.answers.values())
        if control.panel not in _PANELS and not await _panel_would_help(press, move, why):
            raise
        reply = refusal(str(why))
    note = reply.messages[0].text if reply.refused else as_note(reply.messages)
    try:
        draw = _PANELS[control.panel or player_panel.MY_MOVES.name].draw
        context = await service.load_context(caller)
        panel = await effort_of(context).run(draw, context, Control("", character=control.character), note)
    except Refusal:  # The move is made, whatever has become of the panel.
        panel, note = Reply(), None
    # What a form's answers were read as, and a new sheet, are shown nowhere else.
    needed = press.answers is not None or not panel.messages or any(message.embeds for message in reply.messages)
    rest = reply.messages if note is None and needed else ()
    return structs.replace(reply, messages=(*panel.messages, *rest), replaces=bool(control.panel), on_card=False)


async def _panel_would_help(press: Press, move: Move, why: Refusal) -> bool:
    """For the Attack and Roll HD of messages that were posted before there were cards."""
    if isinstance(why, Stale) or press.control.character or move not in (game.ROLL_HD, game.ATTACK):
        return False
    return move is game.ATTACK or needs_character((await press.service.load_context(press.caller)).table)
