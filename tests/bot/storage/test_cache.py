"""The cache stays within its bounds, and a slow read never overwrites a newer value."""

import asyncio

import pytest

from bot.storage.cache import Cache


async def reread():
    return "read again"


async def test_the_least_recently_used_goes_first():
    cache = Cache(6, len)
    cache.put(1, "one")
    cache.put(2, "two")
    await cache.get(1, reread)
    cache.put(3, "3")
    assert [await cache.get(key, reread) for key in (1, 3, 2)] == ["one", "3", "read again"]


async def test_a_value_over_the_capacity_is_kept_alone():
    cache = Cache(6, len)
    cache.put(1, "one")
    cache.put(2, "two")
    cache.put(2, "far too long")
    assert [await cache.get(key, reread) for key in (2, 1, 2)] == ["far too long", "read again", "read again"]


@pytest.mark.parametrize(
    ("meanwhile", "expected"),
    [(lambda cache: cache.put(1, "new"), "new"), (lambda cache: cache.drop(1), "read again")],
)
async def test_a_read_overtaken_by_a_write_is_not_kept(meanwhile, expected):
    cache, slow = Cache(10), asyncio.get_running_loop().create_future()
    reader = asyncio.create_task(cache.get(1, lambda: slow))
    await asyncio.sleep(0)
    meanwhile(cache)
    slow.set_result("old")
    await reader
    assert await cache.get(1, reread) == expected
