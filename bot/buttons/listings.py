"""The commands that only look, and offer buttons: /status, /fight card, /log and /bestiary."""

import asyncio

from msgspec import structs

from bot import queries
from bot.buttons import staleness
from bot.buttons.controls import Control, Stamp
from bot.buttons.game import ROLL_A_CHARACTER
from bot.buttons.move import May, Move, Press, Respond
from bot.buttons.referee_panel import REFEREE, referee_panel, referee_rows
from bot.caller import Caller, Reply
from bot.render.bestiary import bestiary_pages, entry_lines
from bot.render.campaign import kept_fight_lines
from bot.render.card.drawing import fight_messages
from bot.render.card.party import party_lines
from bot.render.log import Log
from bot.render.menus import rows
from bot.render.replies import say
from bot.service.context import CommandContext
from bot.service.effort import effort_of
from bot.service.service import Service
from rules import limits
from rules.actions.bestiary import find_beast, unreplaced
from rules.refusal import Refusal
from rules.words import names

USUAL_LOG, LONGEST_LOG = 10, 10_000
LOG_PAGE = 50  # Entries read at a time. One may hold a whole round of the largest fight.


async def status(service: Service, caller: Caller) -> Reply:
    """Between fights its buttons must go when the next begins, so it is then a card."""
    context = await service.load_context(caller)
    table, effort = context.table, effort_of(context)
    if table.fight:
        return await effort.run(fight_status, context)
    if table.state.characters and context.channel.id == caller.channel.id:
        return await service.post_card(caller, _beside_the_party)
    if table.state.characters and table.actor.referee:  # In their own channel, which has no card to open it from.
        return await effort.run(referee_panel, context, Control(""))
    return await effort.run(_party_without_a_card, context)


def _party_without_a_card(context: CommandContext) -> Reply:
    table = context.table
    lines = [*party_lines(table, context.audience()), *_beside_the_party(context)]
    if not table.state.characters:
        return say(lines, rows([ROLL_A_CHARACTER.button(Stamp(0, 0))]), private=False)
    return say(lines, private=False)


def fight_status(context: CommandContext) -> Reply:
    table, private = context.table, context.table.actor.referee
    stamp = Stamp.of(context.stored, REFEREE.name)
    audience = context.audience(private=private)
    controls = referee_rows(table, stamp, Control(""), audience) if private else ()
    return Reply(fight_messages(table, audience, controls), private)


def _beside_the_party(context: CommandContext) -> list[str]:
    if context.table.fight:
        raise Refusal("A fight has just begun. Use /status again.")
    return kept_fight_lines(len(context.kept_fights()))


async def fight_card(service: Service, caller: Caller) -> Reply:
    def nothing_to_log(context: CommandContext) -> list[str]:
        context.table.require_fight()
        return []

    return await service.post_card(caller, nothing_to_log)


async def log(context: CommandContext, count: int) -> Reply:
    limits.within(count, 1, LONGEST_LOG, f"The count (for a log of up to {limits.UPLOAD_BYTES >> 20} MB)")
    told, journal, before = Log(context.audience(private=True).in_figures, count), context.store.journal, None
    page = min(count, LOG_PAGE)
    while told.wanted:
        entries = await journal.recent(context.stored.id, context.place, page, before=before)
        await asyncio.to_thread(told.add, entries)
        if len(entries) < page:
            break
        before = entries[-1].step
    return told.reply(rows([TALLY.button(Stamp.of(context.stored))]))


def bestiary(context: CommandContext, page: int = 0) -> Reply:
    table, stamp = context.table, Stamp.of(context.stored)
    table.referee_if_any("see the bestiary")
    pages = bestiary_pages([table.state.bestiary[key] for key in sorted(table.state.bestiary)], unreplaced(table))
    page %= len(pages)
    back, more = (TURN_PAGE.control(stamp, page=page + step) for step in (-1, 1))
    return say(pages[page], rows([TURN_PAGE.button(back, "Back"), TURN_PAGE.button(more)]))


def beast(context: CommandContext, name: str) -> Reply:
    table = context.table
    table.referee_if_any("see the bestiary")
    block = find_beast(table, name, "See /bestiary list.")
    return say(list(entry_lines(block, own=names.fold(block.name) in table.state.bestiary)))


async def _turn_page(press: Press) -> Reply:
    reply = await press.service.query(press.caller, lambda context: bestiary(context, press.control.page))
    return structs.replace(reply, replaces=True)


TURN_PAGE = Move(
    name="bestiary list", label="More", may=May.REFEREE_IF_ANY, action=Respond(_turn_page), stale=staleness.never
)
TALLY = Move(
    name="tally",
    label="Are the dice fair?",
    may=May.ANYONE,
    action=Respond(lambda press: press.service.query(press.caller, queries.tally)),
    stale=staleness.never,
)
