"""Rates, counted in the store so that they hold across Lambda instances."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from .context import Context
from .errors import RateLimitedError
from .store import Expect, Item, Key, Put, Write
from .store.ranges import walk
from .store.retry import retry_on_conflict
from .totals import Tally


@dataclass(frozen=True)
class Rate:
    """At most `most` of something in each window of `per`. `refusal` is what the caller is told past that."""

    name: str
    most: int
    per: timedelta
    refusal: str


class _Counter(NamedTuple):
    rate: Rate
    key: Key
    item: Item | None
    seconds_left: int

    @property
    def used(self) -> int:
        return int(self.item.data["used"]) if self.item else 0

    def require(self, amount: int) -> None:
        if self.used + amount > self.rate.most:
            raise RateLimitedError(self.rate.refusal, self.seconds_left)

    def add(self, amount: int) -> Put:
        item = Item(self.key, {"used": self.used + amount}, expires=int(self.key.sort))
        return Put(item, self.item.version if self.item else Expect.ABSENT)


def _partition(rate: Rate, who: str) -> str:
    hidden = hashlib.sha256(who.encode()).hexdigest()[:32]  # it may be a network or mail address
    return f"RATE#{rate.name}#{hidden}"


def stored_counters(ctx: Context, rate: Rate, who: str) -> Iterator[Item]:
    """Someone's counters of a rate, with those of past windows that the store has yet to drop."""
    return walk(ctx.store, _partition(rate, who))


def _counters(ctx: Context, rates: Mapping[Rate, str]) -> list[_Counter]:
    """The current window's counter of each rate, for whoever it is counted against. None while limits are lifted."""
    return _read(ctx, rates, [])[0]


def _read(ctx: Context, rates: Mapping[Rate, str], others: list[Key]) -> tuple[list[_Counter], list[Item | None]]:
    """The counters, and other items in the same call."""
    rates = rates if ctx.settings.rate_limits else {}
    now = ctx.clock().timestamp()
    keys = []
    for rate, who in rates.items():
        length = rate.per.total_seconds()
        keys.append(Key(_partition(rate, who), str(int((now // length + 1) * length))))
    found = ctx.store.get(keys + others) if keys or others else []
    items = zip(rates, keys, found, strict=False)
    return [_Counter(rate, key, item, math.ceil(int(key.sort) - now)) for rate, key, item in items], found[len(keys) :]


def charge(ctx: Context, rate: Rate, who: str, amount: int = 1) -> list[Write]:
    """The write that counts `amount` against someone's rate, to go with what it pays for. Raises RateLimitedError."""
    counters = _counters(ctx, {rate: who})
    for counter in counters:
        counter.require(amount)
    return [counter.add(amount) for counter in counters]


def spend(ctx: Context, rate: Rate, who: str, amount: int = 1) -> None:
    """Count `amount` against someone's rate now, or raise RateLimitedError."""
    retry_on_conflict(lambda: ctx.store.write(charge(ctx, rate, who, amount)))


def used_up(ctx: Context, rates: Mapping[Rate, str]) -> dict[Rate, int]:
    """The rates that have no room left, each with the seconds until it renews."""
    return {each.rate: each.seconds_left for each in _counters(ctx, rates) if each.used >= each.rate.most}


def require_room(ctx: Context, rates: Mapping[Rate, str]) -> None:
    """Raise RateLimitedError if any of these is used up. For work whose size is known only afterwards."""
    for rate, seconds in used_up(ctx, rates).items():
        raise RateLimitedError(rate.refusal, seconds)


def count(ctx: Context, rates: Mapping[Rate, str], amount: int, *tallies: Tally) -> None:
    """Count work that is done, even if it took a rate past its limit. A tally for the day's totals goes along free."""
    now = ctx.clock()

    def attempt() -> None:
        counters, totals = _read(ctx, rates, [tally.key(now) for tally in tallies])
        added = (tally.added_to(item, now) for tally, item in zip(tallies, totals, strict=True))
        ctx.store.write([*(counter.add(amount) for counter in counters), *added])

    retry_on_conflict(attempt)
