"""Reads cards as a person would, and compares them with the database. None of the bot's own code is used."""

import json
import re
from collections import Counter
from typing import NamedTuple

from tests.scenario import labels

COMPONENT, FORM = 3, 5  # Discord's interaction types.
_ALWAYS_LOGGED = {"RoundBegan", "MonstersActed", "FightEnded", "TimerExpired"}
_MONSTERS = re.compile(r"^\*\*(\D+?)(?: ([\d–, ]+))?\*\* (\d+)/\d+ HP", re.MULTILINE)


def dice_in(text):
    """How often each face of each size of die is shown."""
    rolls = re.findall(r"d(\d+) \(([\d ~✍]+)", text)
    return Counter((int(sides), int(face)) for sides, faces in rolls for face in re.findall(r"\d+", faces))


def is_card(message):
    return any(embed.get("title") for embed in message["embeds"])


def logged_dice(messages):
    texts = (embed["description"] for message in messages if is_card(message) for embed in message["embeds"])
    return dice_in("\n".join(texts))


def fight_of(card):
    return card["embeds"][0]["description"]


def awaited(card, to):
    """The names after "To act" or "To defend"."""
    found = re.search(rf"To {to}: \*\*(.*)\*\*", fight_of(card))
    return re.split(", | and ", found[1]) if found else []


def _monsters_shown(card):
    shown = {}
    for group, numbers, hp in _MONSTERS.findall(fight_of(card)):
        runs = re.findall(r"(\d+)(?:–(\d+))?", numbers)
        names = [f"{group} {number}" for first, last in runs for number in range(int(first), int(last or first) + 1)]
        shown |= dict.fromkeys(names or [group], int(hp))
    return shown


def _pool_shown(card, name):
    found = re.search(rf"\*\*{name}\*\* (\[[\d ]+\]|(?:<:\w+:\d+>)+)", fight_of(card))
    return sorted(int(face) for face in re.findall(r"(?<=[\[ d])[1-6]", found[1])) if found else []


def _dice_of(value):
    if isinstance(value, dict) and {"purpose", "sides", "faces"} <= value.keys():
        yield from ((value["sides"], face) for face in value["faces"])
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _dice_of(part)


class Committed(NamedTuple):
    """A fight under `secrets: none` and pools of d6, as its database has it."""

    round: int
    monsters: dict[str, int]
    pools: dict[str, list[int]]
    defending: set[str]
    dice: Counter  # Of all that belongs in a log.

    @classmethod
    async def read(cls, process, party):
        (fight,) = await process.stored(party, "fight")
        heroes = [hero for hero in await process.stored(party, "character") if hero["stance"]["pool"]]
        attacked = {attack["target"] for attack in fight["waiting"]}
        return cls(
            round=fight["round"],
            monsters={monster["name"]: monster["hp"] for monster in fight["monsters"] if monster["hp"]},
            pools={
                h["name"]: sorted(die["face"] for die in h["stance"]["pool"]["dice"] if die["face"]) for h in heroes
            },
            defending={hero["name"] for hero in heroes if hero["id"] in attacked},
            dice=await committed_dice(process, party),
        )

    def is_on(self, card):
        title = f"Round {self.round} ·" if self.round else "Fight ·"
        return (
            card["embeds"][0]["title"].startswith(title)
            and _monsters_shown(card) == self.monsters
            and all(_pool_shown(card, name) == pool for name, pool in self.pools.items())
            and set(awaited(card, "defend")) == self.defending
        )

    def is_in(self, messages):
        """Whether the card at the bottom is right, and the logs have every die once."""
        live = [message for message in messages if labels(message)]
        return bool(live) and self.is_on(live[-1]) and logged_dice(messages) == self.dice


async def journal_of(process, party):
    """Each entry's interaction id and events."""
    query = "SELECT interaction_id, events FROM journal JOIN channel USING (campaign_id) WHERE channel.id = :id"
    return [(str(id_), json.loads(events)) for id_, events in await process.rows(query, id=int(party.channel.id))]


async def committed_dice(process, party):
    pressed = {done.id for done in process.discord.interactions.values() if done.type in (COMPONENT, FORM)}
    return Counter(
        die
        for id_, events in await journal_of(process, party)
        if id_ in pressed or _ALWAYS_LOGGED & {event["type"] for event in events}
        for die in _dice_of(events)
    )


async def assert_logs_right(process, party):
    shown, committed = logged_dice(party.public_messages()), await committed_dice(process, party)
    assert not committed - shown, f"committed dice are in no log: {committed - shown}"
    assert not shown - committed, f"logs have dice that weren't committed, or have them twice: {shown - committed}"


async def assert_cards_right(process, party):
    """Once all has been delivered."""
    await process.drained(120, table=party)
    await assert_logs_right(process, party)
    committed, live = await Committed.read(process, party), party.live()
    assert 1 <= len(live) <= 2, f"{len(live)} messages have live buttons"
    for card in live:
        assert committed.is_on(card), f"a card is out of date:\n{fight_of(card)}\n{committed[:-1]}"
