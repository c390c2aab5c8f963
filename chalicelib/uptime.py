"""When the site was down: the gaps in a heartbeat that `serve`, or the sweep on AWS, writes."""

from __future__ import annotations

from datetime import datetime, timedelta
from itertools import takewhile

from pydantic import ConfigDict, Field

from .store import Key, Store
from .store.documents import Document, Stored
from .store.retry import retry_on_conflict

PULSE = Key("SITE", "PULSE")
CLOCK_SKEW = timedelta(seconds=2)  # two machines' clocks may differ by this much, and both be right
MOST_OUTAGES = 500  # enough for a laptop that sleeps ten times a day, over the longest time allowed for a move


class Outage(Stored):
    model_config = ConfigDict(frozen=True)

    began: datetime
    ended: datetime


class Pulse(Document):
    at: datetime
    outages: list[Outage] = Field(default_factory=list)  # oldest first

    @property
    def key(self) -> Key:
        return PULSE


class Heartbeat:
    """Writes the heartbeat and reads the outages. A gap of over `longest_gap` between two beats is an outage."""

    def __init__(self, store: Store, longest_gap: timedelta) -> None:
        self.store, self._longest_gap = store, longest_gap
        self._known: tuple[Pulse | None, datetime] | None = None  # the cached pulse, and when the cache expires

    def beat(self, now: datetime, *, restarted: bool = False) -> bool:
        """Write the heartbeat, and return whether the machine's clock has been set back since the last one.

        After a restart, any gap is an outage.
        """

        def attempt() -> tuple[Pulse, bool]:
            pulse = self._read() or Pulse(at=now)
            gap = now - pulse.at
            if gap > (timedelta() if restarted else self._longest_gap):
                pulse.outages = [*pulse.outages, Outage(began=pulse.at, ended=now)][-MOST_OUTAGES:]
            elif gap < -CLOCK_SKEW:
                pulse.outages = _before(now, pulse.outages)
            pulse.at = now
            self.store.write([pulse.put()])
            return pulse, gap < -CLOCK_SKEW

        pulse, was_set_back = retry_on_conflict(attempt)
        self._known = pulse, now + self._longest_gap
        return was_set_back

    def outages(self, since: datetime, now: datetime) -> list[Outage]:
        """The outages that ended after `since`. If the next beat is overdue, the gap up to `now` is one of them."""
        if self._known is None or now > self._known[1]:
            found = self._read()
            self._known = found, (found.at if found else now) + self._longest_gap
        pulse, good_until = self._known
        if pulse is None:
            return []
        ended = list(takewhile(lambda outage: outage.ended > since, reversed(pulse.outages)))[::-1]
        if pulse.at > now + CLOCK_SKEW:  # the machine's clock was set back, and the next beat has yet to see it
            return _before(now, ended)
        return [*ended, Outage(began=pulse.at, ended=now)] if now > good_until else ended

    def _read(self) -> Pulse | None:
        [item] = self.store.get([PULSE])
        return Pulse.from_item(item) if item else None


def _before(now: datetime, outages: list[Outage]) -> list[Outage]:
    """The outages, cut off at `now`. A clock that was set ahead by mistake leaves one that reaches into the future."""
    return [Outage(began=each.began, ended=min(each.ended, now)) for each in outages if each.began < now]
