"""A command's events as its result, and as the posts that follow by themselves."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bot.message import Button, Message
from bot.render import bookkeeping, dice, exchanges, fights, harm  # noqa: F401  Importing them registers their events.
from bot.render.audience import Audience
from bot.render.events import event_text
from bot.render.markup import clip, pages
from bot.render.menus import rows
from bot.render.sheet import sheet_lines, unarmed_warning
from bot.render.text import dotted, small
from rules.characters.character import Character
from rules.dice.source import EnteredDice
from rules.events.base import Event, Who
from rules.events.bookkeeping import GearChanged, RefereeChanged, SheetChanged
from rules.events.combat import (
    DefenceAwaited,
    Exchanged,
    FightOpened,
)
from rules.events.harm import Died, Fell, Injured, InjuryHealed, PoolThrown, Woke, Worn
from rules.table import Table

MOST_AWAITED = 10


class Notice(NamedTuple):
    message: Message
    copy: Message | None  # For the channel that collects wound and injury posts.


def event_lines(events: Sequence[Event], audience: Audience) -> list[str]:
    """In the order that things happened, except that what led up to an exchange follows its outcome."""
    if any(isinstance(event, Exchanged | PoolThrown) for event in events):
        events = [event for event in events if not isinstance(event, FightOpened)]  # The tracker says so.
    events = sorted(events, key=lambda event: isinstance(event, RefereeChanged))
    told = [list(event_text(event, audience)) for event in events]
    exchanged = [index for index, event in enumerate(events) if isinstance(event, Exchanged)]
    if len(exchanged) == 1:
        told.insert(0, [told[exchanged[0]].pop(0)])
    return [line for lines in told for line in lines]


def result_lines(table: Table, audience: Audience, entered: EnteredDice) -> list[str]:
    """All but the calls to defend, which are messages of their own."""
    lines = event_lines([event for event in table.events if not isinstance(event, DefenceAwaited)], audience)
    for event in table.events:
        if isinstance(event, SheetChanged) and event.change == "created" and event.who.character:
            lines = sheet_lines(table, table.state.characters[event.who.character], audience)
        elif isinstance(event, GearChanged) and event.who.character:
            lines += unarmed_warning(table, table.state.characters[event.who.character])
    marked = any(dice.ENTERED in line for line in lines) and any(roll.entered for roll in entered.rolls)
    # Spare faces could tell how many dice a hidden roll took.
    spare = entered.unused and (audience.referee or not any(roll.secret for roll in entered.rolls))
    unused = f"entered but unused: {clip(' '.join(map(str, entered.unused)), 100)}" if spare else None
    footer = dotted(f"{dice.ENTERED} entered from real dice" if marked else "", unused)
    return [*lines, small(footer)] if footer else lines


def calls_to_defend(
    table: Table, audience: Audience, buttons: Callable[[Character], list[Button]]
) -> Iterator[Message]:
    """One for each character attacked, with buttons for the first attack. Answering it offers the next."""
    awaited: dict[Who, list[DefenceAwaited]] = {}
    for event in table.events:
        if isinstance(event, DefenceAwaited):
            awaited.setdefault(event.who, []).append(event)
    for who, events in awaited.items():
        character = table.state.characters[events[0].who.character or 0]
        lines = pages(event_lines(events[:MOST_AWAITED], audience), 1800)[:1]
        waiting = len(table.require_fight().waiting_on(character.id))
        lines.append(
            f"{_addressed(who, audience)}defend!" + (f" {waiting} attacks wait, oldest first." if waiting > 1 else "")
        )
        yield Message("\n".join(lines), rows(buttons(character)), audience.users.get(who.player or 0))


def _addressed(who: Who, audience: Audience) -> str:
    return f"{audience.mention(who.player)} " if who.player in audience.users else ""


def notices(events: Sequence[Event], audience: Audience) -> Iterator[Notice]:
    """One post for each character who fell, woke, died, was injured or mended, or whose gear gave way."""
    news: dict[Who, list[Event]] = {}
    for event in events:
        gave_way = isinstance(event, Worn) and event.became in ("damaged", "ruined")
        if isinstance(event, Fell | Died | Woke | Injured | InjuryHealed) or (isinstance(event, Worn) and gave_way):
            news.setdefault(event.who, []).append(event)
    for who, own in news.items():
        if who.character is not None:
            ping = audience.users.get(who.player or 0)
            wounds = _news_text([event for event in own if not isinstance(event, Worn)], audience)
            text = _addressed(who, audience) + _news_text(own, audience)
            yield Notice(Message(text, ping=ping), Message(wounds) if wounds else None)


def _news_text(events: list[Event], audience: Audience) -> str:
    """The result has the dice; this says what it means."""
    lines = [line for event in events for line in (next(event_text(event, audience)), _meaning(event, events)) if line]
    return "".join(pages(lines, 1900)[:1])


def _meaning(event: Event, events: list[Event]) -> str | None:
    settled = any(isinstance(later, Woke | Died) for later in events)
    if isinstance(event, Injured):
        return small(event.injury.effect)
    if isinstance(event, Worn):
        return small("It can't be used or repaired." if event.became == "ruined" else "/gear repair mends it.")
    if isinstance(event, Fell) and event.status == "dying" and not settled:
        return small("Healing wakes them. Otherwise, once the fight is over, a d6 each turn: 1 wakes, 6 dies.")
    if isinstance(event, Fell) and event.status == "down" and not settled:
        return small(f"They wake when the fight ends, {'with an injury' if event.wounded else 'unhurt'}.")
    return None
