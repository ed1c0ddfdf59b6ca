"""Plays each case through the real bot, and reports how long it held the event loop.

For some cases alone: python -m tests.measure.lag.run PATTERN
"""

import asyncio
import re
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random
from typing import NamedTuple

from discord.app_commands import Command, Group

from bot.buttons.controls import Control
from bot.frontend import load_commands
from bot.storage.store import Store
from rules import limits
from rules.actions.gear import repair_cost
from tests.fakediscord import Upload
from tests.fakediscord.limits import walk
from tests.measure.harness import ROOT, bot_process
from tests.measure.lag import campaigns
from tests.measure.lag.cases import CASES, EVERYONE, FOE, ME, OPTION, Given, typed
from tests.measure.load import NO_BACKUPS
from tests.measure.party import REFUSED
from tests.measure.reading import described

TARGET, SHOWN = 50, 15
EXPORTED_SHARE = 0.46  # Of the largest campaign: about as much as an upload holds.
TYPED = ("", "gor", "nothing like it", EVERYONE[: OPTION - 100])


class Hold(NamedTuple):
    cpu: float  # Milliseconds of processor time in the longest callback or garbage collection.
    lag: float  # The most that the ticking task was late.
    what: str


def commands():
    trees = (one.walk_commands() if isinstance(one, Group) else [one] for one in load_commands())
    return [command for tree in trees for command in tree if isinstance(command, Command)]


def texts(done):
    return [message["content"] for message in (done.message, *done.followups) if message]


class Scene:
    """One campaign, in a server of its own."""

    def __init__(self, process, number, users):
        self.process, self.discord, self.number, self.users = process, process.discord, number, users
        self.channel = self.discord.channel("table", guild=self.discord.guild())
        self.other_channel = self.discord.channel("other", guild=self.channel.guild_id)
        self.given = {"member": self.discord.user("member"), "channel": self.other_channel}
        self.private = None  # A message to stand for any panel.

    def value(self, query):
        with closing(sqlite3.connect(self.process.file)) as database:
            return database.execute(query).fetchone()[0]

    async def play(self, case):
        """Returns its last interaction, once the bot has done all that follows from it."""
        user = self.users[case.user]
        self.discord.requests.clear()
        options = {name: self.given[v.what] if isinstance(v, Given) else v for name, v in case.options.items()}
        if case.how is None:
            done = await self.settled(await self.discord.slash(user, self.channel, case.name, **options))
        else:
            done = await self.press(user, case.name, {"how": case.how} | options)
        if case.answers:
            assert done.modal, f"no form was shown: {texts(done)}"
            done = await self.settled(await self.discord.submit(done, case.answers))
        if case.confirmed_by:
            shown = (done.followups or [done.message])[-1]
            labels = [item.get("label", "") for item in walk(shown["components"])]
            label = next((label for label in labels if label.startswith(case.confirmed_by)), None)
            assert label, f"there is no such button: {texts(done)}"
            done = await self.settled(await self.discord.click(user, shown, label))
        assert not self.discord.rejected, self.discord.rejected[0].error
        refusal = next((text for text in texts(done) if text.startswith(REFUSED)), None)
        assert (refusal is None) == (case.refusal is None), refusal or "it wasn't refused"
        assert refusal is None or case.refusal in refusal, refusal
        return done

    async def press(self, user, name, fields):
        """The button is put on a real message, since no one drawing offers every move."""
        step = self.value(f"SELECT max(step) FROM journal WHERE campaign_id = {self.number}")
        control = str(Control(name, campaign=self.number, **{"stamp": step} | fields))
        cards = [
            message for message in self.channel.messages.values() if message["components"] and not message["flags"]
        ]
        message = cards[-1] if cards and "panel" not in fields else self.private
        row = {"type": 1, "components": [{"type": 2, "style": 2, "label": "It", "custom_id": control}]}
        if message is self.private:
            message["content"] = ""
        return await self.settled(await self.discord.click(user, {**message, "components": [row]}, control))

    async def settled(self, done):
        """Once the bot has finished with the interaction, and its outbox is empty."""
        async with asyncio.timeout(180):
            while f"done {done.id}\n" not in self.process.holds.read_text() or self.value(
                "SELECT count(*) FROM outbox WHERE parked_at IS NULL"
            ):
                await asyncio.sleep(0.01)
        assert done.callback, "it had no answer in three seconds"
        return done

    async def take_back(self, done):
        if self.value(f"SELECT count(*) FROM journal WHERE interaction_id = {done.id} AND turn != 'aside'"):
            await self.play(typed("undo"))

    async def suggest(self, command, option, text):
        names = {parameter.display_name for parameter in command.parameters} - {option}
        whose = FOE if command.qualified_name.startswith("monster") else ME
        others = {name: whose for name in ("who", "caster", "character") if name in names}
        done = await self.discord.autocomplete(
            self.users["referee"], self.channel, command.qualified_name, option, **others, **{option: text}
        )
        assert done.choices is not None, "it had no answer in three seconds"


