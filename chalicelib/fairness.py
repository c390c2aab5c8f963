"""Fair queueing: each caller has a semaphore, so a flood of work from one caller waits behind itself."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TypeVar
from weakref import WeakValueDictionary

Semaphore = TypeVar("Semaphore")  # threading's or asyncio's


def per_caller(make: Callable[[], Semaphore]) -> Callable[[Hashable], Semaphore]:
    """A function that gives each caller's own semaphore. An idle caller's is forgotten, so memory stays bounded."""
    in_use: WeakValueDictionary[Hashable, Semaphore] = WeakValueDictionary()

    @lru_cache(maxsize=1024)  # so that a caller who polls does not need a new semaphore for every request
    def semaphore_of(caller: Hashable) -> Semaphore:
        return in_use.setdefault(caller, make())

    return semaphore_of
