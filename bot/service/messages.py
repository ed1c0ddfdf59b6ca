"""Where a command's words go: its reply, posts in the channel, or a card's log."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from bot.caller import EMBEDDING, Reply
from bot.message import Message
from bot.render.notices import notices
from bot.render.replies import messages, without_embeds
from bot.render.results import event_lines, result_messages
from bot.render.secrecy import for_referees_alone, is_all_hidden
from bot.service.card_changes import CardChanges
from bot.service.card_draft import CardDraft
from bot.service.card_drawing import draw_card
from bot.service.context import CommandContext
from bot.service.layout import Layout
from bot.storage.records import Card, Change, Entry, Post, PostKind, StoredCampaign
from rules.dice.source import EnteredDice
from rules.events.combat import Remarked
from rules.events.delving import WanderersChosen


class ReplyOptions(NamedTuple):
    private: bool = False  # Answer the caller alone, and then tell the channel without secrets.
    announced: bool = True  # Without this, a private answer is all that is said.
    aside: bool = False  # If it changes nothing, undo passes over it.
    anywhere: bool = False  # It needs no campaign, and founds none.
    pressed: bool = False  # In a fight, it goes in the card's log and adds no message.


class Surroundings(NamedTuple):
    """What a command's messages depend on, besides the campaign."""

    layout: Layout
    now: int
    followers: int | None  # Replies to queries since the card was stored. None: the card hasn't gone out yet.


class Outcome(NamedTuple):
    change: Change
    reply: Reply


class Plan:
    """A reply and the rows of the outbox, in the order that the channel will show them."""

    def __init__(self, context: CommandContext, draft: CardDraft, surroundings: Surroundings) -> None:
        self.context, self.draft, self.surroundings = context, draft, surroundings
        self.reply = Reply()
        self.private_followups: tuple[Message, ...] = ()
        self.card_is_reply = False  # The first of the new ones.
        self.posts: list[tuple[int, Message]] = []
        self.news: list[tuple[int, Message]] = []  # Posts that an undo withdraws, if they are still waiting.

    def finish(self, after: StoredCampaign, entry: Entry | None) -> Outcome:
        context, draft = self.context, self.draft
        new = [draft.changed[card_id] for card_id in draft.new]
        first = new.pop(0) if self.card_is_reply else None
        self._count_followers(first)
        after, reply, rows = structs.replace(after, cards=draft.live), self.reply, []
        if first:
            card = draft.changed[first.id]
            message = draw_card(after, card, self.surroundings.layout, context.emoji).message
            reply = Reply((message,) if message else (), private=False)
            rows.append(
                structs.replace(self._row(after, card.channel_id, "card", card=card), token=context.caller.token)
            )
        elif not reply.private:
            rows.append(self._row(after, context.channel.id, "reply", message=reply.messages[0]))
        held = rows[0].id if rows else None
        rows += [self._row(after, channel_id, "post", message=message) for channel_id, message in self.posts]
        news = (self._row(after, channel_id, "post", message=message) for channel_id, message in self.news)
        rows += [structs.replace(row, step=after.step) for row in news]
        rows += [self._row(after, card.channel_id, "card", card=card) for card in new]
        for card_id in sorted(draft.outdated.difference(draft.new), reverse=True):
            card = draft.changed.get(card_id) or draft.live[card_id]
            rows.append(self._row(after, card.channel_id, "redraw", card=card))
        change = Change(
            before=context.stored, after=after, entry=entry, cards=tuple(draft.changed.values()), posts=tuple(rows)
        )
        return Outcome(change, structs.replace(reply, held=held, private_followups=self.private_followups))

    def _count_followers(self, as_reply: Card | None) -> None:
        channel_id, uncounted = self.context.channel.id, self.surroundings.followers
        card, posts = (
            self.draft.at_bottom(channel_id),
            sum(where == channel_id for where, _ in (*self.posts, *self.news)),
        )
        if card is None:
            return
        if as_reply and card.id == as_reply.id:
            self.draft.count_followers(card, posts)
        elif card.id not in self.draft.new and uncounted is not None:
            self.draft.count_followers(card, uncounted + posts + (not self.reply.private))

    def _row(
        self,
        after: StoredCampaign,
        channel_id: int,
        kind: PostKind,
        *,
        message: Message | None = None,
        card: Card | None = None,
    ) -> Post:
        return Post(
            id=self.context.store.post_id(),
            guild_id=after.guild_id,
            campaign_id=after.id,
            channel_id=channel_id,
            kind=kind,
            message=message,
            card_id=card.id if card else None,
        )


