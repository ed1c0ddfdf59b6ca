"""What the service hands to the store, and gets back. The store never looks inside a document."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from bot.message import Message

Kind = Literal["campaign", "character", "fight", "beast", "encounter"]
KINDS: tuple[Kind, ...] = ("campaign", "character", "fight", "beast", "encounter")
Documents = Mapping[Kind, Mapping[str, bytes]]  # Every kind is present; a body is UTF-8 JSON.
DocumentChange = tuple[Kind, str, bytes | None, bytes | None]


class Member(Struct, frozen=True):
    """Ties a Discord user to the seat by which documents and the journal know them."""

    user_id: int
    seat: int
    referee: bool = False


class Channel(Struct, frozen=True):
    """Ties a Discord channel or thread to a place, which holds at most one fight."""

    id: int
    place: int
    linked: bool = False  # It borrows another channel's place.
    told: tuple[str, ...] = ()  # Missing permissions that have been named here.


class LogEntry(Struct, frozen=True, array_like=True):
    """Lines of a card's log, as everyone may read them."""

    step: int  # Of the journal entry that they tell.
    text: str
    undone: bool = False


class Timer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Where `turn_timer` stands in a fight. Times are Unix seconds."""

    setting: str
    awaited: tuple[int, ...] = ()  # Characters.
    deadline: int | None = None
    reminder: int | None = None  # None: there is none, or it has gone out.
    private_thread: bool = False

    @property
    def due(self) -> int | None:
        return self.reminder or self.deadline


class Card(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A public message that has buttons, or had. It is drawn from this and the state of the moment."""

    id: int  # From `Store.post_id`, so the newest has the highest.
    channel_id: int
    stamp: int  # The step on its buttons. In a fight, that of the fight's first card.
    title: str = ""  # Over its log, once that is all that it has.
    in_fight: bool = True  # Else it is the party's card.
    tracker: bool = False
    retired: bool = False  # It has lost all but its log.
    slots: tuple[str, ...] = ()  # Its buttons, by label.
    log: tuple[LogEntry, ...] = ()
    pinged: tuple[int, ...] = ()  # Seats.
    called_at: int = 0  # The step that pinged them.
    followers: int = 0  # Messages posted since.
    timer: Timer | None = None


class Freed(Struct, frozen=True):
    """The highest numbers that were given out and are no longer held.

    The journal and posted buttons still use them, so a new place, seat or character must have a higher one.
    """

    place: int = 0
    seat: int = 0
    character: int = 0


class StoredCampaign(Struct, frozen=True):
    """One campaign as committed. It is shared between readers, so it is replaced and never changed."""

    id: int
    guild_id: int
    step: int  # Of its latest journal entry; 0 for a campaign that isn't stored yet. Undo doesn't wind it back.
    documents: Documents
    members: Mapping[int, Member]  # By user id.
    channels: Mapping[int, Channel]  # By channel id.
    posts_channel: int | None = None
    cards: Mapping[int, Card] = {}  # By id: those that aren't retired.
    freed: Freed = Freed()

    def card_in(self, channel_id: int | None) -> Card | None:
        """The one at the bottom of that channel."""
        return max((c for c in self.cards.values() if c.channel_id == channel_id), key=lambda c: c.id, default=None)

    def freed_by(self, later: "StoredCampaign") -> Freed:
        """What `later` must remember: all that was freed before, and all that it has let go of."""
        each = zip(astuple(self.freed), self._numbers(), later._numbers(), strict=True)
        return Freed(*(max([highest, *(held - kept)]) for highest, held, kept in each))

    def _numbers(self) -> tuple[set[int], set[int], set[int]]:
        places = {channel.place for channel in self.channels.values()} | set(map(int, self.documents["fight"]))
        return places, {member.seat for member in self.members.values()}, set(map(int, self.documents["character"]))

    def differences(self, later: "StoredCampaign") -> Iterator[DocumentChange]:
        """Each document that differs: its kind, key, body here and body there."""
        for kind in KINDS:
            old, new = self.documents[kind], later.documents[kind]
            if old is not new:
                for key in old.keys() | new.keys():
                    if old.get(key) != new.get(key):
                        yield kind, key, old.get(key), new.get(key)


ChangeScope = Literal["aside", "move", "round", "fight", "undo"]


class Entry(Struct, frozen=True, kw_only=True):
    """One line of the journal."""

    step: int  # Unique in its campaign, so a writer with an outdated copy fails.
    interaction_id: int  # Unique everywhere, so a repeated command applies once.
    place: int
    seat: int | None  # Who did it; None once they have had their data deleted.
    at: int  # Unix seconds.
    command: str
    turn: ChangeScope  # How much it changed, which decides what buttons it makes stale. Undo passes over an aside.
    events: bytes  # UTF-8 JSON.
    images: bytes | None = None  # The snapshots, under their column's name. None: it can't be undone, or no longer.
    rolled: bool = False
    tally: str = ""  # One letter for each d20 and d6 that the bot rolled in the open.
    undone: bool = False


PostKind = Literal["reply", "post", "card", "redraw"]


class Post(Struct, frozen=True):
    """One row of the outbox.

    reply: held while the interaction is answered, and posted only if that fails or the process dies.
    card: a card's first posting, in its turn among the posts. It is drawn only then.
    redraw: a dirty flag on a card.
    """

    id: int  # From `Store.post_id`. Orders a channel's posts, and is the nonce.
    guild_id: int
    campaign_id: int
    channel_id: int
    kind: PostKind
    message: Message | None = None
    card_id: int | None = None
    token: str | None = None  # For a card that is a reply: how to find out whether it was shown after all.
    step: int | None = None  # For news, which is withdrawn if that step is undone before it has gone.


class Erasure(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Something to delete that may be too large for one transaction: a campaign, its snapshots, or a person."""

    kind: Literal["campaign", "snapshots", "person"]
    step: int = 0  # Of the command that asked for it. A campaign's deletion has none.
    seat: int = 0
    characters: tuple[int, ...] = ()
    names: tuple[str, ...] = ()  # Of those characters.
    parked_posts: bool = False  # They may tell of the person, and so go too.


class Change(Struct, frozen=True, kw_only=True):
    """Everything that one command commits."""

    before: StoredCampaign
    after: StoredCampaign
    entry: Entry | None  # None: only cards change.
    cards: tuple[Card, ...] = ()  # Those that are new or changed, the retired too.
    posts: tuple[Post, ...] = ()
    undoes: int | None = None  # Marks that step undone, and drops its snapshots.
    drops_snapshots: bool = False  # Nothing earlier can be undone any more.
    erases: Erasure | None = None  # A person, from the journal up to and with this entry.
