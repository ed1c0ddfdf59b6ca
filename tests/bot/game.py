"""A game in one process: the real cogs and service on a real database, with what they say kept for asserting."""

import json
import re
from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from random import Random

import discord
import pytest
from msgspec import structs

from bot.caller import ChannelRef, Reply
from bot.message import Button
from bot.render.card.drawing import parts_of
from bot.storage.store import Store
from bot.terminal import fakes
from bot.terminal.frontend import TerminalFrontend
from bot.terminal.reading import split_speaker
from rules.dice.source import EnteredDice, RandomDice


def text_of(messages):
    return "\n".join(message.whole_text for message in messages)


def controls_of(messages):
    """Every menu choice and button that can be pressed, by label."""
    items = [item for message in messages for row in message.rows for item in row]
    items = [item for item in items if not getattr(item, "disabled", False)]
    pairs = [
        [(i.label, i.control)] if isinstance(i, Button) else [(c.label, c.value) for c in i.choices] for i in items
    ]
    return dict(pair for some in reversed(pairs) for pair in some)


def buttons_of(message):
    """By label and in order, the disabled too."""
    return {item.label: item for row in message.rows for item in row if isinstance(item, Button)}


def log_of(card):
    return "\n".join(parts_of(card)[1])


@dataclass
class Said:
    """All that one command, press or form led to."""

    reply: Reply = None
    posts: list = field(default_factory=list)  # Channel ids and messages, other than cards.
    new_cards: list = field(default_factory=list)  # The reply among them, if it is one.
    logged: str = ""  # The lines that cards' logs gained.

    @property
    def text(self):
        return text_of(self.reply.messages)

    @property
    def posted(self):
        return text_of(message for _, message in self.posts)

    @property
    def public(self):
        return [
            *(() if self.reply.private else self.reply.messages),
            *(m for _, m in self.posts),
        ]

    @property
    def added(self):
        """Every message that the channels gained."""
        return [*(message for message in self.public if not message.card), *self.new_cards]

    @property
    def pings(self):
        return sorted(user for message in self.added for user in message.pings)

    @property
    def controls(self):
        return controls_of([*self.reply.messages, *(message for _, message in self.posts)])

    @property
    def file(self):
        return self.reply.messages[0].files[0].data


class _Terminal(TerminalFrontend):
    """A terminal whose callers can be given Discord's further traits."""

    traits = None

    def caller(self, interaction):
        return structs.replace(interaction.caller, **(self.traits or {}))


