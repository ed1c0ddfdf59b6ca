"""The worker process: its answers, its limits, and its ends."""

import asyncio
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bot.analysis.pool import WorkerPool
from bot.analysis.process import worker_environment
from bot.config import DATABASE_VARIABLE, TOKEN_VARIABLE
from rules.forecast.request import prepare_forecast
from rules.odds.question import ask
from rules.refusal import Refusal
from tests.bot.analysis.faults import worker_with
from tests.rules.odds.harness import four_against_eight, largest_fight
from tests.systems import posix_only

WITHOUT_CHARTS = worker_with("worker.picture = lambda analysis: None")


def workers():
    return set(multiprocessing.active_children())


@pytest.fixture
def started():
    """Lists the live workers that this test has started."""
    earlier = workers()
    return lambda: list(workers() - earlier)


@pytest.fixture
def pool():
    pool = WorkerPool(what="jobs", most_waiting=3, most_each=2, niceness=3, seconds=120, initializer=WITHOUT_CHARTS)
    yield pool
    pool.release()


@pytest.fixture
def question():
    return ask(four_against_eight(), "orc")


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


@posix_only
async def test_the_real_worker_answers_with_a_chart_at_a_lower_priority(pool, question, started):
    pool.initializer = WorkerPool.initializer
    result = await pool.submit(1, question)
    assert result.analysis.name == "Mab"
    assert result.chart.data.startswith(b"\x89PNG")
    assert os.getpriority(os.PRIO_PROCESS, started()[0].pid) == min(19, os.getpriority(os.PRIO_PROCESS, 0) + 3)


async def test_a_refusal_comes_back_and_the_worker_goes_on(pool, question, started):
    with pytest.raises(Refusal, match="dragon"):
        await pool.submit(1, ask(four_against_eight(), "dragon"))
    [worker] = started()
    await pool.submit(1, question)
    assert started() == [worker]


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


async def test_a_worker_that_died_while_idle_is_replaced(pool, question, started):
    await pool.submit(1, question)
    started()[0].kill()
    await until(lambda: not pool._pool.active)
    assert await pool.submit(1, question)


@pytest.mark.parametrize(("fault", "seconds"), [("os._exit(1)", 120), ("1 / 0", 120), ("time.sleep(600)", 0.2)])
async def test_a_worker_that_dies_or_hangs_costs_one_answer(pool, question, started, fault, seconds):
    pool.initializer, pool.seconds = worker_with(f"worker.compute = lambda job: {fault}"), seconds
    with pytest.raises(Refusal, match="couldn't finish"):
        await pool.submit(1, question)
    await until(lambda: not started())
    pool.initializer, pool.seconds = WITHOUT_CHARTS, 120
    assert await pool.submit(1, question)


@pytest.mark.parametrize(("fault", "seconds"), [("os._exit(1)", 120), ("time.sleep(600)", 0.2)])
async def test_a_worker_that_never_takes_the_job_is_given_up(pool, question, started, fault, seconds):
    pool.initializer, pool.seconds = worker_with(fault), seconds
    with pytest.raises(Refusal, match="couldn't finish"):
        await pool.submit(1, question)
    await until(lambda: not started())


async def test_the_jobs_behind_a_fatal_one_are_answered(pool, question):
    pool.initializer = worker_with(
        "compute = worker.compute\nworker.compute = lambda job: compute(job) if job.target else os._exit(1)"
    )
    lost, answered = await asyncio.gather(
        pool.submit(1, ask(four_against_eight())), pool.submit(2, question), return_exceptions=True
    )
    assert isinstance(lost, Refusal)
    assert answered.analysis.name == "Mab"


async def test_a_cancelled_job_leaves_no_worker(pool, question, started):
    pool.initializer = worker_with("worker.compute = lambda job: time.sleep(600)")
    job = asyncio.create_task(pool.submit(1, question))
    await until(lambda: pool._pool)
    job.cancel()
    await until(lambda: pool._pool is None and not started())


