"""The jobs that wait for a thread. Those of one player take turns with everyone else's."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from ..context import cores
from ..store.base import Key
from ..store.due import Job, Lane

MOST_FOR_MODELS = 32  # a call can take minutes, and clocks and mail must not wait for it
MOST_FOR_SEARCHES = min(cores(), 8)  # more would only queue for a core, ahead of the players' own requests
MOST_FOR_ONE_SUBJECT = 2  # so that a slow webhook receiver holds up nobody else
MOST_FOR_ONE_HOST = 8


class Line(NamedTuple):
    lane: Lane
    whose: str | None  # a quick job's subject, or else the host of its table


class Waiting:
    """Only a copy, since the store has every job. It is not safe for threads."""

    def __init__(self) -> None:
        self._lines: dict[Line, dict[Key, Job]] = {}  # the longest unserved first, and in each the oldest job
        self._running: dict[Key, Line] = {}

    def __bool__(self) -> bool:
        return bool(self._lines)

    def add(self, line: Line, job: Job) -> None:
        if (key := job.key) not in self._running:
            self._lines.setdefault(line, {})[key] = job

    def take(self) -> Job | None:
        """The next job that may start, which counts as running until it is `done`."""
        lines, lanes = Counter(self._running.values()), Counter(line.lane for line in self._running.values())
        for line, jobs in self._lines.items():
            if _has_room(line, lines[line], lanes[line.lane]):
                key = next(iter(jobs))
                job, self._running[key] = jobs.pop(key), line
                del self._lines[line]
                if jobs:
                    self._lines[line] = jobs
                return job
        return None

    def done(self, job: Job) -> None:
        self._running.pop(job.key, None)


def _has_room(line: Line, in_line: int, in_lane: int) -> bool:
    if line.lane is Lane.QUICK:
        return in_line < MOST_FOR_ONE_SUBJECT
    most = MOST_FOR_SEARCHES if line.lane is Lane.SEARCH else MOST_FOR_MODELS
    return in_lane < most and (line.whose is None or in_line < MOST_FOR_ONE_HOST)
