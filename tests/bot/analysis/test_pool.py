"""The worker process: its answers, its limits, and its ends."""

import asyncio
import os
import signal
import subprocess
import sys

import pytest

from bot.analysis.pool import Seer
from rules.forecast.summary import survey
from rules.odds.question import ask
from rules.refusal import Refusal
from tests.rules.odds.harness import four_against_eight, largest_fight

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="signals and priorities")


def worker_with(change):
    return sys.executable, "-c", f"import os, time\nfrom bot.analysis import worker\n{change}\nworker.main()"


WITHOUT_CHARTS = worker_with("worker.picture = lambda finding: None")


@pytest.fixture
def seer():
    seer = Seer(what="jobs", most_waiting=3, most_each=2, niceness=3, seconds=120, command=WITHOUT_CHARTS)
    yield seer
    seer._let_go()


@pytest.fixture
def question():
    return ask(four_against_eight(), "orc")


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


async def test_the_real_worker_answers_with_a_chart_at_a_lower_priority(seer, question):
    seer.command = Seer.command
    vision = await seer.consult(1, question)
    assert vision.finding.name == "Mab"
    assert vision.chart.data.startswith(b"\x89PNG")
    assert os.getpriority(os.PRIO_PROCESS, seer._worker._process.pid) == min(19, os.getpriority(os.PRIO_PROCESS, 0) + 3)


async def test_a_refusal_comes_back_and_the_worker_goes_on(seer, question):
    with pytest.raises(Refusal, match="dragon"):
        await seer.consult(1, ask(four_against_eight(), "dragon"))
    worker = seer._worker
    await seer.consult(1, question)
    assert seer._worker is worker


async def test_the_queue_is_bounded_for_each_and_for_all(seer, question):
    found = await asyncio.gather(*(seer.consult(user, question) for user in (1, 1, 1, 2, 3)), return_exceptions=True)
    assert [str(one)[:10] if isinstance(one, Refusal) else "" for one in found] == [
        "",
        "",
        "You have 2",
        "",
        "I have 3 j",
    ]
    assert await seer.consult(1, question)


async def test_a_worker_that_died_while_idle_is_replaced(seer, question):
    await seer.consult(1, question)
    seer._worker._process.kill()
    await until(lambda: not seer._worker.alive)
    assert await seer.consult(1, question)


@pytest.mark.parametrize(("fault", "seconds"), [("os._exit(1)", 120), ("1 / 0", 120), ("time.sleep(600)", 0.2)])
async def test_a_worker_that_dies_or_hangs_costs_one_answer(seer, question, fault, seconds):
    seer.command, seer.seconds = worker_with(f"worker.work_out = lambda job: {fault}"), seconds
    with pytest.raises(Refusal, match="couldn't finish"):
        await seer.consult(1, question)
    seer.command, seer.seconds = WITHOUT_CHARTS, 120
    assert await seer.consult(1, question)


@pytest.mark.parametrize("fault", ["worker.picture = lambda _: os._exit(1)", "os.sys.modules['matplotlib'] = None"])
async def test_the_words_go_out_without_the_chart(seer, question, fault):
    seer.command = worker_with(fault)
    vision = await seer.consult(1, question)
    assert (vision.finding.name, vision.chart) == ("Mab", None)


async def test_a_forecast_stops_at_its_time_limit(seer):
    clock = "import itertools; worker.time.monotonic = itertools.count(0, 0.1).__next__"
    seer.command = worker_with(f"worker.picture = lambda finding: None\n{clock}")
    assert (await seer.consult(1, survey(largest_fight()))).finding.runs < 40


async def test_an_idle_worker_is_let_go(seer, question):
    seer.idle_seconds = 0.05
    for _ in range(2):
        await seer.consult(1, question)
        await until(lambda: seer._worker is None)


async def test_the_worker_is_not_given_the_token(seer, question, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "made-up")
    seer.command = worker_with("assert 'DISCORD_TOKEN' not in os.environ; worker.picture = lambda finding: None")
    assert await seer.consult(1, question)


def test_a_busy_worker_ends_with_a_killed_bot_which_never_loaded_matplotlib():
    busy = worker_with("worker.work_out = lambda job: (print('busy', flush=True), sum(1 for _ in range(10**9)))")
    program = (
        "import asyncio, sys\n"
        "from bot.analysis.replies import ODDS\n"
        "from tests.rules.odds.harness import ask, four_against_eight\n"
        "question = ask(four_against_eight())\n"
        "assert asyncio.run(ODDS.consult(1, question)).chart\n"
        "assert not {'matplotlib', 'numpy'} & set(sys.modules)\n"
        f"ODDS._let_go(); ODDS.command = {busy!r}\n"
        "asyncio.run(ODDS.consult(1, question))"
    )
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE, text=True) as bot:
        assert "busy\n" in iter(bot.stderr.readline, "")
        bot.send_signal(signal.SIGKILL)
        bot.communicate(timeout=20)  # The worker shares this pipe, so it closes only when both have gone.
