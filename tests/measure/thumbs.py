"""Rounds of a large fight, played by people who only read the card and press what it asks of them."""

import asyncio
import re
import time
from dataclasses import dataclass

from tests.fakediscord.limits import walk
from tests.measure.card_reading import assert_logs_right, awaited, fight_of
from tests.measure.party import Party, refusal
from tests.scenario import labels

TARGETS = {
    "taps": ("the referee's taps", 2),
    "messages": ("new messages, wound and wear posts aside", 3),
    "live": ("messages with live buttons", 2),
    "stale": ("presses refused as stale", 0),
    "refused": ("presses refused for any reason", None),
    "presses": ("the players' presses", None),
}
PERSON = (0.6, 2.5)  # Seconds from reading the card to pressing it.
PATIENCE = 20  # Seconds of an unchanged card, after which the referee rolls for the rest.
PRIMARY = 1  # Discord's style for the button that stands out.
# Each player's character, and then any retainer.
SHEETS = (
    (("Brona", "fighter", 4, "long sword, shield, plate, helmet"), ("Tam", "other", 0, "spear, leather")),
    (("Osric", "cleric", 4, "mace, shield, chain, helmet"), ("Hob", "fighter", 1, "axe, shield, chain")),
    (("Wick", "thief", 4, "short sword, short bow, leather"), ("Nell", "other", 0, "short bow, dagger")),
    (("Mira", "magic-user", 4, "dagger, staff"),),
)
MONSTERS = (
    "8 Goblin HD 1-1 AC 6 armor 1",
    "4 Archer HD 1-1 AC 7 short bow",
    "4 Hobgoblin HD 1+1 AC 5 armor 2 spear",
    "2 Wolf HD 2+2 AC 7",
    "Ogre HD 4+1 AC 5 armor 1 leader",
)
_WOUND_OR_WEAR = re.compile(r"falls, and is|is dead|wakes|'s injury|is damaged|is ruined")
_DECIDED = ("no foe is standing", "the party has fallen")


@dataclass
class Round:
    taps: int = 0
    messages: int = 0
    live: int = 0
    stale: int = 0
    refused: int = 0
    presses: int = 0


class Battle(Party):
    def __init__(self, process, random, pace=PERSON):
        super().__init__(process.discord, heroes=len(SHEETS))
        self._process, self._random, self._pace = process, random, pace

    async def seated(self, preset):
        await self.do(self.referee, "campaign preset", name=preset)
        for player, sheets in zip(self.players, SHEETS, strict=True):
            for number, (name, vocation, level, gear) in enumerate(sheets):
                sheet = {"name": name, "class": vocation, "level": level, "gear": gear}
                await self.do(player, "character new", **sheet, **({"employer": sheets[0][0]} if number else {}))
        await self.do(self.referee, "fight start", monsters="; ".join(MONSTERS))
        for player in self.players:
            assert not refusal(await self.press(player, "Roll HD"))
        await self._process.drained(table=self)
        (fight,) = await self._process.stored(self, "fight")
        assert (len(fight["characters"]), len(fight["monsters"])) == (7, 19)
        assert any(monster["shooter"] for monster in fight["monsters"])

    async def play(self, most):
        """Returns the counts of each round, until the fight is decided."""
        rounds = []
        while len(rounds) < most and not self._title().endswith(_DECIDED):
            rounds.append(await self._round())
        await assert_logs_right(self._process, self)
        return rounds

    def _title(self):
        return self.live()[-1]["embeds"][0]["title"]

    async def _round(self):
        counts, known, over = Round(), set(self.channel.messages), asyncio.Event()
        async with asyncio.timeout(10 * PATIENCE), asyncio.TaskGroup() as people:
            for player, sheets in zip(self.players, SHEETS, strict=True):
                people.create_task(self._as_player(player, {name for name, *_ in sheets}, counts, over))
            await self._as_referee(counts)
            over.set()
        await self._process.drained(table=self)
        new = [message for message in self.public_messages() if message["id"] not in known]
        counts.messages = sum(not _WOUND_OR_WEAR.search(message["content"]) for message in new)
        counts.live = len(self.live())
        return counts

    async def _as_referee(self, counts):
        label = "Next round"
        while label:
            counts.taps += 1
            await self._tap(self.referee, label, counts)
            label = await self._asked_of_the_referee()

    async def _asked_of_the_referee(self):
        """None once the round is over."""
        seen, since = None, 0
        while True:
            card = self.live()[-1]
            if fight_of(card) != seen:
                seen, since = fight_of(card), time.monotonic()
            wanted = {item.get("label") for item in walk(card["components"]) if item.get("style") == PRIMARY}
            if "Monsters act" in wanted:
                return "Monsters act"
            if "Next round" in wanted or self._title().endswith(_DECIDED):
                return None
            if time.monotonic() - since > PATIENCE:
                return "Roll for the rest"
            await asyncio.sleep(0.05)

    async def _as_player(self, player, names, counts, over):
        while not over.is_set():
            card = self.live()[-1]
            if names.intersection(awaited(card, "defend")):
                label = self._random.choice([one for one in labels(card) if one in ("Defend", "Counter")])
            elif names.intersection(awaited(card, "act")):
                label = "Attack"
            else:
                await asyncio.sleep(0.05)
                continue
            counts.presses += 1
            await self._tap(player, label, counts)

    async def _tap(self, user, label, counts):
        """On the card as it was read, whatever has become of it while the thumb moved."""
        seen = dict(self.live()[-1])
        await asyncio.sleep(self._random.uniform(*self._pace) + self._random.uniform(*self.discord.delay))
        done = await self.discord.click(user, seen, label)
        assert done.callback, f"{label} had no answer in three seconds"
        await self._until_shown()
        counts.refused += bool(refusal(done))
        counts.stale += "That button" in (refusal(done) or "")

    async def _until_shown(self):
        """Nobody presses again before the card shows what their last press did. The tracker may lag."""
        query = "SELECT 1 FROM outbox WHERE card_id = (SELECT max(id) FROM card WHERE channel_id = :id)"
        while await self._process.rows(query, id=int(self.channel.id)):
            await asyncio.sleep(0.1)