@posix_only
async def test_a_worker_ignores_ctrl_c(pool, question, started):
    await pool.submit(1, question)
    [worker] = started()
    os.kill(worker.pid, signal.SIGINT)
    await pool.submit(1, question)
    assert started() == [worker]


@pytest.mark.parametrize("fault", ["worker.picture = lambda _: os._exit(1)", "os.sys.modules['PIL'] = None"])
async def test_the_words_go_out_without_the_chart(pool, question, fault):
    pool.initializer = worker_with(fault)
    result = await pool.submit(1, question)
    assert (result.analysis.name, result.chart) == ("Mab", None)


async def test_a_forecast_stops_at_its_time_limit(pool):
    clock = "import itertools, types; worker.time = types.SimpleNamespace(monotonic=itertools.count(0, 0.1).__next__)"
    pool.initializer = worker_with(f"worker.picture = lambda analysis: None\n{clock}")
    assert (await pool.submit(1, prepare_forecast(largest_fight()))).analysis.runs < 40


async def test_an_idle_worker_is_released(pool, question, started):
    pool.idle_seconds = 0.05
    for _ in range(2):
        await pool.submit(1, question)
        await until(lambda: not started())


@pytest.mark.parametrize("name", [TOKEN_VARIABLE, DATABASE_VARIABLE])
async def test_the_worker_is_not_given_a_secret(pool, question, monkeypatch, name):
    monkeypatch.setenv(name, "made-up")
    pool.initializer = worker_with(f"assert {name!r} not in os.environ; worker.picture = lambda analysis: None")
    assert await pool.submit(1, question)
    assert os.environ[name] == "made-up"


def test_the_copy_of_the_environment_that_windows_gives_a_worker_has_no_secret(monkeypatch):
    monkeypatch.setenv(TOKEN_VARIABLE, "made-up")
    before = os.environ.copy()
    with worker_environment():
        given = os.environ.copy()
    assert (given.get(TOKEN_VARIABLE), given["PYTHONSAFEPATH"]) == (None, "1")
    assert os.environ == before


def test_a_worker_started_by_a_script_loads_only_what_it_needs(tmp_path):
    """A worker runs the script's imports again, and starts in the host's current folder."""
    check = "worker.compute = lambda job: sorted({'discord', 'sqlalchemy'} & set(os.sys.modules))"
    script = tmp_path / "bin" / "notchkeeper"
    script.parent.mkdir()
    script.write_text(
        "from bot.cli import main\n"
        "if __name__ == '__main__':\n"
        "    import asyncio\n"
        "    from bot.analysis.replies import ODDS\n"
        "    from tests.bot.analysis.faults import worker_with\n"
        f"    ODDS.initializer = worker_with({check!r})\n"
        "    print(asyncio.run(ODDS.submit(1, None)).analysis)"
    )
    (tmp_path / "signal.py").write_text("raise SystemExit(1)")
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
    assert subprocess.check_output([sys.executable, script], cwd=tmp_path, env=environment, timeout=60).strip() == b"[]"


def test_a_busy_worker_ends_with_a_killed_bot_which_never_loaded_pillow():
    busy = "worker.compute = lambda job: (print('busy', flush=True), sum(1 for _ in range(10**10)))"
    program = (
        "import asyncio, sys\n"
        "from bot.analysis.replies import ODDS\n"
        "from tests.bot.analysis.faults import worker_with\n"
        "from tests.rules.odds.harness import ask, four_against_eight\n"
        "question = ask(four_against_eight())\n"
        "assert asyncio.run(ODDS.submit(1, question)).chart\n"
        "assert 'PIL' not in sys.modules\n"
        f"ODDS.release(); ODDS.initializer = worker_with({busy!r})\n"
        "asyncio.run(ODDS.submit(1, question))"
    )
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE, text=True) as bot:
        assert "busy\n" in iter(bot.stderr.readline, "")
        bot.kill()
        bot.communicate(timeout=20)  # The worker shares this pipe, so it closes only when both have gone.
