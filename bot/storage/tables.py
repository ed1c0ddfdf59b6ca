"""The tables as the newest migration leaves them."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    PrimaryKeyConstraint,
    Table,
    Text,
    TypeDecorator,
    exists,
    text,
)

metadata = MetaData()


class Json(TypeDecorator[bytes]):
    """UTF-8 bytes in the program, and text that a person can read in the database."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: bytes | None, dialect: Dialect) -> str | None:
        return None if value is None else value.decode()

    def process_result_value(self, value: str | bytes | None, dialect: Dialect) -> bytes | None:
        return value.encode() if isinstance(value, str) else value


def _owners() -> tuple[Column[int], Column[int]]:
    return (
        Column("guild_id", BigInteger, nullable=False),
        Column("campaign_id", BigInteger, ForeignKey("campaign.id", ondelete="CASCADE"), nullable=False),
    )


# A campaign's step is that of its latest journal entry, which saves each command an update here.
campaign = Table(
    "campaign",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("posts_channel", BigInteger),
    *(
        Column(f"freed_{what}", BigInteger, nullable=False, server_default="0")
        for what in ("place", "seat", "character")
    ),
    Column("staged", BigInteger),  # The token of the latest staged documents to be committed.
    Index("campaign_by_guild", "guild_id"),
)

document = Table(
    "document",
    metadata,
    *_owners(),
    Column("kind", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("body", Json, nullable=False),
    PrimaryKeyConstraint("campaign_id", "kind", "key"),
)

# Documents on their way into place. Their campaign may have no row yet.
staged = Table(
    "staged",
    metadata,
    Column("guild_id", BigInteger, nullable=False),
    Column("campaign_id", BigInteger, primary_key=True),
    Column("token", BigInteger, primary_key=True),
    Column("batch", Integer, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("body", Json),  # None: the document is deleted.
)

member = Table(
    "member",
    metadata,
    *_owners(),
    Column("user_id", BigInteger, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("referee", Boolean, nullable=False),
    PrimaryKeyConstraint("campaign_id", "user_id"),
    Index("member_by_user", "guild_id", "user_id"),
)

channel = Table(
    "channel",
    metadata,
    *_owners(),
    Column("id", BigInteger, nullable=False),
    Column("place", BigInteger, nullable=False),
    Column("linked", Boolean, nullable=False),
    Column("told", Json, nullable=False),
    PrimaryKeyConstraint("guild_id", "id"),
    Index("channel_by_campaign", "campaign_id"),
)

_HAS_SNAPSHOTS = text("images IS NOT NULL")
journal = Table(
    "journal",
    metadata,
    *_owners(),
    Column("step", BigInteger, nullable=False),
    Column("interaction_id", BigInteger, nullable=False),
    Column("place", BigInteger, nullable=False),
    Column("seat", Integer),
    Column("at", BigInteger, nullable=False),
    Column("command", Text, nullable=False),
    Column("turn", Text, nullable=False),
    Column("rolled", Boolean, nullable=False),
    Column("tally", Text, nullable=False),
    Column("undone", Boolean, nullable=False),
    # The long columns come last, so that SQLite reads the others without following overflow pages.
    Column("events", Json, nullable=False),
    Column("images", LargeBinary),
    PrimaryKeyConstraint("campaign_id", "step"),
    Index("journal_by_interaction", "interaction_id", unique=True),
    Index("journal_by_place", "campaign_id", "place", "step"),
    Index(
        "journal_with_images",
        "campaign_id",
        "place",
        "step",
        sqlite_where=_HAS_SNAPSHOTS,
        postgresql_where=_HAS_SNAPSHOTS,
    ),
)

# Nearly empty, so it has no index to keep up. SQLite's INTEGER has 64 bits, and makes the key the row id.
outbox = Table(
    "outbox",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False),
    *_owners(),
    Column("channel_id", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("parked_at", BigInteger),
    Column("hopeless", Boolean, nullable=False),
    Column("message", Json),
    Column("card_id", BigInteger),
    Column("token", Text),
    Column("step", BigInteger),
)

# `message_id` and `pinned` are written by delivery, and the rest by commands.
card = Table(
    "card",
    metadata,
    *_owners(),
    Column("id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("retired", Boolean, nullable=False),
    Column("last_step", BigInteger, nullable=False),
    Column("due_at", BigInteger),
    Column("message_id", BigInteger),
    Column("pinned", Boolean, nullable=False),
    Column("body", Json, nullable=False),
    PrimaryKeyConstraint("campaign_id", "id"),
)

# A deletion that is under way. It goes once it is done.
erasure = Table(
    "erasure",
    metadata,
    *_owners(),
    Column("step", BigInteger, nullable=False),
    Column("next_step", BigInteger, nullable=False),
    Column("body", Json, nullable=False),
    PrimaryKeyConstraint("campaign_id", "step"),
)

IS_DELETED = exists().where(erasure.c.campaign_id == campaign.c.id, erasure.c.step == 0)

# Messages of cards that a restored backup doesn't know. The next start takes their pins and buttons off.
stray = Table(
    "stray",
    metadata,
    Column("message_id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("pinned", Boolean, nullable=False),
)

departure = Table(
    "departure",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
)

# One row: the number of the latest start, which leads the id of every post made since.
last_start = Table("last_start", metadata, Column("number", BigInteger, primary_key=True, autoincrement=False))
