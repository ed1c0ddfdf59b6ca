"""The commands that only look, and offer no buttons."""

import asyncio

from msgspec import structs

from bot.caller import Reply
from bot.render import gear, sheet
from bot.render.campaign import house_rule_lines
from bot.render.delving import encounter_lines, wandering_now
from bot.render.effects import spellbook_lines
from bot.render.fairness import tally_lines
from bot.render.replies import say
from bot.render.results import event_lines
from bot.service.context import SYSTEM_DICE, CommandContext
from rules import limits
from rules.events.bookkeeping import Interpreted
from rules.lookup import active_character, any_character
from rules.reading.gear_list import read_gear_list, read_item
from rules.refusal import Refusal
from rules.words import names


def character_sheet(context: CommandContext, character: str | None) -> Reply:
    table = context.table
    return Reply(sheet.sheet_box(table, any_character(table, character), context.audience()).messages(), private=False)


def roster(context: CommandContext) -> Reply:
    return say(sheet.roster_lines(context.table, context.audience()), private=False)


def injuries(context: CommandContext, character: str | None) -> Reply:
    box = sheet.injury_box(context.table, any_character(context.table, character), context.audience())
    return Reply(box.messages(), private=False)


def worn_gear(context: CommandContext, character: str | None) -> Reply:
    return Reply(gear.gear_box(context.table, any_character(context.table, character)).messages(), private=False)


def carries(context: CommandContext, item: str, character: str | None) -> bool:
    owner = any_character(context.table, character) if character else active_character(context.table)
    return owner is not None and len(names.matches(item, owner.gear)) == 1


def prices(context: CommandContext, text: str, list_price: int | None, character: str | None) -> Reply:
    carried = carries(context, text, character)
    item = names.matches(text, any_character(context.table, character).gear)[0] if carried else read_item(text)
    if list_price is not None:
        item = structs.replace(item, list_price=limits.within(list_price, 0, limits.SILVER, "A price"))
    if item.price is None:
        raise Refusal(f"I have no price for {names.quoted(item.name)}. Give its list price in silver, like list:100.")
    ignored = () if carried else read_gear_list(text).ignored
    return say([*gear.price_lines(item), *event_lines([Interpreted(ignored)], context.audience())], private=False)


def house_rules(context: CommandContext, name: str | None) -> Reply:
    return say(house_rule_lines(context.table.settings, name), private=False)


def spellbook(context: CommandContext) -> Reply:
    return say(list(spellbook_lines(context.table)))


def encounters(context: CommandContext) -> Reply:
    context.table.referee_only("see the encounters")
    return say(encounter_lines(context.table))


def wandering(context: CommandContext) -> Reply:
    context.table.referee_only("see what wanders")
    return say(wandering_now(context.table))


async def tally(context: CommandContext) -> Reply:
    source = "the operating system's random generator" if context.dice is SYSTEM_DICE else "a seeded generator"
    letters = await context.store.journal.tally(context.stored.id)  # A million, in a long campaign.
    return say(await asyncio.to_thread(tally_lines, letters, source))