class Game:
    def __init__(self, store, seed=0):
        self.store, self.registry, self._said = store, fakes.NameRegistry(), Said()
        self.cards = defaultdict(dict)  # By channel: each card's message by its id.
        self.terminal = _Terminal(store, RandomDice(Random(seed)), self.registry, self)

    def reply(self, reply):
        self._said.reply = reply
        for message in reply.messages:
            if message.card:
                self.card(self.terminal.channel.id, message)

    def post(self, channel_id, message):
        self._said.posts.append((channel_id, message))

    def card(self, channel_id, message):
        was = self.cards[channel_id].get(message.card)
        if was is None:
            self._said.new_cards.append(message)
        self._said.logged += "".join(
            f"{line}\n" for line in parts_of(message)[1][len(parts_of(was)[1]) if was else 0 :]
        )
        self.cards[channel_id][message.card] = message

    def card_deleted(self, channel_id, card_id):
        self.cards[channel_id].pop(card_id, None)

    def id(self, name):
        return self.registry.id_of(name)

    def go(self, channel, *, parent=None, private=False, guild=1):
        self.terminal.channel, self.terminal.guild_id = (
            ChannelRef(self.id(channel), parent and self.id(parent), private),
            guild,
        )

    def thread(self, name, parent, *, private=False):
        """As the value of a channel option."""
        kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
        return fakes.Channel(self.id(name), kind, self.id(parent))

    @property
    def pinned(self):
        """The tracker: the oldest card that has buttons."""
        cards = self.cards[self.terminal.channel.id]
        return cards[min(card_id for card_id, message in cards.items() if message.rows)]

    @property
    def bottom(self):
        """The newest card."""
        cards = self.cards[self.terminal.channel.id]
        return cards[max(cards)]

    @property
    def record(self):
        """The logs of the channel's cards, oldest first."""
        return "\n".join(log_of(card) for _, card in sorted(self.cards[self.terminal.channel.id].items()))

    def ids(self, *names):
        return sorted(map(self.id, names))

    def load_dice(self, *faces):
        """For presses, which can't be given dice. Seeded ones follow."""
        service = self.terminal.service
        service.dice = EnteredDice(faces, service.dice)

    async def _as(self, speaker, work):
        self.terminal.speaker, self._said = speaker or self.terminal.speaker, Said()
        await work()
        assert "Something went wrong" not in self._said.text
        return self._said

    async def type(self, line):
        speaker, rest = split_speaker(line)
        return await self._as(speaker, lambda: self.terminal.type(rest))

    async def call(self, speaker, name, /, **options):
        """For options that can't be typed."""
        command = next(command for command in self.terminal.commands if command.qualified_name == name)
        return await self._as(speaker, lambda: command.callback(self.terminal._interaction(name), **options))

    async def press(self, speaker, *controls):
        return await self._as(speaker, lambda: self.terminal.press(*controls))

    async def tap(self, speaker, label):
        """A button on the card at the bottom."""
        return await self.press(speaker, controls_of([self.bottom])[label])

    async def choose(self, speaker, panel, *labels):
        """Buttons or choices on a private panel, several at once if they are of one menu."""
        return await self.press(speaker, *(panel.controls[label] for label in labels))

    async def wait(self, seconds):
        """Moves the clock, and runs any timer that falls due."""
        service = self.terminal.service
        service.clock = partial(float, service.clock() + seconds)
        self._said = Said(Reply())
        await service.scheduler.run_due()
        await self.terminal.settle()
        return self._said

    async def submit(self, speaker, form, **answers):
        return await self._as(speaker, lambda: self.terminal.submit(form.control, answers))

    async def play(self, script):
        """Each line must be accepted. Returns what the last one said."""
        for line in filter(None, map(str.strip, script.splitlines())):
            said = await self.type(line)
            assert not said.reply.refused, f"{line}: {said.text}"
        return said

    async def stored(self):
        """The campaign's documents, as committed."""
        channel = self.terminal.channel
        for channel_id in filter(None, (channel.id, channel.parent_id)):
            if campaign_id := await self.store.find(self.terminal.guild_id or 0, channel_id):
                return (await self.store.load(campaign_id)).documents
        return None

    async def refused(self, doing, pattern):
        """A line, or a press or the like, is refused privately in matching words, and changes nothing."""
        before = await self.stored()
        said = await (self.type(doing) if isinstance(doing, str) else doing)
        assert said.reply.refused and said.reply.private and not said.posts, said.text
        assert re.search(pattern, said.text), said.text
        assert await self.stored() == before
        return said

    async def export(self, referee="ref"):
        return json.loads((await self.type(f"{referee}> /campaign export")).file)

    async def character(self, name):
        return next(character for character in (await self.export())["characters"] if character["name"] == name)


@asynccontextmanager
async def open_game(path, seed=0):
    store = await Store.open(f"sqlite:///{path}")
    game = Game(store, seed)
    await game.terminal.service.start()
    try:
        yield game
    finally:
        await game.terminal.service.stop()
        await store.close()


@pytest.fixture
async def game(tmp_path):
    async with open_game(tmp_path / "game.db") as opened:
        yield opened


# Most tests begin here: a fighter with a pool of 5 and 4, against two orcs.
SKIRMISH = """
    ref> /campaign rules name:own_dice value:everyone
    ann> /character new name:Brona class:fighter level:2 gear:"short sword, chain, helmet" silver:100
    ref> /fight start monsters:"2 Orc HD 1 HP 6 armor 1"
    ann> /rollhd dice:"5 1 4"
"""
# For play by buttons: nobody has few enough HP to fall, and no gear gives way, so no post follows by itself.
STURDY = """
    ref> /campaign rules name:hit_dice value:fixed
    ref> /campaign rules name:wear value:off
    ann> /character new name:Brona class:fighter level:2 hp:200 gear:"short sword, chain"
    bob> /character new name:Wick class:thief level:2 hp:200 gear:dagger
    ref> /fight start monsters:"4 Orc HD 1 HP 99"
    ann> /rollhd
    bob> /rollhd
"""
# Brona acts before the monsters, and Wick after them.
ROUND_ONE = STURDY + 'ref> /round next dice:"20 1"\n'
