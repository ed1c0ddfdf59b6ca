"""Make each tracker its fight's first card, let a post ping several users, and track freed numbers and long work."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_FIGHT_BEGAN = sa.text(
    "SELECT max(journal.step) FROM journal JOIN channel"
    " ON channel.campaign_id = journal.campaign_id AND channel.place = journal.place"
    " WHERE journal.campaign_id = :campaign AND channel.id = :channel AND journal.turn = 'fight'"
)
_FLAGS = "kind IN ('tracker', 'last tracker')"
_SLOTS = ("Defend", "Counter", "Attack", "Cleave", "Roll HD", "My moves")
_REFEREES_SLOTS = ("Monsters act", "Roll for the rest", "Next round", "Referee")


def upgrade() -> None:
    card = op.create_table(
        "card",
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("campaign_id", sa.BigInteger, sa.ForeignKey("campaign.id", ondelete="CASCADE"), nullable=False),
        sa.Column("id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("retired", sa.Boolean, nullable=False),
        sa.Column("last_step", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("pinned", sa.Boolean, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("campaign_id", "id"),
    )
    op.add_column("outbox", sa.Column("card_id", sa.BigInteger))
    op.add_column("outbox", sa.Column("token", sa.Text))
    connection = op.get_bind()
    op.bulk_insert(card, _cards(connection))
    op.drop_table("tracker")
    _list_pings(connection)
    _remember_freed_numbers()
    _add_tables_for_long_work()


def _add_tables_for_long_work() -> None:
    op.add_column("campaign", sa.Column("staged", sa.BigInteger))
    op.create_table(
        "staged",
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("campaign_id", sa.BigInteger, primary_key=True),
        sa.Column("token", sa.BigInteger, primary_key=True),
        sa.Column("batch", sa.Integer, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("body", sa.Text),
    )
    op.create_table(
        "erasure",
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("campaign_id", sa.BigInteger, sa.ForeignKey("campaign.id", ondelete="CASCADE"), nullable=False),
        sa.Column("step", sa.BigInteger, nullable=False),
        sa.Column("next_step", sa.BigInteger, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("campaign_id", "step"),
    )


def _remember_freed_numbers() -> None:
    """The journal may tell of places and seats that no channel or member has any more."""
    for what in ("place", "seat", "character"):
        op.add_column("campaign", sa.Column(f"freed_{what}", sa.BigInteger, nullable=False, server_default="0"))
    for what, holders in (("place", "channel"), ("seat", "member")):
        op.execute(
            f"UPDATE campaign SET freed_{what} = (SELECT coalesce(max({what}), 0) FROM journal"
            f" WHERE campaign_id = campaign.id AND {what} NOT IN"
            f" (SELECT {what} FROM {holders} WHERE campaign_id = campaign.id))"
        )


def _cards(connection: sa.Connection) -> list[dict[str, Any]]:
    """A card for each posted tracker, and one for each fight whose tracker is still in the outbox."""
    cards: list[dict[str, Any]] = []
    standing: dict[tuple[int, int], dict[str, Any]] = {}

    def add(row: sa.Row[Any], message_id: int | None, pinned: bool) -> dict[str, Any]:
        where = {"guild_id": row.guild_id, "campaign_id": row.campaign_id, "channel_id": row.channel_id}
        cards.append({**where, "id": len(cards) + 1, "message_id": message_id, "pinned": pinned, "retired": False})
        standing[row.campaign_id, row.channel_id] = cards[-1]
        return cards[-1]

    for row in connection.execute(sa.text("SELECT * FROM tracker")).all():
        add(row, row.message_id, bool(row.pinned))
    redraw = sa.text("UPDATE outbox SET kind = 'redraw', message = NULL, card_id = :card WHERE id = :id")
    for row in connection.execute(sa.text(f"SELECT * FROM outbox WHERE {_FLAGS} ORDER BY id")).all():
        card = standing.get((row.campaign_id, row.channel_id)) or add(row, None, False)
        connection.execute(redraw, {"card": card["id"], "id": row.id})
        if row.kind == "last tracker":
            standing.pop((row.campaign_id, row.channel_id))["retired"] = True
    for card in cards:
        stamp = connection.scalar(_FIGHT_BEGAN, {"campaign": card["campaign_id"], "channel": card["channel_id"]}) or 0
        body = {key: card[key] for key in ("id", "channel_id", "retired")}
        body |= {"stamp": stamp, "tracker": True, "slots": _SLOTS + _REFEREES_SLOTS}
        card |= {"last_step": 0, "body": json.dumps(body)}
    return cards


def _list_pings(connection: sa.Connection) -> None:
    for row in connection.execute(sa.text("SELECT id, message FROM outbox WHERE message IS NOT NULL")).all():
        try:
            message = json.loads(row.message)
            message["pings"] = list(filter(None, [message.pop("ping")]))
        except (ValueError, LookupError, TypeError, AttributeError):
            continue  # A damaged post is parked at the next start, and mustn't stop it.
        rewrite = sa.text("UPDATE outbox SET message = :message WHERE id = :id")
        connection.execute(rewrite, {"message": json.dumps(message), "id": row.id})
