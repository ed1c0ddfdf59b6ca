"""When a button has gone stale. Each rule gives the reason, or None while the button holds."""

from collections.abc import Callable
from typing import NamedTuple

from bot.buttons.controls import Control, Stamp
from bot.service.context import CommandContext
from bot.storage.documents import all_within, decode_events
from bot.storage.journal import PAGE
from bot.storage.records import Entry
from rules.events.base import Who
from rules.refusal import Refusal


class Stale(Refusal):
    """The control was drawn for a moment that has passed."""


class History(NamedTuple):
    """What has happened in this place since a control was drawn."""

    control: Control
    context: CommandContext
    entries: list[Entry]  # From the control's own step on.

    @property
    def changes(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.step > self.control.stamp and entry.turn != "aside"]

    def had(self, scope: str) -> bool:
        return any(entry.turn == scope for entry in self.changes)


Rule = Callable[[History], str | None]
_OUT_OF_DATE = "is out of date: more has happened since"
_ANOTHER_FIGHT = "is left over from before this fight began or ended"
_USED = "has already been used"


async def require_fresh(rule: Rule, control: Control, context: CommandContext) -> None:
    stored = context.stored
    card_tells = rule in (in_another_fight, in_another_round) and stored.card_in(context.channel.id)
    current = rule in (never, in_this_campaign) or card_tells or control.stamp == stored.step
    journal, used = context.store.journal, control.name if control.character else None
    entries = [] if current else await journal.outline(stored.id, control.stamp, context.place, events_of=used)
    if why := rule(History(control, context, entries)):
        raise Stale(f"That button {why}. Use the newest card: /fight card brings it down, and /status between fights.")


def never(history: History) -> None:
    return None


def in_this_campaign(history: History) -> str | None:
    same = history.control.campaign == Stamp.of(history.context.stored).campaign
    return None if same else "is for a campaign that has since been deleted"


def in_another_fight(history: History) -> str | None:
    """For a card or a panel, whose buttons last the fight. The rules themselves refuse a move out of turn."""
    control, context = history.control, history.context
    card = context.stored.card_in(context.channel.id)
    since_it_began = control.stamp >= card.stamp if card else not history.had("fight")
    same = control.campaign == Stamp.of(context.stored).campaign and since_it_began
    return None if same and context.table.fight else _ANOTHER_FIGHT


def in_another_round(history: History) -> str | None:
    fight = history.context.table.fight
    moved_on = fight and fight.round != history.control.page
    return in_another_fight(history) or ("was for another round, and the fight has moved on" if moved_on else None)


def with_the_fight(history: History) -> str | None:
    control, stored = history.control, history.context.stored
    if control.campaign != Stamp.of(stored).campaign or control.stamp > stored.step or history.had("fight"):
        return _ANOTHER_FIGHT
    return None


def when_its_step_is_undone(history: History) -> str | None:
    """For moves that outlast others, as the rules themselves refuse a second throw or a second answer."""
    undone = any(entry.step == history.control.stamp and entry.undone for entry in history.entries)
    return with_the_fight(history) or ("is left over from a step that was undone" if undone else None)


def with_the_round(history: History) -> str | None:
    if why := with_the_fight(history):
        return why
    if history.had("undo"):
        return "is left over from before an undo"
    if history.had("round"):
        return "is left over from an earlier round"
    return _OUT_OF_DATE if len(history.entries) == PAGE else None


def after_any_change(history: History) -> str | None:
    return with_the_round(history) or (_OUT_OF_DATE if history.changes else None)


def once_anyone_has_used_it(history: History) -> str | None:
    return with_the_round(history) or (_USED if _uses(history) else None)


def once_used(history: History) -> str | None:
    """A button for one character is used up by that character's move, and any other by its presser's."""
    return with_the_round(history) or (_USED if any(_used_by(entry, history) for entry in _uses(history)) else None)


def _uses(history: History) -> list[Entry]:
    return [entry for entry in history.changes if entry.command == history.control.name]


def _used_by(entry: Entry, history: History) -> bool:
    if character := history.control.character:
        return any(one.character == character for one in all_within(decode_events(entry.events), Who))
    return entry.seat == history.context.seat
