"""The worker process: its answers, its limits, and its ends."""

import asyncio
import os
import signal
import subprocess
import sys

import pytest

from bot.analysis.pool import WorkerPool
from rules.forecast.summary import prepare_forecast
from rules.odds.question import ask
from rules.refusal import Refusal
from tests.rules.odds.harness import four_against_eight, largest_fight

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="signals and priorities")


def worker_with(change):
    return sys.executable, "-c", f"import os, time\nfrom bot.analysis import worker\n{change}\nworker.main()"


WITHOUT_CHARTS = worker_with("worker.picture = lambda finding: None")


@pytest.fixture
def pool():
    pool = WorkerPool(what="jobs", most_waiting=3, most_each=2, niceness=3, seconds=120, command=WITHOUT_CHARTS)
    yield pool
    pool._let_go()


@pytest.fixture
def question():
    return ask(four_against_eight(), "orc")


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


async def test_the_real_worker_answers_with_a_chart_at_a_lower_priority(pool, question):
    pool.command = WorkerPool.command
    result = await pool.submit(1, question)
    assert result.analysis.name == "Mab"
    assert result.chart.data.startswith(b"\x89PNG")
    assert os.getpriority(os.PRIO_PROCESS, pool._worker._process.pid) == min(19, os.getpriority(os.PRIO_PROCESS, 0) + 3)


async def test_a_refusal_comes_back_and_the_worker_goes_on(pool, question):
    with pytest.raises(Refusal, match="dragon"):
        await pool.submit(1, ask(four_against_eight(), "dragon"))
    worker = pool._worker
    await pool.submit(1, question)
    assert pool._worker is worker


async def test_the_queue_is_bounded_for_each_and_for_all(pool, question):
    found = await asyncio.gather(*(pool.submit(user, question) for user in (1, 1, 1, 2, 3)), return_exceptions=True)
    assert [str(one)[:10] if isinstance(one, Refusal) else "" for one in found] == [
        "",
        "",
        "You have 2",
        "",
        "I have 3 j",
    ]
    assert await pool.submit(1, question)


async def test_a_worker_that_died_while_idle_is_replaced(pool, question):
    await pool.submit(1, question)
    pool._worker._process.kill()
    await until(lambda: not pool._worker.alive)
    assert await pool.submit(1, question)


@pytest.mark.parametrize(("fault", "seconds"), [("os._exit(1)", 120), ("1 / 0", 120), ("time.sleep(600)", 0.2)])
async def test_a_worker_that_dies_or_hangs_costs_one_answer(pool, question, fault, seconds):
    pool.command, pool.seconds = worker_with(f"worker.work_out = lambda job: {fault}"), seconds
    with pytest.raises(Refusal, match="couldn't finish"):
        await pool.submit(1, question)
    pool.command, pool.seconds = WITHOUT_CHARTS, 120
    assert await pool.submit(1, question)


@pytest.mark.parametrize("fault", ["worker.picture = lambda _: os._exit(1)", "os.sys.modules['matplotlib'] = None"])
async def test_the_words_go_out_without_the_chart(pool, question, fault):
    pool.command = worker_with(fault)
    result = await pool.submit(1, question)
    assert (result.analysis.name, result.chart) == ("Mab", None)


async def test_a_forecast_stops_at_its_time_limit(pool):
    clock = "import itertools; worker.time.monotonic = itertools.count(0, 0.1).__next__"
    pool.command = worker_with(f"worker.picture = lambda finding: None\n{clock}")
    assert (await pool.submit(1, prepare_forecast(largest_fight()))).analysis.runs < 40


async def test_an_idle_worker_is_let_go(pool, question):
    pool.idle_seconds = 0.05
    for _ in range(2):
        await pool.submit(1, question)
        await until(lambda: pool._worker is None)


async def test_the_worker_is_not_given_the_token(pool, question, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "made-up")
    pool.command = worker_with("assert 'DISCORD_TOKEN' not in os.environ; worker.picture = lambda finding: None")
    assert await pool.submit(1, question)


def test_a_busy_worker_ends_with_a_killed_bot_which_never_loaded_matplotlib():
    busy = worker_with("worker.work_out = lambda job: (print('busy', flush=True), sum(1 for _ in range(10**9)))")
    program = (
        "import asyncio, sys\n"
        "from bot.analysis.replies import ODDS\n"
        "from tests.rules.odds.harness import ask, four_against_eight\n"
        "question = ask(four_against_eight())\n"
        "assert asyncio.run(ODDS.submit(1, question)).chart\n"
        "assert not {'matplotlib', 'numpy'} & set(sys.modules)\n"
        f"ODDS._let_go(); ODDS.command = {busy!r}\n"
        "asyncio.run(ODDS.submit(1, question))"
    )
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE, text=True) as bot:
        assert "busy\n" in iter(bot.stderr.readline, "")
        bot.send_signal(signal.SIGKILL)
        bot.communicate(timeout=20)  # The worker shares this pipe, so it closes only when both have gone.
