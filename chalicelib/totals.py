"""Daily statistics for the operator. Each day is sharded over several items, so that no item is hot."""

from __future__ import annotations

import logging
import zlib
from collections import Counter, defaultdict
from datetime import date, datetime, time, timedelta
from typing import Literal, NamedTuple

from .context import Context
from .store import Expect, Item, Key, Put, StoreUnavailableError
from .store.retry import retry_on_conflict

log = logging.getLogger(__name__)

Total = Literal["players", "games_started", "games_finished", "mails", "engine_ms"]

PARTITION = "TOTALS#"
SHARDS = 16  # part of the stored format: the number may grow, but not shrink
KEPT_FOR = timedelta(days=400)


class Increment(NamedTuple):
    """An amount to add to one of today's totals. `subject` is any id, and only chooses the shard."""

    total: Total
    subject: str
    amount: int = 1

    def key(self, now: datetime) -> Key:
        return Key(f"{PARTITION}{zlib.crc32(self.subject.encode()) % SHARDS}", now.date().isoformat())

    def added_to(self, item: Item | None, now: datetime) -> Put:
        data = item.data if item else {}
        expires = datetime.combine(now.date(), time(), now.tzinfo) + KEPT_FOR
        added = data | {self.total: data.get(self.total, 0) + self.amount}
        return Put(
            Item(self.key(now), added, expires=int(expires.timestamp())), item.version if item else Expect.ABSENT
        )


def add_to_totals(ctx: Context, increment: Increment) -> None:
    """Add to one of today's totals. If the store is down, the amount is logged as missing and nothing is raised."""
    now = ctx.clock()
    try:
        retry_on_conflict(lambda: ctx.store.write([increment.added_to(ctx.store.get([increment.key(now)])[0], now)]))
    except StoreUnavailableError as error:
        log.warning("today's total of %s is short: %s", increment.total, error)


def read_totals(ctx: Context, last: date, days: int) -> dict[date, Counter[str]]:
    """The totals of each of the `days` days that end with `last`, latest first."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    before = (last - timedelta(days)).isoformat()
    for shard in range(SHARDS):
        for item in ctx.store.range(f"{PARTITION}{shard}", after=before, limit=days):
            found[item.key.sort].update(item.data)
    return {day: found[day.isoformat()] for day in (last - timedelta(back) for back in range(days))}
