"""Long work on the event loop, in slices short enough that no other table notices."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")
SLICE_SECONDS = 0.002  # Another table's command waits this long at each of its dozen or so steps.


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """The items, with a turn for other tasks whenever making and using them has filled a slice."""
    began = time.perf_counter()
    for item in items:
        yield item
        if time.perf_counter() - began > SLICE_SECONDS:
            await asyncio.sleep(0)
            began = time.perf_counter()