class Watch:
    """Reads what the probe has noted."""

    def __init__(self, file):
        self.file, self.holds, self.failures = file, [], []

    @asynccontextmanager
    async def over(self, what):
        self.file.write_text("")
        try:
            yield
        except AssertionError as error:
            self.failures.append(f"{what}: {error}")
        await asyncio.sleep(0.005)  # A hold is noted once it is over.
        noted = [line.split() for line in self.file.read_text().splitlines()]
        cpu, lag = (max((1000 * float(n) for kind, n in noted if kind == k), default=0) for k in ("cpu", "lag"))
        self.holds.append(Hold(cpu, lag, what))


async def prepare(process):
    discord = process.discord
    users = {name: discord.user(name) for name in (*campaigns.SEATS, "stranger")}
    seats = {seat: discord.user(f"seat {seat}") for seat in range(1, 10)}
    seats |= {seat: users[name] for name, seat in campaigns.SEATS.items()}
    camp = campaigns.camp()
    melee = campaigns.melee(camp)
    attacked = campaigns.in_a_round(melee, attacked=True)
    long, short = campaigns.journals(melee, attacked)
    states = {
        "usual": campaigns.usual(),
        "exported": campaigns.camp(EXPORTED_SHARE),
        "melee": melee,
        "round": campaigns.in_a_round(melee, attacked=False),
        "attacked": attacked,
        "camp": camp,
    }
    await (await Store.open(process.url)).close()
    scenes = {name: Scene(process, number, users) for number, name in enumerate(states, 1)}
    random = Random(0)
    bestiary = "".join(
        described(random, name, limits.UPLOAD_BYTES // len(campaigns.BEASTS) // 5) for name in campaigns.BEASTS
    )
    sword = next(item for item in camp.characters[1].gear if item.name == "long sword")
    for name, scene in scenes.items():
        journal = long if name == "camp" else short
        campaigns.store(process.file, scene.number, scene.channel, seats, state=states[name], journal=journal)
        scene.given |= {
            "bestiary": Upload("beasts.md", bestiary.encode()),
            "cost": repair_cost(campaigns.table_of(camp), sword),
        }
    return scenes


async def start(process):
    config, process.holds = process.folder / "bot.toml", process.folder / "holds.txt"
    config.write_text(NO_BACKUPS)
    argv = [str(Path(__file__).with_name("probe.py")), str(process.holds), "run", "--config", str(config)]
    await process.discord.launch(argv, env=process.environment | {"PYTHONPATH": str(ROOT)}, cwd=ROOT)


async def play_all(scenes, watch, pattern):
    await scenes["exported"].play(typed("campaign export"))
    (file,) = (file for request in scenes["exported"].discord.requests for file in request.files)
    assert len(file.data) > 0.8 * limits.UPLOAD_BYTES, len(file.data)
    for name, cases in CASES.items():
        scene = scenes[name]
        scene.given["export"] = file
        async with watch.over(f"{name}: reading the campaign from the database"):
            scene.private = (await scene.play(typed("log", count=1))).message
        for case in cases:
            what = f"{name}: {case}"
            if case is cases[0] or re.search(pattern, what):
                await play_one(scene, watch, case, what)
        for command in commands() if name == "melee" else ():
            for option in (parameter.display_name for parameter in command.parameters if parameter.autocomplete):
                if re.search(pattern, what := f"{name}: suggestions for /{command.qualified_name} {option}"):
                    async with watch.over(what):
                        for text in TYPED:
                            await scene.suggest(command, option, text)


async def play_one(scene, watch, case, what):
    played = []
    async with watch.over(what):
        for one in (*case.after, case):
            played.append(await scene.play(one))
    if played and not case.lasting:
        async with watch.over(f"{what}, undone"):
            for done in reversed(played):
                await scene.take_back(done)


def report(watch, shown):
    holds = sorted(watch.holds, reverse=True)
    print(f"{'Callback':>9} {'Lag':>9}")
    for hold in holds[:shown]:
        print(f"{hold.cpu:6.0f} ms {hold.lag:6.0f} ms   {hold.what[:110]}")
    for name, figures in ("callback", [hold.cpu for hold in holds]), ("lag", [hold.lag for hold in holds]):
        over = sum(figure > TARGET for figure in figures)
        print(f"Longest {name}: {max(figures):.0f} ms. Of {len(holds)} cases, {over} are over {TARGET} ms.")
    assert not watch.failures, "Some cases weren't carried out:\n" + "\n".join(watch.failures)


async def main(pattern="", shown=SHOWN):
    async with bot_process() as process:
        scenes = await prepare(process)
        await start(process)
        watch = Watch(process.holds)
        try:
            await play_all(scenes, watch, pattern)
        finally:
            report(watch, shown)
        assert "Traceback" not in process.discord.log, process.discord.log[-4000:]


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:2], shown=None))
