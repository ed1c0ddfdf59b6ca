"""What a change does to cards: which is posted afresh, what is logged, who is pinged, and where the timer stands."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from bot.message import Message
from bot.render.card.drawing import call_to_referees
from bot.render.card.log import log_blocks
from bot.render.results import entered_lines
from bot.render.secrecy import for_players
from bot.service.card_draft import CardDraft
from bot.service.context import CommandContext
from bot.service.layout import Layout
from bot.service.turn_timer import is_by_post, timer_after
from bot.storage.documents import open_state
from bot.storage.records import LogEntry
from rules.dice.source import EnteredDice
from rules.events.base import Event
from rules.events.bookkeeping import TimePassed
from rules.events.combat import DefenceAwaited, FightEnded, MonstersActed, RoundBegan, RoundEnded
from rules.events.delving import CharacterRolled, LevelReached
from rules.play.calls import awaited, monsters_done
from rules.table import Table

MOST_FOLLOWERS = 5


class CardChanges:
    def __init__(self, context: CommandContext, layout: Layout) -> None:
        self._context, self._layout, self._step = context, layout, context.stored.step + 1
        self.draft = CardDraft(context, layout, self._step)
        events = context.table.events
        self._call = next((n for n, e in enumerate(events) if isinstance(e, RoundBegan | MonstersActed)), None)
        self._time_passed = any(isinstance(event, TimePassed) for event in events)
        self._rolled = any(isinstance(event, CharacterRolled) for event in events)
        self._ended = any(isinstance(event, FightEnded) for event in events)

    def takes_the_result(self, channel_id: int, *, pressed: bool) -> bool:
        if self._rolled:  # A log has no room for a new sheet.
            return False
        if self._context.table.fight is not None:
            return pressed or self._call is not None
        card = self.draft.at_bottom(channel_id)
        return self._ended or (pressed and card is not None and not card.in_fight)

    def offer_the_partys_card(self, channel_id: int, *, pressed: bool) -> None:
        """Whoever has earned a level, or rolled a character by button, needs its buttons next."""
        table = self._context.table
        earned = any(isinstance(event, LevelReached) for event in table.events)
        if table.fight is None and (earned or (pressed and self._rolled)):
            self.draft.post_afresh(table, channel_id)

    def correct_logs(self) -> None:
        context = self._context

        def corrected(entry: LogEntry) -> LogEntry | None:
            if entry.step in context.erased_from_cards:
                return None
            return structs.replace(entry, undone=True) if entry.step == context.undoes else entry

        if context.undoes or context.erased_from_cards:
            self.draft.rewrite_logs(context.retired_cards, corrected)
        for card in list(self.draft.live.values()):
            if card.called_at == context.undoes:
                self.draft.update(card, pinged=())

    def retire_strays(self) -> None:
        """A thread that is linked to another channel has no place of its own for buttons to act on."""
        for card in list(self.draft.live.values()):
            channel = self._context.channels.get(card.channel_id)
            if channel is None or channel.linked:
                self.draft.retire(card)

    def follow(self, place: int, channel_id: int) -> None:
        """A fight's cards go with it. Whatever is left shows the new state."""
        in_fight = place in self._context.table.state.fights
        for card in self.draft.in_channel(channel_id):
            if card.in_fight != in_fight or self._context.imported:
                self.draft.retire(card)
            else:
                self.draft.outdated.add(card.id)
                if not in_fight and (self._context.undoes or self._time_passed):
                    self.draft.update(card, stamp=self._step)  # Its button for resting has been used up.

    def keep_in_reach(self, place: int, channel_id: int, *, followers: int) -> None:
        """Posts a fight's card afresh if it has none, or that has scrolled away or lacks a button."""
        table, card = self._table_at(place), self.draft.at_bottom(channel_id)
        if table.fight and (
            card is None
            or followers >= MOST_FOLLOWERS
            or not (card.tracker or set(self._layout.card_slots(table, tracker=False)) <= set(card.slots))
        ):
            self.draft.post_afresh(table, channel_id)

    def log_the_result(
        self, channel_id: int, dice: EnteredDice, *, pressed: bool, followers: int, notes: Sequence[str]
    ) -> None:
        """A press leaves the end of one round on that round's card. A typed command's reply has all of it."""
        table, draft = self._context.table, self.draft
        fresh = self._ended or self._call is not None
        cut = self._call if pressed and self._call and draft.at_bottom(channel_id) else 0
        if not all(isinstance(event, RoundEnded) for event in for_players(table.events[:cut])):
            draft.log(table, channel_id, self._blocks(channel_id, table.events[:cut]), self._step)
        if fresh or (table.fight is None and followers >= MOST_FOLLOWERS):
            draft.post_afresh(table, channel_id)
        else:
            self.keep_in_reach(table.place, channel_id, followers=followers)
        blocks = self._blocks(channel_id, table.events[cut:])
        footer = [*entered_lines(blocks, self._context.audience(), dice), *notes]
        draft.log(table, channel_id, [*blocks, *footer], self._step)
        if self._call is not None and table.fight and (card := draft.at_bottom(channel_id)):
            draft.update(card, pinged=self._to_ping(), called_at=self._step)

    def run_timer(self, place: int, channel_id: int, now: int) -> Message | None:
        """Returns the post that tells the referees, if the table has come to wait for them."""
        context, card = self._context, self.draft.at_bottom(channel_id)
        if card is None or not card.in_fight:
            return None
        table, here, was = self._table_at(place), channel_id == context.caller.channel.id, card.timer
        called = place == context.place and self._call is not None
        if was and was.deadline and not called:
            called = not _acting(table) <= _acting(self._before(place))  # One who was only to defend, perhaps.
        private = context.channel.private_thread if here else was is None or was.private_thread
        timer = timer_after(table, was, now=now, called=called, private_thread=private)
        self.draft.update(card, timer=timer)
        referees = [member.user_id for member in context.members.values() if member.referee]
        waits = timer and not timer.awaited and was and was.awaited and context.caller.user_id not in referees
        return call_to_referees(table, referees) if waits and referees and is_by_post(timer) else None

    def _blocks(self, channel_id: int, events: Sequence[Event]) -> list[str]:
        return log_blocks(events, self._context.audience(), embeds=self.draft.embeds(channel_id))

    def _table_at(self, place: int) -> Table:
        table = self._context.table
        return table if place == table.place else replace(table, place=place)

    def _to_ping(self) -> tuple[int, ...]:
        table = self._context.table
        waiting = awaited(table, table.require_fight())
        attacked = {event.who.character for event in table.events if isinstance(event, DefenceAwaited)}
        called = [character for character in waiting.defending if character.id in attacked]
        if table.settings.pings == "turns":
            if any(isinstance(event, RoundBegan) for event in table.events):
                called += waiting.acting
            elif waiting.acting and not self._monsters_were_done():
                called += [character for character in waiting.acting if not character.stance.ahead]
        return tuple(dict.fromkeys(character.player for character in called if character.player))

    def _monsters_were_done(self) -> bool:
        before = self._before(self._context.place)
        return monsters_done(before, before.require_fight())

    def _before(self, place: int) -> Table:
        return replace(self._context.table, state=open_state(self._context.stored.documents), place=place)


def _acting(table: Table) -> set[int]:
    return {character.id for character in awaited(table, table.require_fight()).acting}
