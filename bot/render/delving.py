"""Supplies, light, encounters, treasure and levels in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.render import dice
from bot.render.audience import Audience
from bot.render.events import Lines, event_text
from bot.render.fights import power_lines, stat_block
from bot.render.markup import bold, clip, escape, listing
from bot.render.text import counted, dotted, signed, small
from rules.campaign import Wandering
from rules.events.delving import (
    Awarded,
    CharacterRolled,
    EncounterChanged,
    ItemUsed,
    LevelReached,
    LightBurned,
    LightLit,
    WanderersChosen,
    WanderersPassed,
    WanderersWaiting,
    WanderingChanged,
    WanderingChecked,
)
from rules.play.spawning import counted_name
from rules.table import Table

_ENTRY = 80


def wandering_lines(entries: Sequence[str], chance: int, every: int) -> Iterator[str]:
    if not (chance and entries):
        yield "🐾 **No wandering monsters**"
        yield small("Start them with /encounter wandering " + ("chance:1." if entries else "from."))
        return
    yield f"🐾 **Wandering monsters**: {chance} in 6, every {counted(every, 'turn') if every > 1 else 'turn'}"
    yield from (f"{number}: {escape(clip(entry, _ENTRY))}" for number, entry in enumerate(entries, 1))
    yield small("A monster with no count comes alone. chance:0 stops them.")


def coming_line(entry: str) -> str:
    return f"🐾 Coming: {bold(clip(entry, 300))}"


def wandering_now(table: Table) -> list[str]:
    wandering = table.state.campaign.wandering or Wandering()
    lines = list(wandering_lines(wandering.entries, wandering.chance, wandering.every))
    return [*lines, coming_line(wandering.coming)] if wandering.coming else lines


def encounter_lines(table: Table) -> list[str]:
    prepared = (table.state.prepared[key] for key in sorted(table.state.prepared))
    lines = [f"{bold(one.name)}: {listing(map(counted_name, one.lines), 4)}" for one in prepared]
    hint = "Bring one on with /fight start, or from your panel." if lines else "Prepare one with /encounter save."
    return [f"🗝️ **{counted(len(lines), 'encounter')}**", *lines, small(hint), *wandering_now(table)]


@event_text.register
def _rolled(event: CharacterRolled, audience: Audience) -> Lines:
    with_silver, spell = event.rolls[:7], event.rolls[7:]
    yield small(dotted(f"🎲 {dice.rolls(with_silver, audience)} × 10", dice.rolls(spell, audience)))


@event_text.register
def _used(event: ItemUsed, audience: Audience) -> Lines:
    on = f" on {escape(event.target.name)}" if event.target else ""
    left = f"{event.left:,} left" if event.left else "the last one"
    yield f"🎒 **{escape(event.who.name)} uses {escape(event.item)}**{on} ({dotted(escape(event.fuel or ''), left)})"


@event_text.register
def _lit(event: LightLit, audience: Audience) -> Lines:
    yield f"🔥 **Light** for {counted(event.turns, 'turn')}"


@event_text.register
def _burned(event: LightBurned, audience: Audience) -> Lines:
    if not event.turns_left:
        yield "🌑 **The last light goes out**"
        return
    if event.out:
        out = (name if count == 1 else f"{name} ×{count}" for name, count in Counter(event.out).items())
        yield small(f"Burnt out: {listing(out, 3)}. There is light for {counted(event.turns_left, 'turn')} more.")
    if event.turns_left == 1:
        yield "🕯️ **The last light is low**: it goes out in one turn"


@event_text.register
def _encounter_changed(event: EncounterChanged, audience: Audience) -> Lines:
    if not event.lines:
        yield f"🗝️ {bold(event.name)} is removed" + (", and wanders no more." if event.wandered else ".")
        return
    yield f"🗝️ {bold(event.name)} is prepared{', in place of the old one' if event.replaces else ''}"
    for line in event.lines:
        yield dotted(bold(counted_name(line)), stat_block(line.block))
        yield from power_lines(line.block)


@event_text.register
def _wandering_changed(event: WanderingChanged, audience: Audience) -> Lines:
    yield from wandering_lines(event.entries, event.chance, event.every)


@event_text.register
def _wandering_checked(event: WanderingChecked, audience: Audience) -> Lines:
    if event.met:
        yield "👂 **Something is coming**, and time stops here"
    yield small(dice.rolls(event.rolls, audience))


@event_text.register
def _chosen(event: WanderersChosen, audience: Audience) -> Lines:
    yield coming_line(event.entry)
    if event.rolls:
        yield small(dice.rolls(event.rolls, audience))


@event_text.register
def _passed(event: WanderersPassed, audience: Audience) -> Lines:
    yield f"🐾 {bold(clip(event.entry, 300))} passed by."


@event_text.register
def _waiting(event: WanderersWaiting, audience: Audience) -> Lines:
    yield f"🐾 Still coming: {bold(clip(event.entry, 300))}"
    yield small("Start the fight or let them pass, from your panel.")


@event_text.register
def _awarded(event: Awarded, audience: Audience) -> Lines:
    yield "⭐ **XP**" if event.silver is None else f"💰 **Treasure: {event.silver:,} sp**, and as many XP"
    for share in event.shares:
        amount = f"{signed(share.amount)[0]}{abs(share.amount):,} {'XP' if share.purse is None else 'sp'}"
        purse = "" if share.purse is None else f"{share.purse:,} sp{' in a new purse' if share.new_purse else ''}, "
        yield f"{bold(share.who.name)} {amount} → {purse}{share.xp:,} XP"
    if event.left_over:
        yield f"Left over: {event.left_over:,} sp"


@event_text.register
def _level_reached(event: LevelReached, audience: Audience) -> Lines:
    yield f"⬆️ **{escape(event.who.name)} has the XP for level {event.level}**"
