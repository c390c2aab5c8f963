"""Everything that is not pure, passed in so that a test can stand in for it."""

from __future__ import annotations

import os
import string
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random, SystemRandom
from threading import Semaphore

from .effort import Effort
from .settings import Settings
from .sockets import Sockets
from .store import Store
from .uptime import Heartbeat

ID_PATTERN = r"^[A-Za-z0-9_-]{1,64}$"


def utc_now() -> datetime:
    """The time, to the millisecond, which is as fine as keys and browsers keep it."""
    now = datetime.now(UTC)
    return now.replace(microsecond=now.microsecond // 1000 * 1000)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True, kw_only=True)
class Context:
    store: Store
    settings: Settings = field(default_factory=Settings)
    clock: Callable[[], datetime] = utc_now
    rng: Random = field(default_factory=SystemRandom)
    searches: Semaphore = field(default_factory=lambda: Semaphore(cores()))  # one a core; the rest queue
    sockets: Sockets | None = None  # without them, clients can only poll
    heartbeat: Heartbeat | None = None  # without one, no outage is seen
    effort: Effort | None = None  # without it, callers may use any amount
    address: str | None = None  # the network that a request came from; None in a job

    def counting_effort(self, network: str, player_id: str | None = None) -> AbstractContextManager[None]:
        """Count the block's CPU time against a caller, if rate limits are on. Raises RateLimitedError."""
        return self.effort.counting(network, player_id) if self.effort and self.settings.rate_limits else nullcontext()

    def new_id(self) -> str:
        """An id of 95 random bits. Letters and digits only, so that no chat app cuts a link short."""
        return "".join(self.rng.choice(string.ascii_letters + string.digits) for _ in range(16))
