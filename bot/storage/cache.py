"""A bounded cache that a slow read can't fill with an outdated value."""

from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from cachetools import LRUCache

K = TypeVar("K")
V = TypeVar("V")


class Cache(Generic[K, V]):
    """Drops the least recently used values once their weights add up to more than `capacity`."""

    def __init__(self, capacity: int, weigh: Callable[[V], int] = lambda _: 1) -> None:
        # A value over the capacity is kept alone. cachetools would raise, and to skip it would mean a read each time.
        self._values: LRUCache[K, V] = LRUCache(capacity, lambda value: min(weigh(value), capacity))
        self._readers: dict[K, object] = {}

    async def get(self, key: K, read: Callable[[], Awaitable[V]]) -> V:
        if key in self._values:
            return self._values[key]
        # A write during the read takes this token away.
        token = self._readers.setdefault(key, object())
        try:
            value = await read()
            if self._readers.get(key) is token:
                self.put(key, value)
        finally:
            if self._readers.get(key) is token:
                del self._readers[key]
        return self._values.get(key, value)

    def put(self, key: K, value: V) -> None:
        self.drop(key)
        self._values[key] = value

    def drop(self, key: K) -> None:
        self._readers.pop(key, None)
        self._values.pop(key, None)
