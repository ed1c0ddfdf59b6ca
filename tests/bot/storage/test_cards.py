"""Cards are stored with their change, and the retired are kept only while they can still be needed."""

from msgspec.structs import replace

from bot.storage.cards import CardMessage
from bot.storage.records import Change, LogEntry, Timer
from tests.bot.storage.samples import commit, found, with_card


async def test_a_campaign_is_loaded_with_its_live_cards_alone(store, database_url, open_store):
    stored, old = await with_card(store, await found(store), retired=True, log=(LogEntry(1, "Hit"), LogEntry(4, "Ow")))
    stored, live = await with_card(store, stored, log=(LogEntry(5, "Bróna", undone=True),), slots=("Attack",))
    await store.close()
    store = await open_store(database_url)
    assert (await store.load(stored.id)).cards == {live.id: live}
    assert [await store.cards.retired(stored.id, card.id) for card in (old, live)] == [old, None]
    assert [await store.cards.retired_with(stored.id, steps) for steps in ({1}, {2, 4}, {2}, {5})] == [
        [old],
        [old],
        [],
        [],
    ]


async def test_a_card_changes_with_no_journal_entry_and_keeps_its_message(store):
    stored, card = await with_card(store, await found(store))
    store.cards.save_message(message := CardMessage(stored.id, card.id, card.channel_id, 2**62, pinned=True))
    assert await store.cards.message(stored.id, card.id) == message
    card = replace(card, timer=Timer(setting="1h", awaited=(1,), deadline=3600, reminder=2700))
    await store.commit(Change(before=stored, after=replace(stored, cards={card.id: card}), entry=None, cards=(card,)))
    assert await store.cards.live_messages() == [message]
    assert await store.cards.timers() == [(stored.id, card.channel_id, 2700)]
    assert (await store.journal.recent(stored.id, 1, 1))[0].step == stored.step


async def test_pruning_spares_what_is_live_undelivered_or_within_undos_reach(store):
    stored = await found(store)
    stored, spent = await with_card(store, stored, retired=True, log=(LogEntry(stored.step, "Old"),))
    stored, live = await with_card(store, stored)
    stored = await commit(store, stored, entry={"images": b"a"})
    stored, undoable = await with_card(store, stored, retired=True, log=(LogEntry(stored.step, "New"),))
    for post, _ in await store.outbox.waiting():
        store.outbox.delete(post.id)
    stored, unsent = await with_card(store, stored, retired=True)
    await store.cards.prune()
    kept = [await store.cards.message(stored.id, card.id) is not None for card in (spent, live, undoable, unsent)]
    assert kept == [False, True, True, True]
