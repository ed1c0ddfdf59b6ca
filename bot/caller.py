"""Who is asking, and what they get back. Nothing below the cogs sees Discord's own objects."""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from bot.message import Form, Message

SENDING = ("View Channel", "Send Messages", "Send Messages in Threads")
EMBEDDING = "Embed Links"
THE_BOT = 0  # As a caller, when a timer runs out.


class ChannelRef(Struct, frozen=True):
    """A channel, thread or forum post."""

    id: int
    parent_id: int | None = None
    private_thread: bool = False
    writable: bool = True  # By the caller.


class Caller(Struct, frozen=True, kw_only=True):
    interaction_id: int
    command: str
    user_id: int
    name: str
    guild_id: int | None  # None in a direct message.
    channel: ChannelRef
    manages_server: bool = False
    lacks: tuple[str, ...] = ()  # Permissions that the bot is missing here, in Discord's words.
    token: str | None = None  # The interaction's, which can find and edit its reply for 15 minutes.
    in_time: Callable[[], Awaitable[bool]] | None = None  # False once they have been told that the command failed.


class Reply(Struct, frozen=True):
    messages: tuple[Message, ...] = ()  # With none, no form and no card, nothing is said.
    private: bool = True
    replaces: bool = False  # It takes the place of the private message whose control was used.
    form: Form | None = None
    private_followups: tuple[Message, ...] = ()  # What only the caller may know of a public result.
    held: int | None = None  # The outbox row that stands in for it until it is delivered.
    refused: bool = False
    on_card: bool = False  # A press, whose whole answer is the card.
