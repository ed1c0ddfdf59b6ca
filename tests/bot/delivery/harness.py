"""What the dispatcher's tests arrange: a campaign, a dispatcher, and a transport that fails on demand."""

import asyncio
import itertools
from collections import defaultdict

from msgspec.structs import replace

from bot.delivery.card_messages import Drawing
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.timing import Timing
from bot.delivery.transport import MessageDeleted
from bot.message import Message
from bot.storage.records import Card
from bot.storage.store import Store
from tests.bot.storage.samples import GUILD, blank, commit, post, rows

QUICK = Timing(
    requests_per_second=None,
    first_retry_seconds=0,
    attempts=4,
    card_seconds=600,
    tracker_seconds=600,
    burst_gap_seconds=0,
    stop_seconds=0,
)
HERE, THERE = 1, 2


class Channels:
    def __init__(self):
        self.messages = defaultdict(dict)
        self.pinned = set()
        self.calls = []
        self.faults = defaultdict(list)  # By (verb, channel): an exception to raise, or an event to wait for.
        self.lost_answers = defaultdict(list)  # The same, once the request has taken effect.
        self._nonces, self._ids = {}, itertools.count(1)

    def texts(self, channel_id=HERE):
        return list(self.messages[channel_id].values())

    def pins(self, channel_id=HERE):
        return [text for message_id, text in self.messages[channel_id].items() if message_id in self.pinned]

    async def send(self, channel_id, message, nonce):
        await self._arrive("send", channel_id)
        if nonce not in self._nonces:
            self._nonces[nonce] = next(self._ids)
            self.messages[channel_id][self._nonces[nonce]] = message.text
        await _suffer(self.lost_answers["send", channel_id])
        return self._nonces[nonce]

    async def edit(self, channel_id, message_id, message):
        await self._arrive("edit", channel_id)
        if message_id not in self.messages[channel_id]:
            raise MessageDeleted
        self.messages[channel_id][message_id] = message.text
        await _suffer(self.lost_answers["edit", channel_id])

    async def find_reply(self, token):
        await self._arrive("find", HERE)
        return int(token) if int(token) in self.messages[HERE] else None

    async def follow_up(self, token, message):
        await self._arrive("follow up", HERE)
        self.messages[HERE][message_id := next(self._ids)] = message.text
        return message_id

    async def edit_by_token(self, token, message_id, message):
        """A token is its own message's id."""
        await self._arrive("token", HERE)
        self.messages[HERE][message_id or int(token)] = message.text

    async def delete_by_token(self, token, message_id):
        await self._arrive("delete by token", HERE)
        del self.messages[HERE][message_id or int(token)]

    async def remove_buttons(self, channel_id, message_id):
        await self._arrive("remove buttons", channel_id)

    async def delete(self, channel_id, message_id):
        await self._arrive("delete", channel_id)
        del self.messages[channel_id][message_id]
        self.pinned.discard(message_id)

    async def pin(self, channel_id, message_id):
        await self._arrive("pin", channel_id)
        self.pinned.add(message_id)

    async def unpin(self, channel_id, message_id):
        await self._arrive("unpin", channel_id)
        self.pinned.discard(message_id)

    async def _arrive(self, verb, channel_id):
        self.calls.append(verb)
        await asyncio.sleep(0)
        await _suffer(self.faults[verb, channel_id])


async def _suffer(faults):
    if faults and (fault := faults.pop(0)):
        if not isinstance(fault, asyncio.Event):
            raise fault
        await fault.wait()


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.002)


class Harness:
    def __init__(self, url, channels=None, *, guild_id=GUILD, shards=None):
        self.url, self.shards = url, shards
        self.channels = channels or Channels()
        self.stored = blank(guild_id >> 22, guild_id)
        self.drawings = {}  # By card: its drawing, or an exception for drawing it to raise.
        self.trackers = {}  # By channel: the card's id.

    async def start(self, **timing):
        self.store = await Store.open(self.url, shards=self.shards)
        self.dispatcher = Dispatcher(self.store, self.channels, self._draw, replace(QUICK, **timing))
        await self.dispatcher.start()

    async def stop(self):
        await self.dispatcher.stop()
        await self.store.close()

    async def restart(self, **timing):
        await self.stop()
        await self.start(**timing)

    async def queue(self, *texts, kind="post", channel=HERE, enqueue=True, **change):
        posts = tuple(post(self.store, self.stored, text, kind, channel) for text in texts)
        self.stored = await commit(self.store, self.stored, posts=posts, **change)
        if enqueue:
            for one in posts:
                self.dispatcher.enqueue([one], one.id if kind == "reply" else None)
        return posts

    async def send(self, *texts, **options):
        await self.queue(*texts, **options)
        await self.dispatcher.drain()

    async def card(self, drawing, card_id=None, channel=HERE, *, drain=True, held=False):
        """Commits a new card, or a change to one. Returns its row of the outbox."""
        new = () if card_id else (Card(id=self.store.post_id(), channel_id=channel, stamp=1),)
        row = post(self.store, self.stored, None, "card" if new else "redraw", channel, card_id or new[0].id)
        row = replace(row, token="50" if held else None)
        self.drawings[row.card_id] = drawing
        self.stored = await commit(self.store, self.stored, posts=(row,), cards=new)
        self.dispatcher.enqueue([row], row.id if held else None)
        if drain:
            await self.dispatcher.drain()
        return row

    async def fight(self, text, channel=HERE, *, drain=True):
        drawing = Drawing(Message(text), tracker=True, at_bottom=True) if isinstance(text, str) else text
        self.trackers[channel] = (await self.card(drawing, self.trackers.get(channel), channel, drain=drain)).card_id

    async def end_fight(self, text, channel=HERE, *, drain=True):
        drawing = Drawing(Message(text), tracker=True, retired=True)
        await self.card(drawing, self.trackers.pop(channel), channel, drain=drain)

    async def press(self, message_id, *, arrives=None):
        """Answers a press as the Discord front end does. `arrives` holds the answer up on its way."""

        async def update(message):
            self.channels.calls.append("update" if message else "acknowledge")
            if arrives:
                await arrives.wait()
            if message:
                self.channels.messages[HERE][message_id] = message.text
            return True

        await self.dispatcher.acknowledge(message_id, str(message_id), update)

    async def stored_rows(self, table="outbox"):
        await self.store.outbox.flush()
        return (await rows(self.store.database))[table]

    async def _draw(self, campaign_id, card_id):
        drawing = self.drawings[card_id]
        if isinstance(drawing, Exception):
            raise drawing
        return drawing
