"""The trackers and unsent posts of the first tables become cards and posts of today's."""

import json

from sqlalchemy import text

from bot.message import Button, Message
from bot.storage import schema
from bot.storage.database import Database
from bot.storage.records import Freed
from bot.storage.url import read_url

OPEN, ENDED, UNPOSTED = 11, 12, 13
OLD_POST = {
    "text": "<@5> defend!",
    "rows": [[{"type": "button", "label": "Defend", "control": "defend|1|2|0|w3|||0|", "style": "primary"}]],
    "ping": 5,
    "embeds": [],
    "files": [],
}
ROWS = (
    "campaign VALUES (1, 1, NULL)",
    *(f"channel VALUES (1, 1, {channel}, {channel}, false, '[]')" for channel in (OPEN, ENDED, UNPOSTED)),
    f"journal VALUES (1, 1, 4, 4, {OPEN}, 1, 0, 'fight start', 'fight', false, '', false, '[]', NULL)",
    f"journal VALUES (1, 1, 5, 5, {OPEN}, 1, 0, 'attack', 'move', false, '', false, '[]', NULL)",
    f"tracker VALUES (1, 1, {OPEN}, 101, true)",
    f"tracker VALUES (1, 1, {ENDED}, 102, true)",
    f"outbox VALUES (1, 1, 1, {OPEN}, 'tracker', NULL, false, NULL)",
    f"outbox VALUES (2, 1, 1, {ENDED}, 'last tracker', NULL, false, '{{}}')",
    f"outbox VALUES (3, 1, 1, {ENDED}, 'tracker', NULL, false, NULL)",
    f"outbox VALUES (4, 1, 1, {UNPOSTED}, 'tracker', NULL, false, NULL)",
    f"outbox VALUES (5, 1, 1, {OPEN}, 'post', NULL, false, :post)",
    f"outbox VALUES (6, 1, 1, {OPEN}, 'post', NULL, false, 'torn')",
)


async def test_every_tracker_and_post_is_carried_over(database_url, open_store):
    async with Database(read_url(database_url)) as old, old.writing() as connection:
        await schema.migrate(connection, "0001")
        for row in ROWS:
            await connection.execute(text(f"INSERT INTO {row}"), {"post": json.dumps(OLD_POST)})
    store = await open_store(database_url)
    stored, posts = await store.load(1), [post for post, _ in await store.outbox.waiting()]
    messages = [await store.cards.message(1, post.card_id) for post in posts[:4]]
    assert [(m.channel_id, m.message_id, m.pinned, m.card_id in stored.cards) for m in messages] == [
        (OPEN, 101, True, True),
        (ENDED, 102, True, False),
        (ENDED, None, False, True),
        (UNPOSTED, None, False, True),
    ]
    assert (stored.card_in(OPEN).tracker, stored.card_in(OPEN).stamp) == (True, 4)
    assert (await store.cards.retired(1, posts[1].card_id)).tracker
    button = Button("Defend", "defend|1|2|0|w3|||0|", "primary")
    assert [post.message for post in posts[4:]] == [Message("<@5> defend!", ((button,),), (5,))]


async def test_a_place_that_the_first_release_freed_stays_freed(database_url, open_store):
    async with Database(read_url(database_url)) as old, old.writing() as connection:
        await schema.migrate(connection, "0001")
        linked_away = "journal VALUES (1, 1, 6, 6, 14, 3, 0, 'roll', 'aside', false, '', false, '[]', NULL)"
        for row in (*ROWS[:6], linked_away):
            await connection.execute(text(f"INSERT INTO {row}"))
    assert (await (await open_store(database_url)).load(1)).freed == Freed(place=14, seat=3)
