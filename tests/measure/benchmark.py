"""Times the real bot beside the baseline: python -m tests.measure.benchmark [PART ...] [--rounds N]"""

import argparse
import asyncio
import itertools
import os
import platform
import time
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from rules import limits
from rules.house_rules import PRESETS
from tests.fakediscord import Upload
from tests.measure import analysis as analysis_timings
from tests.measure import bursts, thumbs
from tests.measure import reading as reading_timings
from tests.measure.cloning import clone
from tests.measure.harness import bot_process, like_discord
from tests.measure.lag import run as lag_run
from tests.measure.load import NO_BACKUPS, TABLES, Load, Timings, baseline_load, bot_load, in_turns
from tests.measure.party import Party

ATTACKS = 1200  # In a round: 10 for each hero, which their gear mostly lasts.
FIGHTS, ENTRIES_EACH = 10_000, 100
COLD = 3000  # Twice as many campaigns as stay in memory.
ROUNDS_A_FIGHT = 3


def report(what, timings, load=None, beside=None):
    memory = f"   {load.process.megabytes():4.0f} MB" if load else ""
    ratios = (
        f"   median ×{timings.median / beside.median:.2f}, rate ×{timings.rate / beside.rate:.2f}" if beside else ""
    )
    print(f"{what:<34} {timings}{memory}{ratios}", flush=True)


async def attack(rounds):
    """/attack in fights of 6 against 12 at 20 tables"""
    await beside_the_baseline(rounds, pressing=False)


async def press(rounds):
    """Attack on the card, in the same fights"""
    await beside_the_baseline(rounds, pressing=True)


