"""Fills a stopped bot's SQLite file with copies of one campaign that was really played."""

import copy
import json
import sqlite3
from contextlib import closing

from bot.storage import tables

PER_SERVER = 20


def clone(process, party, count, entries):
    """Returns a party for each copy. Each has the original's documents and the last `entries` of its journal."""
    parties = [copy.copy(party) for _ in range(count)]
    for number, other in enumerate(parties):
        if number % PER_SERVER == 0:
            guild = process.discord.guild()
        other.channel = process.discord.channel("table", guild=guild)
    with closing(sqlite3.connect(process.file)) as database, database:
        database.execute("PRAGMA cache_size=-500000")
        database.execute("CREATE TEMP TABLE clone (id INTEGER PRIMARY KEY, guild, channel)")
        places = [(int(other.channel.guild_id), int(other.channel.id)) for other in parties]
        database.executemany("INSERT INTO clone (guild, channel) VALUES (?, ?)", places)
        original, step = database.execute(
            "SELECT campaign_id, max(step) FROM channel JOIN journal USING (campaign_id) WHERE id = ?",
            [int(party.channel.id)],
        ).fetchone()
        assert step >= entries, "the original's journal is too short"
        database.execute("INSERT INTO campaign (id, guild_id) SELECT id, guild FROM clone")
        changes = {
            "guild_id": "clone.guild",
            "campaign_id": "clone.id",
            "id": "clone.channel",
            "interaction_id": f"step * {count + 1} + clone.id",
        }
        for table in tables.document, tables.member, tables.channel, tables.journal:
            names = table.c.keys()
            values = ", ".join(changes.get(name, f"old.{name}") for name in names)
            recent = f"AND step > {step - entries}" * (table is tables.journal)
            database.execute(
                f"INSERT INTO {table.name} ({', '.join(names)}) SELECT {values} FROM {table.name} AS old"
                f" CROSS JOIN clone WHERE old.campaign_id = {original} {recent}"
            )
        _clone_cards(database, party, parties, original)
    return parties


def _clone_cards(database, party, parties, original):
    """A card keeps its id, which is unique only in its campaign. Its body names its channel too.

    Each copy gets a message of its own to edit. Retired cards are left out: only an undo reads them.
    """
    found = database.execute("SELECT * FROM card WHERE campaign_id = ? AND NOT retired", [original])
    names = [column[0] for column in found.description]
    cards = [dict(zip(names, row, strict=True)) for row in found]
    insert = f"INSERT INTO card ({', '.join(names)}) VALUES ({', '.join(f':{name}' for name in names)})"
    for campaign_id, other in enumerate(parties, 1):
        channel = other.channel
        for card in cards:
            message_id = party.discord.snowflake()
            shown = party.channel.messages[str(card["message_id"])]
            channel.messages[message_id] = {**shown, "id": message_id, "channel_id": channel.id}
            place = {"guild_id": int(channel.guild_id), "campaign_id": campaign_id, "channel_id": int(channel.id)}
            body = json.dumps(json.loads(card["body"]) | {"channel_id": int(channel.id)})
            database.execute(insert, card | place | {"message_id": int(message_id), "body": body})
