"""A rate limit on each caller's CPU time, across all routes. It is counted in memory, so it costs no store call."""

from __future__ import annotations

import math
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .errors import RateLimitedError

WINDOW_SECONDS = 60
CALLER_SECONDS = 15  # for one player, or for all of a network's callers who send no token
NETWORK_SECONDS = 45


class Effort:
    def __init__(
        self, work: Callable[[], float] = time.thread_time, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._work, self._clock = work, clock
        self._window: tuple[float, dict[str, float]] = (clock() + WINDOW_SECONDS, defaultdict(float))
        self._request = threading.local()

    def begin(self, network: str, player_id: str | None) -> None:
        """Count this thread's work until `end`. Raises RateLimitedError."""
        now, (ends, used) = self._clock(), self._window
        if now >= ends:
            ends, used = self._window = now + WINDOW_SECONDS, defaultdict(float)
        caller = player_id or f"anyone at {network}"
        if used[caller] >= CALLER_SECONDS or used[network] >= NETWORK_SECONDS:
            raise RateLimitedError("That is too much work for one minute. Slow down a little.", math.ceil(ends - now))
        self._request.open = (used, (caller, network), self._work())

    def end(self) -> None:
        if counting := self._request.__dict__.pop("open", None):
            used, payers, began = counting
            spent = self._work() - began
            for payer in payers:
                used[payer] += spent

    @contextmanager
    def counting(self, network: str, player_id: str | None) -> Iterator[None]:
        """Count this thread's CPU time in the block. Raises RateLimitedError if the caller has none left."""
        self.begin(network, player_id)
        try:
            yield
        finally:
            self.end()

    @contextmanager
    def excused(self) -> Iterator[None]:
        """Leave the block out of the count. It is for the engine's searches, which have a quota of their own."""
        paused = self._work()
        try:
            yield
        finally:
            if counting := getattr(self._request, "open", None):
                self._request.open = (*counting[:2], counting[2] + self._work() - paused)
