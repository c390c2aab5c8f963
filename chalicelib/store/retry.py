"""Retrying a conditional write that lost a race, so that the client never sees the conflict."""

from __future__ import annotations

import random
import time
from collections.abc import Callable
from typing import TypeVar

from .base import ConflictError, StoreUnavailableError

T = TypeVar("T")

TRIES = 20
FIRST_PAUSE = 0.004
LONGEST_PAUSE = 0.25


def retry_on_conflict(attempt: Callable[[], T]) -> T:
    """Run `attempt`, which reads and then writes on a condition, until no other write is in its way."""
    for tried in range(TRIES):
        try:
            return attempt()
        except ConflictError:
            time.sleep(random.uniform(0, min(FIRST_PAUSE * 2**tried, LONGEST_PAUSE)))
    raise StoreUnavailableError("too many writes to one item at once")
