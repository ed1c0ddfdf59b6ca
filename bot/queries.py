"""The commands that only look."""

import asyncio

from msgspec import structs

from bot.buttons import referee_panel
from bot.buttons.controls import Control
from bot.buttons.layout import camp_buttons, rows, tracker_rows
from bot.caller import Reply
from bot.render import gear, sheet
from bot.render.fairness import tally_lines
from bot.render.fights import stat_block
from bot.render.log import log_reply
from bot.render.text import bold, counted, dotted, pages, say, small
from bot.render.tracker import fight_lines
from bot.service.context import SYSTEM_DICE, CommandContext
from rules import limits
from rules.dice.source import Dice
from rules.house_rules import SETTINGS
from rules.lookup import active_character, any_character
from rules.reading.gear_list import read_item
from rules.refusal import Refusal
from rules.settings import Settings
from rules.words import names

USUAL_LOG, LONGEST_LOG = 10, 10_000


def status(context: CommandContext) -> Reply:
    table, fight, controls = context.table, context.table.fight, context.controls
    if fight is None:
        buttons = camp_buttons(controls) if table.state.characters else []
        return say([*sheet.party_lines(table), *kept_fight_lines(context)], rows(buttons), private=False)
    private = table.actor.referee
    lines = fight_lines(table, fight, context.audience(private=private))
    if private:
        return say(
            lines, referee_panel.referee_rows(table, fight, controls._replace(panel=referee_panel.PANEL), Control(""))
        )
    return say(lines, tracker_rows(table, fight, controls), private=False)


def kept_fight_lines(context: CommandContext) -> list[str]:
    kept = len(context.kept_fights())
    return [f"⏸️ Kept from an import: {counted(kept, 'fight')}. A referee resumes one with /fight start."] * bool(kept)


def character_sheet(context: CommandContext, character: str | None) -> Reply:
    table = context.table
    return say(sheet.sheet_lines(table, any_character(table, character), context.audience()), private=False)


def roster(context: CommandContext) -> Reply:
    return say(sheet.roster_lines(context.table, context.audience()), private=False)


def injuries(context: CommandContext, character: str | None) -> Reply:
    return say(sheet.injury_lines(context.table, any_character(context.table, character)), private=False)


def worn_gear(context: CommandContext, character: str | None) -> Reply:
    return say(gear.wear_lines(context.table, any_character(context.table, character)), private=False)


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
    return say(gear.price_lines(item), private=False)


def house_rules(context: CommandContext, name: str | None) -> Reply:
    chosen, usual = structs.asdict(context.table.settings), structs.asdict(Settings())
    if name in SETTINGS:
        lines = [f"📖 {bold(name)}"]
        for value, summary in SETTINGS[name].items():
            marks = dotted("✅ in play" * (value == chosen[name]), "the default" * (value == usual[name]))
            lines += [dotted(f"**{value}**", marks), small(summary)]
    else:
        lines = ["📖 **House rules** · ⭐ differs from the default"]
        for setting, value in chosen.items():
            star = f" ⭐ (default: {usual[setting]})" * (value != usual[setting])
            lines += [f"{setting}: **{value}**{star}", small(SETTINGS[setting][value])]
    return say(
        [*lines, small("A referee changes one with /campaign rules, or several with /campaign preset.")], private=False
    )


async def log(context: CommandContext, count: int) -> Reply:
    limits.within(count, 1, LONGEST_LOG, f"The count (for a log of up to {limits.UPLOAD_BYTES >> 20} MB)")
    entries = await context.store.journal.recent(context.stored.id, context.place, count)
    buttons = rows([context.controls.make("tally").button("Are the dice fair?")])
    return await asyncio.to_thread(log_reply, entries[::-1], context.audience(private=True), buttons)


async def tally(context: CommandContext, dice: Dice) -> Reply:
    source = "the operating system's random generator" if dice is SYSTEM_DICE else "a seeded generator"
    return say(tally_lines(await context.store.journal.tally(context.stored.id), source))


def bestiary(context: CommandContext, page: int = 0) -> Reply:
    table = context.table
    table.referee_only("see the bestiary")
    blocks = [table.state.bestiary[key] for key in sorted(table.state.bestiary)]
    if not blocks:
        return say(["📚 The bestiary is empty. Fill it with /bestiary add or /bestiary import."])
    texts = pages([f"{bold(block.name)} · {stat_block(block)}" for block in blocks], 1800)
    page %= len(texts)
    turns = [
        context.controls.make("bestiary list", page=page + step).button(label)
        for step, label in ((-1, "Back"), (1, "More"))
    ]
    title = dotted(f"📚 **{counted(len(blocks), 'monster')}**", f"page {page + 1} of {len(texts)}" * (len(texts) > 1))
    return say([title, texts[page]], rows(turns if len(texts) > 1 else []))
