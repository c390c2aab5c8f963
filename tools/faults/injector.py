"""Deciding, from a seed, what goes wrong at each call that leaves the process."""

from __future__ import annotations

import inspect
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple

import chalicelib
from chalicelib.store.due import Job

PACKAGE = f"{Path(chalicelib.__file__).parent}/"

FAULTS = {
    "read": ("throttled", "dies before"),
    "write": ("throttled", "conflict", "reply lost", "lands late", "repeated", "dies before", "dies after"),
    "queue": ("throttled", "lost", "repeated", "reordered", "dies before", "dies after"),
    "socket": ("lost", "repeated", "reordered", "cut off"),
    "mail": ("throttled", "reply lost", "dies before", "dies after"),
    "webhook": ("throttled", "reply lost", "dies before", "dies after"),
    "push": ("throttled", "reply lost", "dies before", "dies after"),
    "model": ("throttled", "dies before"),
    "search": ("throttled",),
}
FAULT_RATE = 0.03  # of calls
EAGER_RATE = 0.35  # of calls on a path that some fault has yet to hit, so that rare paths get them all
OVERTAKEN_RATE = 0.35  # of calls, before which a rival that is waiting runs


class Died(BaseException):
    """The process is gone. Not an Exception, so that nothing in the product can tidy up."""


class Clock:
    def __init__(self) -> None:
        self.now = datetime(2027, 1, 4, 11, 55, tzinfo=UTC)

    def __call__(self) -> datetime:
        return self.now

    def advance(self, seconds: float) -> None:
        self.now += timedelta(milliseconds=round(seconds * 1000))


class Line(NamedTuple):
    file: str  # within the package
    number: int


class Point(NamedTuple):
    """A call, by the route or job that it serves and every line on the way to it, innermost first."""

    call: str
    entry: str
    path: tuple[Line, ...]


@dataclass
class Run:
    """One request, delivery or sweep."""

    entry: str
    began: datetime
    job: Job | None = None
    key: str | None = None  # a request's Idempotency-Key
    faults: int = 0
    on_fault: list[Callable[[], None]] = field(default_factory=list)  # one for each thing sent and not yet recorded


class Injector:
    def __init__(self, rng: Random, clock: Clock) -> None:
        self.rng, self.clock = rng, clock
        self.stormy = False
        self.hits: dict[Point, Counter[str]] = {}
        self.overtaken = 0
        self.rivals: list[Callable[[], None]] = []
        self._runs: list[Run] = []
        # The first calls of each kind meet its faults one after another, so that even a short run meets them all.
        self._unmet = {call: list(faults) for call, faults in FAULTS.items()}

    @property
    def run(self) -> Run:
        return self._runs[-1]

    @contextmanager
    def process(self, entry: str, job: Job | None = None) -> Iterator[Run]:
        """Run the block as one request, job or sweep. If its process dies, the block ends quietly."""
        self._runs.append(Run(entry, self.clock(), job))
        try:
            with suppress(Died):
                yield self.run
        finally:
            self._runs.pop()

    def race(self) -> None:
        """Run the rivals. Any may start inside another, between two of its calls, which needs no threads."""
        while self.rivals:
            self._run_rival()

    def at(self, call: str) -> str | None:
        """The fault that this call meets, if any."""
        self.clock.advance(0.001)
        if not self.stormy:
            return None
        if self.rivals and self.rng.random() < OVERTAKEN_RATE:
            self.overtaken += 1
            self._run_rival()
        hits = self.hits.setdefault(Point(call, self.run.entry, _path()), Counter())
        untried = [fault for fault in FAULTS[call] if fault not in hits]
        if unmet := self._unmet[call]:
            fault = unmet.pop(self.rng.randrange(len(unmet)))
        elif self.rng.random() < (EAGER_RATE if untried else FAULT_RATE):
            fault = self.rng.choice(untried or FAULTS[call])
        else:
            return None
        hits[fault] += 1
        if call != "socket":  # what befalls an update on its way does not disturb its sender
            self.note_fault()
        if fault == "dies before":
            raise Died
        return fault

    def note_fault(self) -> None:
        self.run.faults += 1
        for note in self.run.on_fault:
            note()

    def _run_rival(self) -> None:
        self.rivals.pop(self.rng.randrange(len(self.rivals)))()


def _path() -> tuple[Line, ...]:
    """The product's lines on the stack, back to where this run began."""
    lines, frame = [], inspect.currentframe()
    while frame and frame.f_code is not _RIVAL:
        if frame.f_code.co_filename.startswith(PACKAGE):
            lines.append(Line(frame.f_code.co_filename.removeprefix(PACKAGE), frame.f_lineno))
        frame = frame.f_back
    return tuple(lines)


_RIVAL = Injector._run_rival.__code__  # noqa: SLF001
