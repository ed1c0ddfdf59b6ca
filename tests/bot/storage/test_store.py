"""What is committed is what is loaded, and what is deleted is gone."""

import time

import pytest
from msgspec.structs import replace
from sqlalchemy import event

from bot.message import Button, Choice, Embed, File, Menu, Message
from bot.storage import campaigns
from bot.storage.cards import CardMessage
from bot.storage.errors import DuplicateInteraction, StorageError, WriteConflict
from bot.storage.records import Channel, Member
from tests.bot.storage.samples import (
    ANN,
    GUILD,
    OTHER_GUILD,
    blank,
    change,
    channel_of,
    commit,
    found,
    person,
    post,
    rows,
    with_card,
)


def statements_of(store, monkeypatch):
    """The first word of each read, and of each batch of writes."""
    seen, commit_all = [], store.database.commit

    async def noted(batches):
        seen.extend(str(statement).split()[0] for statement, _ in batches)
        await commit_all(batches)

    monkeypatch.setattr(store.database, "commit", noted)
    event.listen(store.database._reads.sync_engine, "before_cursor_execute", lambda *call: seen.append("SELECT"))
    return seen


async def test_every_kind_of_difference_survives_a_restart(store, database_url, open_store):
    stored = await found(store)
    stored = await commit(store, stored, {"character/1": '"Bróna 🎲\\n"'.encode(), "beast/orc": b"1", "fight/1": b"2"})
    ties = {
        "members": {ANN: Member(ANN, 1, referee=True), 5: Member(5, 2)},
        "channels": {2**62: Channel(2**62, 2, linked=True, told=("Pin Messages",))},
        "posts_channel": 2**62,
    }
    stored = await commit(store, stored, {"beast/orc": None, "fight/1": b"3"}, after=ties)
    assert await store.load(stored.id) is stored
    assert await store.find(GUILD, channel_of(stored)) is None
    await store.close()

    store = await open_store(database_url)
    assert await store.load(stored.id) == stored
    assert await store.find(GUILD, 2**62) == stored.id
    assert await store.find(GUILD, channel_of(stored)) is None


async def test_what_an_unstored_campaign_already_holds_is_stored(store, database_url, open_store):
    before = replace(blank(), channels={9: Channel(9, 1)}, posts_channel=9)
    assert await store.find(GUILD, 9) is None
    stored = await commit(store, before)
    assert await store.find(GUILD, 9) == stored.id
    await store.close()
    assert await (await open_store(database_url)).load(stored.id) == stored


async def test_nothing_is_found_from_another_server(store):
    stored = await found(store)
    assert await store.find(OTHER_GUILD, channel_of(stored)) is None
    assert await store.campaigns_of(OTHER_GUILD, ANN) == []
    assert await store.campaigns_of(GUILD, ANN) == [stored.id]


async def test_the_usual_command_reads_nothing_and_writes_each_table_once(store, monkeypatch):
    stored = await commit(store, await found(store), {"character/1": b"1", "fight/1": b"1"})
    await store.find(GUILD, 404)
    seen = statements_of(store, monkeypatch)
    assert await store.find(GUILD, 404) is None
    stored = await store.load(await store.find(GUILD, channel_of(stored)))
    posts = (post(store, stored, "Hit", "reply"), post(store, stored, kind="redraw", card_id=7))
    await commit(store, stored, {"character/1": b"2", "fight/1": b"2"}, posts=posts)
    assert seen == ["INSERT", "UPDATE", "INSERT"]


async def test_a_campaign_pushed_out_of_the_cache_is_read_again(database_url, open_store, monkeypatch):
    monkeypatch.setattr(campaigns, "CACHED_BYTES", 1)
    store = await open_store(database_url)
    first, _ = await found(store, 1), await found(store, 2)
    again = await store.load(first.id)
    assert again == first
    assert again is not first


async def test_a_repeated_interaction_changes_nothing(store):
    stored = await commit(store, await found(store), entry={"interaction_id": 77})
    before = await rows(store.database)
    with pytest.raises(DuplicateInteraction):
        await commit(store, stored, {"campaign/": b"1"}, entry={"interaction_id": 77})
    assert await rows(store.database) == before
    assert await store.load(stored.id) == stored


async def test_a_change_from_an_old_campaign_is_outdated(store):
    old = await found(store)
    new = await commit(store, old, {"campaign/": b"1"})
    with pytest.raises(WriteConflict):
        await commit(store, old, {"campaign/": b"2"})
    assert await store.load(old.id) == new


async def test_a_channel_has_one_campaign(store):
    first = await found(store)
    with pytest.raises(WriteConflict):
        await commit(store, blank(2), after={"channels": first.channels})
    assert await store.find(GUILD, channel_of(first)) == first.id
    assert await store.load(blank(2).id) is None


async def test_a_stored_post_comes_back_whole(store):
    stored = await found(store)
    controls = ((Button("Defend", "d:1", "primary"),), (Menu("Whom?", "m:1", (Choice("Orc", "1", "Near"),)),))
    message = Message(
        "Ow", controls, (ANN,), (Embed("More", "Title", 5),), (File("odds.png", bytes(range(256)), "A chart"),)
    )
    posts = (post(store, stored, message), post(store, stored, kind="redraw", card_id=7))
    await commit(store, stored, posts=posts)
    assert await store.outbox.waiting() == [(posts[0], None), (posts[1], None)]


async def test_post_ids_rise_across_a_restart_with_the_clock_set_back(store, database_url, open_store, monkeypatch):
    ids = [store.post_id(), store.post_id()]
    await store.close()
    yesterday = time.time() - 86400
    monkeypatch.setattr(time, "time", lambda: yesterday)
    ids.append((await open_store(database_url)).post_id())
    assert ids == sorted(set(ids))
    assert ids[-1] < 2**63


async def test_deleting_takes_every_row_of_one_campaign(store):
    await found(store, 2)
    others = await rows(store.database)
    stored = await found(store)
    stored = await commit(store, stored, posts=(post(store, stored, "Ow"),))
    stored, card = await with_card(store, stored)
    store.cards.save_message(CardMessage(stored.id, card.id, card.channel_id, 2))
    await store.outbox.flush()
    store.cards.save_message(CardMessage(stored.id, card.id, card.channel_id, 4))  # Still unwritten at the deletion.
    await store.delete(stored.id)
    await store.outbox.flush()
    assert await rows(store.database) == others
    assert await store.load(stored.id) is None
    assert await store.find(GUILD, channel_of(stored)) is None
    with pytest.raises(WriteConflict):
        await commit(store, stored)


@pytest.mark.parametrize("whole", [True, False], ids=["campaign", "player"])
async def test_deleted_words_leave_the_file(sqlite_store, tmp_path, whole):
    def on_disk():
        return any(b"Zebedee" in file.read_bytes() for file in tmp_path.glob("test.db*"))

    store, secret = sqlite_store, b'"' + b"Zebedee " * 2000 + b'"'
    stored = await found(store)
    entry, posts = {"events": secret, "images": secret}, (post(store, stored, "Zebedee falls"),)
    stored = await commit(store, stored, {"character/1": secret}, entry=entry, posts=posts)
    assert on_disk()
    if whole:
        await store.delete(stored.id)
    else:
        store.outbox.park(posts[0].id, hopeless=True)
        await commit(store, stored, {"character/1": None}, erases=person(stored, parked_posts=True))
    assert not on_disk()


async def test_a_closed_store_refuses_changes(store):
    await store.close()
    with pytest.raises(StorageError, match="shutting down"):
        await store.commit(change(blank()))
