"""The commands that only look, and offer buttons: /status, /log and /bestiary list."""

import asyncio

from msgspec import structs

from bot import queries
from bot.buttons import staleness
from bot.buttons.controls import Control, Stamp
from bot.buttons.layout import tracker_rows
from bot.buttons.move import May, Move, Press, Respond
from bot.buttons.offers import camp_buttons
from bot.buttons.referee_panel import REFEREE, referee_rows
from bot.caller import Reply
from bot.render.campaign import bestiary_pages, kept_fight_lines
from bot.render.log import log_reply
from bot.render.menus import rows
from bot.render.replies import say
from bot.render.sheet import party_lines
from bot.render.tracker import fight_lines
from bot.service.context import CommandContext
from rules import limits

USUAL_LOG, LONGEST_LOG = 10, 10_000


def status(context: CommandContext) -> Reply:
    table, fight = context.table, context.table.fight
    if fight is None:
        buttons = camp_buttons(Stamp.of(context.stored)) if table.state.characters else []
        return say([*party_lines(table), *kept_fight_lines(len(context.kept_fights()))], rows(buttons), private=False)
    private = table.actor.referee
    lines = fight_lines(table, fight, context.audience(private=private))
    if private:
        return say(lines, referee_rows(table, fight, Stamp.of(context.stored, REFEREE.name), Control("")))
    return say(lines, tracker_rows(table, fight, context.stored), private=False)


async def log(context: CommandContext, count: int) -> Reply:
    limits.within(count, 1, LONGEST_LOG, f"The count (for a log of up to {limits.UPLOAD_BYTES >> 20} MB)")
    entries = await context.store.journal.recent(context.stored.id, context.place, count)
    buttons = rows([TALLY.button(Stamp.of(context.stored))])
    return await asyncio.to_thread(log_reply, entries[::-1], context.audience(private=True), buttons)


def bestiary(context: CommandContext, page: int = 0) -> Reply:
    table, stamp = context.table, Stamp.of(context.stored)
    table.referee_only("see the bestiary")
    pages = bestiary_pages([table.state.bestiary[key] for key in sorted(table.state.bestiary)])
    if not pages:
        return say(["📚 The bestiary is empty. Fill it with /bestiary add or /bestiary import."])
    page %= len(pages)
    back, more = (TURN_PAGE.control(stamp, page=page + step) for step in (-1, 1))
    return say(pages[page], rows([TURN_PAGE.button(back, "Back"), TURN_PAGE.button(more)] if len(pages) > 1 else []))


async def _turn_page(press: Press) -> Reply:
    reply = await press.service.query(press.caller, lambda context: bestiary(context, press.control.page))
    return structs.replace(reply, replaces=True)


TURN_PAGE = Move(name="bestiary list", label="More", may=May.REFEREE, action=Respond(_turn_page), stale=staleness.never)
TALLY = Move(
    name="tally",
    label="Are the dice fair?",
    may=May.ANYONE,
    action=Respond(lambda press: press.service.query(press.caller, queries.tally)),
    stale=staleness.never,
)