def plan_messages(
    context: CommandContext,
    options: ReplyOptions,
    dice: EnteredDice,
    surroundings: Surroundings,
    *,
    places: set[int],
    warnings: Sequence[str],
) -> Plan:
    cards = CardChanges(context, surroundings.layout)
    plan, table, here = Plan(context, cards.draft, surroundings), context.table, context.channel.id
    unseen = is_all_hidden(table.events)
    # A public reply shows the options that were typed for it.
    telling = unseen or any(monster.hidden for monster in table.named)
    secret = table.actor.referee and not options.pressed and telling
    private = options.private or secret or here != context.caller.channel.id
    options = options._replace(announced=options.announced and not unseen)
    channels = {place: found for place in sorted(places) if (found := context.channel_of(place))}
    cards.correct_logs()
    cards.retire_strays()
    for place, channel_id in channels.items():
        cards.follow(place, channel_id)
    if table.fight:
        cards.draft.refit_logs(table, here)
    has_card = channels.get(context.place) == here
    if has_card:
        cards.offer_the_partys_card(here, pressed=options.pressed)
    card = cards.draft.at_bottom(here)
    followers = card.followers + (surroundings.followers or 0) if card and card.id not in cards.draft.new else 0
    logged = has_card and options.announced and cards.takes_the_result(here, pressed=options.pressed)
    notes = [] if private else warnings
    public: list[Message] = []
    if logged:
        cards.log_the_result(here, dice, pressed=options.pressed, followers=followers, notes=notes)
        plan.card_is_reply = not (private or options.pressed)
        plan.reply = Reply(on_card=options.pressed)
    else:
        public += result_messages(table, context.audience(), dice, notes=notes)
    for place, channel_id in channels.items():
        # A fresh card would tell the table that the referee had done something.
        if (channel_id != here or (has_card and not logged)) and not unseen:
            cards.keep_in_reach(place, channel_id, followers=followers if channel_id == here else 0)
    if private:
        plan.reply = Reply(result_messages(table, context.audience(private=True), dice, notes=warnings))
    _add_posts(plan, public if options.announced else [], private=private, announced=options.announced)
    plan.private_followups = tuple(_for_the_caller(context, surroundings.layout, options._replace(private=private)))
    for place, channel_id in channels.items():
        if call := cards.run_timer(place, channel_id, surroundings.now):
            plan.news.append((channel_id, call))
    return plan


def _for_the_caller(context: CommandContext, layout: Layout, options: ReplyOptions) -> Iterator[Message]:
    """Private words and offers, to follow the reply."""
    table = context.table
    untold = for_referees_alone(table.events) if table.actor.referee and not options.private else []
    met = table.actor.referee and any(isinstance(event, WanderersChosen) for event in table.events)
    if met and not (options.private and options.pressed):  # A panel has these buttons itself.
        untold = untold or [event for event in table.events if isinstance(event, WanderersChosen)]
        yield from messages(
            event_lines(untold, context.audience(private=True)), layout.offer_a_fight(table, context.stored)
        )
    elif untold:
        yield from messages(event_lines(untold, context.audience(private=True)))
    for event in table.events:
        if isinstance(event, Remarked) and event.remark == "no gear" and event.who.character:
            yield layout.offer_gear(event.who.character, context.stored)


def _add_posts(plan: Plan, results: list[Message], *, private: bool, announced: bool) -> None:
    context = plan.context
    table, channel = context.table, context.channel
    news = list(notices(table, context.audience())) if announced else []
    if results and not private:
        plan.reply = Reply((results.pop(0),), private=False)
    plain = EMBEDDING in context.channels[channel.id].told
    plan.posts += [(channel.id, without_embeds(message) if plain else message) for message in results]
    plan.news += [(channel.id, without_embeds(one.message) if plain else one.message) for one in news]
    if context.posts_channel and context.posts_channel != channel.id and not channel.private_thread:
        plan.news += [(context.posts_channel, notice.copy) for notice in news if notice.copy]
