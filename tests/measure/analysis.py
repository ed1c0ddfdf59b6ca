"""Times /odds, /fight forecast and /encounter size, to the reply and chart: python -m tests.measure.analysis"""

import asyncio
import re
import time
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from rules.house_rules import HIT_DICE
from tests.bot.analysis.harness import PARTY, four_against_eight, launch, say
from tests.fakediscord import FakeDiscord

REPEATS = 3
SHEETS = {
    "usual": {"class": "fighter", "level": 3},
    "HD 30+21": {"hd": "30+21", "abilities": "con 18"},
    "HD 30-21": {"hd": "30-21", "abilities": "con 3"},
}
SIX = (*PARTY.values(), ("dwarf", "battle axe, chain"), ("elf", "long sword, short bow, leather"))
LOOKING_AHEAD = {
    "/fight forecast, 6 through six fights": (
        "fight forecast",
        {"monsters": "2d4 goblins", "then": "4 orcs; 6 skeletons; 2 ghouls; 3 wolves; ogre"},
    ),
    "/encounter size, goblins for 6": ("encounter size", {"monster": "goblin"}),
}


async def timed(discord, user, channel, command, **options):
    start = time.perf_counter()
    reply = await say(discord, user, channel, command, **options)
    assert not reply["content"].startswith("🚫"), reply["content"]
    return 1000 * (time.perf_counter() - start), reply["content"]


def report(what, times, note=""):
    print(f"{what:<52} median {median(times):7.1f} ms   slowest {max(times):7.1f} ms   {note}")


async def odds(discord, referee, channel, system):
    """The times for each kind of sheet. The pool is not yet thrown and there is some fatigue, which is most work."""
    await timed(discord, referee, channel, "campaign rules", name="hit_dice", value=system)
    for number, sheet in enumerate(SHEETS.values()):
        await timed(discord, referee, channel, "character new", name=f"Hero {number}", gear="axe, chain", **sheet)
        await timed(discord, referee, channel, "ref fatigue", who=f"Hero {number}", amount="1")
    await timed(discord, referee, channel, "fight start", monsters="Ogre HD 4+1, armor 1")
    times = {kind: [] for kind in SHEETS}
    for (number, kind), options, _ in product(enumerate(SHEETS), ({}, {"target": "Ogre"}), range(REPEATS)):
        times[kind].append((await timed(discord, referee, channel, "odds", character=f"Hero {number}", **options))[0])
    return times


async def forecast(discord, referee, channel, what):
    ms, text = await timed(discord, referee, channel, "fight forecast")
    report(f"/fight forecast, {what}", [ms], re.search(r"[\d,]+ runs?:", text)[0][:-1])


async def with_powers(discord, referee, channel):
    await four_against_eight(discord, referee, referee, channel)
    await timed(discord, referee, channel, "monster remove", who="orc")
    await timed(discord, referee, channel, "monster add", line="7 ghouls, troll")
    await forecast(discord, referee, channel, "4 against 7 ghouls and a troll")


async def attack(discord, player, channel):
    return (await timed(discord, player, channel, "attack", threat=0, bonus=100, effect="trip"))[0]


async def attacks_during(task, discord, player, elsewhere):
    """Spaced out, so that they sample all of it without taking its processor."""
    during = []
    while not task.done():
        during.append(await attack(discord, player, elsewhere))
        await asyncio.wait([task], timeout=0.05)
    return during


async def looking_ahead(discord, referee, player, channel, elsewhere):
    await timed(discord, referee, channel, "encounter save", name="Den", monsters="wolf")  # To be its referee.
    for number, (vocation, gear) in enumerate(SIX):
        sheet = {"name": f"Hero {number}", "class": vocation, "level": 3, "gear": gear}
        await timed(discord, player, channel, "character new", **sheet)
    await timed(discord, player, elsewhere, "character new", name="Neighbour", hd="30")
    usually, during = [await attack(discord, player, elsewhere) for _ in range(100)], []
    for what, (command, options) in LOOKING_AHEAD.items():
        task = asyncio.create_task(timed(discord, referee, channel, command, **options))
        during += await attacks_during(task, discord, player, elsewhere)
        ms, text = await task
        report(what, [ms], " ".join(re.findall(r"[\d,]+ runs?", text)[:1]))
    report("another table's /attack meanwhile", during)
    report("another table's /attack otherwise", usually)


def memory(bot):
    """Of the bot's children, where there is a /proc."""
    children = [pid for file in Path(f"/proc/{bot}/task").glob("*/children") for pid in file.read_text().split()]
    for pid in children:
        tracker = "resource_tracker" in Path(f"/proc/{pid}/cmdline").read_text()
        what = "multiprocessing's resource tracker" if tracker else "a worker"
        resident = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]
        print(f"{what:<52} {int(resident) / 1024:.0f} MB resident")


async def main(folder):
    async with FakeDiscord() as discord:
        referee, player = discord.user("ref"), discord.user("ann")
        channels = {name: discord.channel(name) for name in ("game", "elsewhere", "powers", "ahead", *HIT_DICE)}
        game = channels["game"]
        await launch(discord, folder)
        await four_against_eight(discord, referee, player, game)
        report("/odds, starting its worker", [(await timed(discord, player, game, "odds", target="orc"))[0]])
        times = [await odds(discord, referee, channels[system], system) for system in HIT_DICE]
        report("/odds, level 3", [ms for some in times for ms in some["usual"]])
        report("/odds, HD 30±21", [ms for some in times for ms in (*some["HD 30+21"], *some["HD 30-21"])])
        await forecast(discord, referee, game, "4 against 8, starting its worker")
        await forecast(discord, referee, game, "4 against 8")
        await looking_ahead(discord, referee, player, channels["ahead"], channels["elsewhere"])
        await with_powers(discord, referee, channels["powers"])
        memory(discord.processes["bot"].pid)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(main(folder))
