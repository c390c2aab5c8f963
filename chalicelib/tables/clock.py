"""A table's clock, as a value: it gives a deadline, and each step gives a new clock."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from pydantic import ConfigDict

from ..store.documents import Stored

FAST_SECONDS = 3600  # a clock is fast if it gives less, for a move or as its first bank
SLOW_SECONDS = 86_400  # a holiday stops a clock that gives this much
MILLISECOND = timedelta(milliseconds=1)


class Bank(Stored):
    """Each seat's time for the whole game."""

    model_config = ConfigDict(frozen=True)

    initial_seconds: int
    increment_seconds: int  # earned by each move


class Terms(NamedTuple):
    """The time that a table gives: for each move, or as a bank, or with no limit."""

    seconds_per_move: int | None = None
    bank: Bank | None = None

    @property
    def seconds(self) -> int | None:
        """What a seat starts with."""
        return self.bank.initial_seconds if self.bank else self.seconds_per_move

    @property
    def fast(self) -> bool:
        return self.seconds is not None and self.seconds < FAST_SECONDS

    @property
    def slow(self) -> bool:
        """Such a game is played over days."""
        return self.seconds is None or self.seconds >= SLOW_SECONDS

    @property
    def fast_bank(self) -> bool:
        """Such a game is played in one sitting."""
        return self.bank is not None and self.fast

    def start(self, seats: int, now: datetime) -> Clock | None:
        if self.seconds is None:
            return None
        left_ms = (1000 * self.seconds,) * seats
        if self.bank:
            return Clock(since=now, left_ms=left_ms, increment_ms=1000 * self.bank.increment_seconds)
        return Clock(since=now, left_ms=left_ms, each_move_ms=1000 * self.seconds)


class Stop(Stored):
    """One seat's time stands still, for a holiday."""

    model_config = ConfigDict(frozen=True)

    seat: int
    began: datetime
    until: datetime


class Clock(Stored):
    model_config = ConfigDict(frozen=True)

    since: datetime  # from when the seats to move use up their time
    left_ms: tuple[int, ...]  # by seat, as it stood then or after the seat's move
    each_move_ms: int | None = None  # what every seat has as a turn begins, unless it has a bank
    increment_ms: int | None = None
    paused_ms: int | None = None  # in this turn
    paused_until: datetime | None = None
    stops: tuple[Stop, ...] | None = None  # those that reach past `counted_until`, earliest first
    stood_ms: tuple[int, ...] | None = None  # by seat, what stops took of this turn before that

    def runs_out(self, seat: int) -> datetime:
        """When a seat's time ends, if it is to move."""
        end = self._end_but_for_stops(seat)
        for began, until in self._stops_of(seat):
            if began < end:
                end += until - began
        return end

    def added_ms(self, seat: int) -> int:
        """By how much its stops put that off."""
        return (self.runs_out(seat) - self.since) // MILLISECOND - self.left_ms[seat]

    def deadline(self, to_move: Iterable[int]) -> datetime | None:
        """When the first of these seats runs out."""
        return min(map(self.runs_out, to_move), default=None)

    def stopped(self, seat: int, now: datetime) -> Clock:
        """With the time that this seat has used in the turn taken off."""
        left = self._end_but_for_stops(seat) + self._stood(seat, now) - now
        return self._leaving(seat, max(0, min(self.left_ms[seat], left // MILLISECOND)))

    def moved(self, seat: int, now: datetime) -> Clock:
        if self.increment_ms is None:
            return self
        return self._leaving(seat, self.stopped(seat, now).left_ms[seat] + self.increment_ms)

    def next_turn(self, now: datetime) -> Clock:
        left_ms = self.left_ms if self.each_move_ms is None else (self.each_move_ms,) * len(self.left_ms)
        afresh = {"paused_ms": None, "paused_until": None, "stood_ms": None, "stops": _past(now, self.stops or ())}
        return self.model_copy(update={"since": now, "left_ms": left_ms, **afresh})

    def with_stop(self, stop: Stop) -> Clock:
        """It replaces one of that seat's which began at the same moment."""
        others = (each for each in self.stops or () if (each.seat, each.began) != (stop.seat, stop.began))
        return self.model_copy(update={"stops": _past(self.counted_until, [*others, stop])})

    @property
    def counted_until(self) -> datetime:
        """A pause before this moment is either no part of the turn, or counted already."""
        return self.paused_until or self.since

    def paused(self, began: datetime, ended: datetime) -> Clock:
        """After standing still between two moments. Told of the same time twice, it counts it once."""
        length = ended - max(began, self.counted_until)
        if length <= timedelta():
            return self
        paused_ms = (self.paused_ms or 0) + length // MILLISECOND
        pause = {"since": self.since + length, "paused_ms": paused_ms, "paused_until": ended}
        if self.stops:  # a seat that stood still anyway gets no time twice
            before = self.stood_ms or (0,) * len(self.left_ms)
            stood_ms = tuple(ms + self._stood(seat, began) // MILLISECOND for seat, ms in enumerate(before))
            return self.model_copy(update=pause | {"stood_ms": stood_ms, "stops": _past(ended, self.stops)})
        return self.model_copy(update=pause)

    def rewound(self, now: datetime) -> Clock:
        """For a clock that was last saved in the future, by a machine whose own clock has since been set back."""
        ahead = self.counted_until - now
        paused_ms = max((self.paused_ms or 0) - ahead // MILLISECOND, 0) or None
        return self.model_copy(update={"since": self.since - ahead, "paused_ms": paused_ms, "paused_until": now})

    def _end_but_for_stops(self, seat: int) -> datetime:
        return self.since + (self.left_ms[seat] + (self.stood_ms[seat] if self.stood_ms else 0)) * MILLISECOND

    def _stops_of(self, seat: int) -> Iterator[tuple[datetime, datetime]]:
        """From `counted_until` on, and with no overlap."""
        reached = self.counted_until
        for stop in self.stops or ():
            if stop.seat == seat and stop.until > reached:
                yield max(stop.began, reached), stop.until
                reached = stop.until

    def _stood(self, seat: int, moment: datetime) -> timedelta:
        """How long those have lasted by then."""
        return sum((min(until, moment) - began for began, until in self._stops_of(seat) if began < moment), timedelta())

    def _leaving(self, seat: int, milliseconds: int) -> Clock:
        return self.model_copy(update={"left_ms": (*self.left_ms[:seat], milliseconds, *self.left_ms[seat + 1 :])})


def _past(moment: datetime, stops: Iterable[Stop]) -> tuple[Stop, ...] | None:
    return tuple(sorted((stop for stop in stops if stop.until > moment), key=lambda stop: stop.began)) or None
