"""The rate limiter, on a clock that the test turns."""

import asyncio
from unittest.mock import Mock

from bot.delivery.timing import PERMIT, RateLimiter, Timing


async def test_so_many_pass_each_second_and_the_urgent_first(monkeypatch):
    due, passed, limiter = [], [], RateLimiter(2)
    monkeypatch.setattr(asyncio.get_running_loop(), "call_later", lambda seconds, call: due.append((seconds, call)))

    async def acquire(name):
        await limiter.acquire(urgent=name.startswith("post"))
        passed.append(name)

    async def a_second_later():
        await asyncio.sleep(0)
        for _ in range(len(due)):
            seconds, call = due.pop(0)
            assert seconds == 1
            call()
        await asyncio.sleep(0)

    names = ("post 1", "edit 1", "edit 2", "post given up", "post 2", "post 3")
    tasks = [asyncio.create_task(acquire(name)) for name in names]
    await asyncio.sleep(0)
    assert passed == ["post 1", "edit 1"]
    tasks[3].cancel()
    await a_second_later()
    assert passed[2:] == ["post 2", "post 3"]
    await a_second_later()
    assert passed[4:] == ["edit 2"]


async def test_a_permits_second_starts_again_at_the_answer(monkeypatch):
    timers = []

    def call_later(seconds, call):
        timers.append(Mock(call=call))
        return timers[-1]

    monkeypatch.setattr(asyncio.get_running_loop(), "call_later", call_later)
    await RateLimiter(1).acquire(urgent=True)
    permit = PERMIT.get()
    permit.answered()
    assert [timer.cancel.called for timer in timers] == [True, False]
    timers[1].call()
    permit.answered()  # Too late: its place has been passed on.
    assert len(timers) == 2
    await permit.use()
    assert PERMIT.get() is not permit


def test_the_wait_between_attempts_grows_to_a_limit():
    timing = Timing(first_retry_seconds=1, longest_retry_seconds=60)
    for failures, longest in ((1, 1), (2, 2), (5, 16), (14, 60)):
        assert longest / 2 <= timing.back_off(failures) <= longest