async def beside_the_baseline(rounds, *, pressing):
    async with baseline_load(pressing=pressing) as baseline, bot_load(pressing=pressing) as bot:
        for what, count, at_once in ("20 at once", ATTACKS, TABLES), ("one at a time", ATTACKS // 4, 1):
            least, ours = await in_turns([baseline, bot], rounds, count, at_once)
            report(f"baseline, {what}", least, baseline)
            report(f"Notchkeeper, {what}", ours, bot, least)
            if pressing:
                print(f"{'':<34} {ours.redrawn / len(ours.replies):.0%} answered with the redrawn card")


async def lag(_):
    """The longest holds of the event loop, among all commands, suggestions, buttons and forms at their largest"""
    await lag_run.main()


async def presets(rounds):
    """/attack under each preset, beside the baseline"""
    async with baseline_load() as baseline:
        for preset in PRESETS:
            async with bot_load(preset) as bot:
                least, ours = await in_turns([baseline, bot], max(1, rounds // 2), ATTACKS)
                report(preset, ours, bot, least)


async def large(rounds):
    """The largest fight that the limits allow, beside the usual one"""
    heroes, monsters = limits.CHARACTERS_PER_FIGHT, limits.MONSTERS_PER_FIGHT
    async with bot_load() as usual, bot_load(heroes=heroes, monsters=monsters) as largest:
        small, great = await in_turns([usual, largest], max(1, rounds // 2), ATTACKS)
        report(f"{heroes} against {monsters}", great, largest, small)


async def scale(rounds):
    """10,000 open fights and a journal of a million entries, beside 20 fights"""
    async with bot_load() as few, bot_load() as many:
        process = many.process
        await many.attack(TABLES * ENTRIES_EACH, Timings())
        await process.drained()
        await process.discord.stop()
        others = clone(process, many.parties[0], FIGHTS - TABLES, ENTRIES_EACH)
        ((entries,),) = await process.rows("SELECT count(*) FROM journal")
        os.sync()
        began = time.perf_counter()
        await process.start(NO_BACKUPS)
        await many.parties[0].do(many.parties[0].referee, "status")
        seconds, size = time.perf_counter() - began, process.file.stat().st_size / 1e6
        print(f"From start to first answer: {seconds:.2f} s, with {entries:,} entries in {size:,.0f} MB")
        small, great = await in_turns([few, many], rounds, ATTACKS)
        report(f"20 busy among {FIGHTS:,}", great, many, small)
        await Load(process, others[:COLD]).attack(COLD, cold := Timings())
        report(f"once at each of {COLD:,} others", cold, many, small)
        await process.kill()


async def autocomplete(rounds):
    """Autocomplete with a full bestiary"""
    parts = ("Gor", "Mal", "Thu", "Vex", "Kra", "Zel", "Bri", "Oth", "Nym", "Ulf")
    kinds = ("hound", "wight")
    names = [f"{a}{b.lower()}{c.lower()} {kind}" for a, b, c, kind in itertools.product(parts, parts, parts, kinds)]
    lines = "\n".join(f"{name} AC 6 [13], HD 2+1, hp 10, ML 8" for name in names[: limits.BESTIARY])
    async with bot_process() as process:
        party = Party(process.discord)
        await process.start()
        await party.seated()
        await party.do(party.referee, "bestiary import", file=Upload("beasts.txt", lines.encode()))
        assert len(await process.stored(party, "beast")) == limits.BESTIARY
        for what, typed in ("nothing typed", ""), ("a prefix", "3 vexm"), ("no match", "Orc HD 1"):
            times = []
            for _ in range(20 * rounds):
                done = await process.discord.autocomplete(
                    party.referee, party.channel, "monster add", "line", line=typed
                )
                assert done.callback and bool(done.choices) == (what != "no match")
                times.append(1000 * done.latency)
            print(f"{what:<34} median {median(times):6.2f} ms   slowest {max(times):6.2f} ms", flush=True)


async def analysis(_):
    """/odds and /fight forecast"""
    with TemporaryDirectory() as folder:
        await analysis_timings.main(folder)


async def reading(rounds):
    """/bestiary import of the largest files"""
    await reading_timings.main(rounds)


async def card(rounds):
    """The fight card, with a network's delay and a channel's limits"""

    def spread(what, figures, target=None, unit=""):
        verdict = "" if target is None else f"   at most {target}{unit}: {'MISSED' if max(figures) > target else 'met'}"
        print(
            f"  {what:<44} median {median(figures):5.3g}{unit}   worst {max(figures):5.3g}{unit}{verdict}", flush=True
        )

    async with bot_process() as process:
        await process.start(NO_BACKUPS)
        played, trackers = [], []
        for preset in "standard", "partholon":
            battles = [thumbs.Battle(process, Random(number)) for number in range(rounds)]
            await asyncio.gather(*(battle.seated(preset) for battle in battles))
            with like_discord(process.discord):
                for some in await asyncio.gather(*(battle.play(ROUNDS_A_FIGHT) for battle in battles)):
                    played += some
        print(f"In {len(played)} rounds of 4 characters and 3 retainers against 19 monsters")
        for name, (what, target) in thumbs.TARGETS.items():
            spread(what, [getattr(one, name) for one in played], target)
        print("From the presses until")
        for presses, target in bursts.TARGETS.items():
            trials = [one for place in bursts.PLACES for one in await bursts.trials(process, place, presses, rounds)]
            spread(f"the card at the bottom is right, after {presses}", [card for card, _ in trials], target, " s")
            trackers += [tracker for _, tracker in trials]
        spread("the tracker shows the same state", trackers, unit=" s")
        assert "Traceback" not in process.discord.log, process.discord.log[-4000:]


PARTS = {
    part.__name__: part for part in (attack, press, presets, large, scale, lag, autocomplete, analysis, reading, card)
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.measure.benchmark", description=__doc__.partition(":")[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default, all")
    parser.add_argument("--rounds", type=int, default=2, metavar="N", help="of each measurement; by default 2")
    arguments = parser.parse_args()
    if not set(arguments.parts) <= PARTS.keys() or arguments.rounds < 1:
        parser.error(f"the parts are {', '.join(PARTS)}, and there is at least one round")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    for name in arguments.parts or PARTS:
        print(f"\n{PARTS[name].__doc__} (load average {os.getloadavg()[0]:.1f})", flush=True)
        asyncio.run(PARTS[name](arguments.rounds))


if __name__ == "__main__":
    main()
