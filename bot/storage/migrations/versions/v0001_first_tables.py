"""Create the first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create_state()
    _create_journal()
    _create_delivery()
    op.create_table(
        "departure",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_table("last_start", sa.Column("number", sa.BigInteger, primary_key=True, autoincrement=False))
    op.execute("INSERT INTO last_start (number) VALUES (0)")


def _owners() -> tuple[sa.Column[int], sa.Column[int]]:
    return (
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("campaign_id", sa.BigInteger, sa.ForeignKey("campaign.id", ondelete="CASCADE"), nullable=False),
    )


def _create_state() -> None:
    op.create_table(
        "campaign",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("posts_channel", sa.BigInteger),
    )
    op.create_index("campaign_by_guild", "campaign", ["guild_id"])
    op.create_table(
        "document",
        *_owners(),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("campaign_id", "kind", "key"),
    )
    op.create_table(
        "member",
        *_owners(),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("referee", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("campaign_id", "user_id"),
    )
    op.create_index("member_by_user", "member", ["guild_id", "user_id"])
    op.create_table(
        "channel",
        *_owners(),
        sa.Column("id", sa.BigInteger, nullable=False),
        sa.Column("place", sa.BigInteger, nullable=False),
        sa.Column("linked", sa.Boolean, nullable=False),
        sa.Column("told", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "id"),
    )
    op.create_index("channel_by_campaign", "channel", ["campaign_id"])


def _create_journal() -> None:
    op.create_table(
        "journal",
        *_owners(),
        sa.Column("step", sa.BigInteger, nullable=False),
        sa.Column("interaction_id", sa.BigInteger, nullable=False),
        sa.Column("place", sa.BigInteger, nullable=False),
        sa.Column("seat", sa.Integer),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("command", sa.Text, nullable=False),
        sa.Column("turn", sa.Text, nullable=False),
        sa.Column("rolled", sa.Boolean, nullable=False),
        sa.Column("tally", sa.Text, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("events", sa.Text, nullable=False),
        sa.Column("images", sa.LargeBinary),
        sa.PrimaryKeyConstraint("campaign_id", "step"),
    )
    by_place, has_images = ["campaign_id", "place", "step"], sa.text("images IS NOT NULL")
    op.create_index("journal_by_interaction", "journal", ["interaction_id"], unique=True)
    op.create_index("journal_by_place", "journal", by_place)
    op.create_index("journal_with_images", "journal", by_place, sqlite_where=has_images, postgresql_where=has_images)


def _create_delivery() -> None:
    op.create_table(
        "outbox",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True, autoincrement=False),
        *_owners(),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("parked_at", sa.BigInteger),
        sa.Column("hopeless", sa.Boolean, nullable=False),
        sa.Column("message", sa.Text),
    )
    op.create_table(
        "tracker",
        *_owners(),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger, nullable=False),
        sa.Column("pinned", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("campaign_id", "channel_id"),
    )
