"""A bounded cache that a slow read can't fill with an outdated value."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Cache(Generic[K, V]):
    """Drops the least recently used values once their weights add up to more than `capacity`."""

    def __init__(self, capacity: int, weigh: Callable[[V], int] = lambda _: 1) -> None:
        self._room, self._weigh = capacity, weigh
        self._values: OrderedDict[K, tuple[V, int]] = OrderedDict()
        self._readers: dict[K, object] = {}

    async def get(self, key: K, read: Callable[[], Awaitable[V]]) -> V:
        if key in self._values:
            self._values.move_to_end(key)
            return self._values[key][0]
        # A write during the read takes this token away.
        token = self._readers.setdefault(key, object())
        try:
            value = await read()
            if self._readers.get(key) is token:
                self.put(key, value)
        finally:
            if self._readers.get(key) is token:
                del self._readers[key]
        return self._values[key][0] if key in self._values else value

    def put(self, key: K, value: V) -> None:
        self.drop(key)
        weight = self._weigh(value)
        self._values[key] = value, weight
        self._room -= weight
        while self._room < 0 and len(self._values) > 1:
            self._room += self._values.popitem(last=False)[1][1]

    def drop(self, key: K) -> None:
        self._readers.pop(key, None)
        if key in self._values:
            self._room += self._values.pop(key)[1]
