"""One caller at one campaign, for the length of one command. All that it holds is a draft until committed."""

from collections.abc import Callable, Mapping
from random import SystemRandom
from secrets import randbits

from msgspec import structs

from bot.caller import THE_BOT, Caller, ChannelRef
from bot.render.audience import Audience, audience_of
from bot.storage.documents import close_state, open_state
from bot.storage.records import KINDS, Card, Channel, Erasure, Member, StoredCampaign
from bot.storage.store import Store
from rules.campaign import State
from rules.dice.source import Dice, RandomDice
from rules.refusal import Refusal
from rules.table import Actor, Table

Action = Callable[[Table], object]
SYSTEM_DICE = RandomDice(SystemRandom())


def blank_campaign(guild_id: int) -> StoredCampaign:
    return StoredCampaign(
        id=randbits(62), guild_id=guild_id, step=0, documents={kind: {} for kind in KINDS}, members={}, channels={}
    )


class CommandContext:
    def __init__(self, caller: Caller, stored: StoredCampaign, store: Store, dice: Dice = SYSTEM_DICE) -> None:
        self.caller, self.stored, self.store, self.dice = caller, stored, store, dice
        self.members, self.channels = dict(stored.members), dict(stored.channels)
        self.posts_channel = stored.posts_channel
        self.undoes: int | None = None
        self.erases: Erasure | None = None
        self.erased_from_cards: set[int] = set()  # Steps.
        self.drops_snapshots = False
        self.imported = False
        self.retired_cards: list[Card] = []  # Those that tell what is undone or erased.
        self._table: Table | None = None
        self.emoji: Mapping[str, str] = {}
        if caller.channel.parent_id and not stored.step:
            self._channel(caller.channel.parent_id)  # A campaign begun in a thread is its channel's.
        self.seat = 0 if caller.user_id == THE_BOT else self.seat_of(caller.user_id)
        self.move_to(caller.channel)

    def move_to(self, channel: ChannelRef) -> None:
        """Act on this channel's fight, and send the results there; for a linked one, the game channel's."""
        known = self._channel(channel.id)
        self.place = known.place
        self.channel = ChannelRef(self.channel_of(known.place) or channel.id) if known.linked else channel
        if self._table:
            self._table.place = self.place

    def _channel(self, channel_id: int) -> Channel:
        if channel_id not in self.channels:
            self.channels[channel_id] = Channel(channel_id, self.unused_place())
        return self.channels[channel_id]

    def unused_place(self) -> int:
        taken = [*(channel.place for channel in self.channels.values()), *map(int, self.stored.documents["fight"])]
        return max([self.stored.freed.place, *taken]) + 1

    def channel_of(self, place: int) -> int | None:
        return next((c.id for c in self.channels.values() if c.place == place and not c.linked), None)

    def kept_fights(self) -> list[int]:
        """The places of fights that an import brought from elsewhere, and that wait for a channel."""
        return sorted(set(self.table.state.fights) - {channel.place for channel in self.channels.values()})

    def seat_of(self, user_id: int) -> int:
        if user_id not in self.members:
            taken = [self.stored.freed.seat, *(member.seat for member in self.members.values())]
            self.members[user_id] = Member(user_id, max(taken) + 1)
        return self.members[user_id].seat

    @property
    def actor(self) -> Actor:
        if self.caller.user_id == THE_BOT:
            return Actor(self.seat, referee=True)
        member = self.members.get(self.caller.user_id)
        refereed = any(member.referee for member in self.members.values())
        return Actor(self.seat, self.caller.name, bool(member and member.referee), refereed)

    @property
    def table(self) -> Table:
        # Python 3.11's `cached_property` has one lock for all instances, so a thread's decoding would stall the loop.
        return self._table or self.replace_state(open_state(self.stored.documents))

    def blank_table(self) -> Table:
        """For asking who may, without reading documents that may be damaged."""
        return Table(State(), self.place, self.actor, SYSTEM_DICE)

    def replace_state(self, state: State) -> Table:
        """Put this state in place of the campaign's, which isn't read and so may be damaged."""
        state.freed_character = self.stored.freed.character
        self._table = Table(state, self.place, self.actor, self.dice)
        return self._table

    def allows(self, action: Action) -> bool:
        """Whether the rules would let a player do it, found by trying it on a copy."""
        actor = self.actor._replace(referee=False)
        try:
            action(Table(open_state(self.stored.documents), self.place, actor, SYSTEM_DICE))
        except Refusal:
            return False
        return True

    def audience(self, *, private: bool = False) -> Audience:
        """Secrets are shown only to a referee, and only in private."""
        everyone = audience_of(self.table, self.members.values(), self.emoji)
        return everyone._replace(referee=self.table.actor.referee, seat=self.seat) if private else everyone

    def draft(self) -> StoredCampaign:
        """The campaign as this command would leave it."""
        return structs.replace(
            self.stored,
            step=self.stored.step + 1,
            documents=close_state(self.table.state),
            members=self.members,
            channels=self.channels,
            posts_channel=self.posts_channel,
        )
