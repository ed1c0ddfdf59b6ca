"""What is committed when no command plays: a card asked for, a reminder, or a timer that has run out."""

from collections.abc import Sequence

from msgspec import structs

from bot.render.card.drawing import reminder
from bot.render.card.log import line_blocks
from bot.render.replies import say
from bot.service.card_draft import NO_STEP, CardDraft
from bot.service.context import CommandContext
from bot.service.messages import Outcome, Plan, ReplyOptions, Surroundings
from bot.service.outcome import build_outcome
from bot.storage.records import StoredCampaign
from rules.actions.rounds import resolve
from rules.dice.source import EnteredDice
from rules.events.bookkeeping import TimerExpired
from rules.play.calls import awaited


def card_outcome(context: CommandContext, lines: Sequence[str], surroundings: Surroundings) -> Outcome:
    plan, table, channel_id = _plan(context, surroundings), context.table, context.channel.id
    plan.draft.post_afresh(table, channel_id)
    plan.draft.log(table, channel_id, line_blocks(lines, embeds=plan.draft.embeds(channel_id)), NO_STEP)
    plan.card_is_reply = channel_id == context.caller.channel.id
    plan.reply = say(["The card is at the bottom of the game's channel."])
    return plan.finish(_with_channels(context), None)


def timer_outcome(context: CommandContext, dice: EnteredDice, surroundings: Surroundings) -> Outcome | None:
    """None if nothing is due after all: a press may have come first."""
    card, table = context.stored.card_in(context.channel.id), context.table
    timer = card and card.timer
    if not (card and timer and timer.deadline and timer.due and timer.due <= surroundings.now):
        return None
    someone_is_awaited = table.fight and any(awaited(table, table.fight))
    if someone_is_awaited and timer.deadline <= surroundings.now:
        table.emit(TimerExpired())
        resolve(table)
        return build_outcome(context, ReplyOptions(pressed=True), dice, surroundings)
    plan = _plan(context, surroundings)
    plan.draft.update(card, timer=structs.replace(timer, reminder=None) if someone_is_awaited else None)
    if someone_is_awaited and (message := reminder(table, context.audience(), timer.deadline)):
        plan.news.append((card.channel_id, message))
    return plan.finish(context.stored, None)


def _plan(context: CommandContext, surroundings: Surroundings) -> Plan:
    return Plan(context, CardDraft(context, surroundings.layout, context.stored.step), surroundings)


def _with_channels(context: CommandContext) -> StoredCampaign:
    """A thread may be new to the campaign."""
    return structs.replace(context.stored, channels=context.channels)
