"""What the service hands to the store, and gets back. The store never looks inside a document."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from bot.message import Message

Kind = Literal["campaign", "character", "fight", "beast"]
KINDS: tuple[Kind, ...] = ("campaign", "character", "fight", "beast")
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


class StoredCampaign(Struct, frozen=True):
    """One campaign as committed. It is shared between readers, so it is replaced and never changed."""

    id: int
    guild_id: int
    step: int  # Of its latest journal entry; 0 for a campaign that isn't stored yet. Undo doesn't wind it back.
    documents: Documents
    members: Mapping[int, Member]  # By user id.
    channels: Mapping[int, Channel]  # By channel id.
    posts_channel: int | None = None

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


PostKind = Literal["reply", "post", "tracker", "last tracker"]


class Post(Struct, frozen=True):
    """One row of the outbox.

    reply: held while the interaction is answered, and posted only if that fails or the process dies.
    tracker: a dirty flag, with no message; the tracker is drawn from the state of the moment.
    last tracker: the fight is over; its tracker gets this message and is unpinned.
    """

    id: int  # From `Store.post_id`. Orders a channel's posts, and is the nonce.
    guild_id: int
    campaign_id: int
    channel_id: int
    kind: PostKind
    message: Message | None = None


class Change(Struct, frozen=True, kw_only=True):
    """Everything that one command commits."""

    before: StoredCampaign
    after: StoredCampaign
    entry: Entry
    posts: tuple[Post, ...] = ()
    undoes: int | None = None  # Marks that step undone, and drops its snapshots.
    drops_snapshots: bool = False  # Nothing earlier can be undone any more.
    erases: tuple[int, ...] = ()  # Steps that lose their seat and events; the campaign's parked posts go too.
