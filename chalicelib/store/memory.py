"""A store in memory, for data that need not outlast its process."""

from __future__ import annotations

import threading
import time
from bisect import bisect_left, insort
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from .base import ConflictError, Delete, Expect, Item, Key, Put, Write
from .encoding import encode, range_is_empty

PURGE_EVERY_SECONDS = 60


class MemoryStore:
    """A store that keeps the `Item` objects themselves, so callers must not change an item's data."""

    def __init__(self, *, clock: Callable[[], float] = time.time) -> None:
        self._items: dict[Key, Item] = {}
        self._sorts: dict[str, list[str]] = {}  # by partition, in order
        self._lock, self._clock = threading.Lock(), clock
        self._next_purge = clock() + PURGE_EVERY_SECONDS

    def get(self, keys: Sequence[Key]) -> list[Item | None]:
        with self._lock:
            return list(map(self._items.get, keys))

    def range(self, partition: str, prefix: str = "", *, after: str | None = None, limit: int) -> list[Item]:
        if partition not in self._sorts or range_is_empty(partition, prefix, after, limit):
            return []
        with self._lock:
            sorts = self._sorts.get(partition, [])
            start = bisect_left(sorts, max(prefix, after + "\0") if after else prefix)
            matching = takewhile(lambda sort: sort.startswith(prefix), sorts[start : start + limit])
            return [self._items[Key(partition, sort)] for sort in matching]

    def write(self, writes: Sequence[Write]) -> None:
        encode(writes)  # for the limits that every store has
        with self._lock:
            for write in writes:
                held = self._items.get(write.key)
                if write.expect not in (Expect.ANYTHING, held.version if held else Expect.ABSENT):
                    raise ConflictError
            for write in writes:
                if isinstance(write, Put):
                    self._put(write.item)
                elif isinstance(write, Delete):
                    self._delete(write.key)
            if (now := self._clock()) >= self._next_purge:
                self._next_purge = now + PURGE_EVERY_SECONDS
                for key in [key for key, item in self._items.items() if item.expires and item.expires < now]:
                    self._delete(key)

    def scan(self) -> Iterator[Item]:
        with self._lock:
            return iter(list(self._items.values()))

    def _put(self, item: Item) -> None:
        if item.key not in self._items:
            insort(self._sorts.setdefault(item.key.partition, []), item.key.sort)
        self._items[item.key] = item

    def _delete(self, key: Key) -> None:
        if self._items.pop(key, None):
            sorts = self._sorts[key.partition]
            del sorts[bisect_left(sorts, key.sort)]
            if not sorts:
                del self._sorts[key.partition]
