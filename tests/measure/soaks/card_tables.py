"""The tables of the kill soak that play by the card: presses, standing orders, and a timer that runs out."""

import asyncio
import json

from tests.measure.card_reading import assert_cards_right, journal_of
from tests.measure.party import Party
from tests.scenario import labels

REFEREES = ("Next round", "Monsters act", "Roll for the rest")
PLAYERS = ("Attack", "Defend", "Counter")


class CardTable(Party):
    def __init__(self, process):
        super().__init__(process.discord, heroes=4, monsters=6)
        self._process, self._expiries = process, 0

    async def seated(self):
        """It ends with players called on, so that the timer is running."""
        await super().seated()
        for name, value in ("secrets", "none"), ("turn_timer", "48h"):
            await self.do(self.referee, "campaign rules", name=name, value=value)
        for player, order in zip(self.players, ("fight", "defend"), strict=False):
            await self.do(player, "character orders", order=order)
        for label in "Next round", "Monsters act":
            await self.press(self.referee, label)
            await self._process.drained(table=self)

    async def play(self, random, busy):
        while True:
            card = random.choice([*self.channel.pins, self.live()[-1]])
            label = random.choice([label for label in labels(card) if label in (*REFEREES, *PLAYERS)])
            if random.random() < 0.02:
                await self.send(self.referee, "monster edit", who="Orc", hp=1000)
            else:
                await self.discord.click(
                    self.referee if label in REFEREES else random.choice(self.players), card, label
                )
            busy.set()

    async def run_out_timer(self):
        """While the bot is dead, moves any deadline into the past."""
        query = "SELECT id, body FROM card WHERE channel_id = :channel AND due_at IS NOT NULL"
        for id_, body in await self._process.rows(query, channel=int(self.channel.id)):
            card = json.loads(body)
            card["timer"] |= {"deadline": 1, "reminder": None}
            update = "UPDATE card SET due_at = 1, body = :body WHERE id = :id"
            await self._process.write(update, body=json.dumps(card), id=id_)
            self._expiries += 1

    async def timer_has_fired(self):
        """Before anyone presses again, since a press that came first would rightly call it off."""
        query = "SELECT 1 FROM card WHERE channel_id = :channel AND due_at = 1"
        async with asyncio.timeout(30):
            while await self._process.rows(query, channel=int(self.channel.id)):
                await asyncio.sleep(0.01)

    async def audit(self):
        """Returns how often the timer fired."""
        await assert_cards_right(self._process, self)
        journal = await journal_of(self._process, self)
        fired = sum(event["type"] == "TimerExpired" for _, events in journal for event in events)
        assert fired == self._expiries, f"{self._expiries} deadlines passed, and the timer fired {fired} times"
        assert len(self.channel.pins) == 1, f"the fight has {len(self.channel.pins)} pins"
        return fired
