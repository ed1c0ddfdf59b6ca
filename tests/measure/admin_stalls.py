"""How long the largest campaign's upkeep holds up other tables. Run it as `python -m tests.measure.admin_stalls`.

For each command it prints the most CPU time that one callback of the event loop took, and the longest that the one
writing connection was held: by the clock, which a busy machine inflates, and in the process's CPU time.
"""

import asyncio
import gc
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

from sqlalchemy import event

from bot.analysis.files import FILES
from tests.bot.game import open_game
from tests.measure import largest_campaign as largest


class Stalls:
    def __init__(self):
        self.callback = self.writer = self.writer_cpu = 0.0
        run = asyncio.Handle._run

        def timed(handle):
            began = time.thread_time()
            run(handle)
            self.callback = max(self.callback, time.thread_time() - began)

        asyncio.Handle._run = timed

    def watch(self, store):
        def taken(_, record, __):
            record.info["taken"] = time.perf_counter(), time.process_time()

        def given_back(_, record):
            clock, cpu = record.info.pop("taken")
            self.writer = max(self.writer, time.perf_counter() - clock)
            self.writer_cpu = max(self.writer_cpu, time.process_time() - cpu)

        def timed_commit(batches):
            record = SimpleNamespace(info={})
            taken(None, record, None)
            commit(batches)
            given_back(None, record)

        commit, store.database._commit_directly = store.database._commit_directly, timed_commit
        event.listen(store.database._writes.sync_engine, "checkout", taken)
        event.listen(store.database._writes.sync_engine, "checkin", given_back)

    @asynccontextmanager
    async def of(self, game, what):
        await asyncio.sleep(0.1)
        self.callback = self.writer = self.writer_cpu = 0.0
        began = time.perf_counter()
        yield
        answered = time.perf_counter() - began
        await game.store.erasures.finish()
        await asyncio.sleep(0)
        print(
            f"{what:34} loop {self.callback * 1000:4.0f} ms   writer {self.writer * 1000:4.0f} ms"
            f" ({self.writer_cpu * 1000:3.0f} of CPU)"
            f"   answered in {answered:5.2f} s   done in {time.perf_counter() - began:5.2f} s",
            flush=True,
        )


async def confirmed(game, line, label):
    said = await game.choose(None, await game.play(line), label)
    assert not said.reply.refused, said.text


async def measure(folder, entries):
    stalls, file = Stalls(), folder / "game.db"
    (folder / "beasts.json").write_bytes(largest.bestiary_file())
    async with open_game(folder / "smaller.db") as game:
        await largest.play_the_largest(game, prepared_lines=1)
        size = (folder / "campaign.json").write_bytes((await game.play("ref> /campaign export")).file)
        print(f"The file to import has {size / 2**20:.1f} MB, and the journal {entries:,} entries.")
    async with open_game(file) as game:
        await largest.play_the_largest(game)
        await game.play("".join(f"{player}> /rollhd\n /attack target:Orc\n" for player in largest.PLAYERS[:4]))
        game.go("camp", parent="table")
        await game.play("ref> /ref treasure 1000\n" * 110)
    largest.lengthen_the_journal(file, entries)
    gc.collect()
    gc.freeze()  # As the bot does once it has started.
    async with open_game(file) as game:
        stalls.watch(game.store)
        async with stalls.of(game, "loading, and a /roll"):
            await game.play("ref> /roll d6")
        async with stalls.of(game, "daily upkeep"):
            await game.store.clean_up(time.time())
        async with stalls.of(game, "/campaign export"):
            await game.play("ref> /campaign export")
        for what, line in (
            ("a blow", "/ref damage who:Orc amount:1"),
            ("treasure for all", "/ref treasure 1000"),
            ("a bestiary", f'/bestiary import file:"{folder}/beasts.json"'),
        ):
            await game.play(f"ref> {line}")
            async with stalls.of(game, f"/undo of {what}"):
                await game.play("ref> /undo")
        async with stalls.of(game, "/privacy export"):
            await game.play("pa> /privacy export")
        async with stalls.of(game, "/privacy delete"):
            await confirmed(game, "pa> /privacy delete", "Delete")
        async with stalls.of(game, "/campaign import"):
            await confirmed(game, f'ref> /campaign import file:"{folder}/campaign.json"', "Replace")
        async with stalls.of(game, "/campaign delete"):
            await confirmed(game, "ref> /campaign delete", "Delete")
    FILES.release()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(measure(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else largest.LONGEST_JOURNAL))
