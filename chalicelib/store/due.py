"""Jobs: work that is due at some time. A job is stored in the same transaction as its cause."""

from __future__ import annotations

import hashlib
import json
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from enum import Enum, auto
from itertools import islice, takewhile
from typing import Any, ClassVar, Self

from pydantic import Field, ValidationError

from .base import Item, Key, Put, Store, Write
from .documents import Stored
from .ranges import soonest_first, walk

log = logging.getLogger(__name__)

PARTITION = "DUE#"
SHARDS = 8  # part of the stored format: it may grow, but jobs in a shard that is no longer swept would be lost
MOST_PER_SHARD = 500  # in one sweep


class Job(Stored):
    """A stored job. `kind` names its handler, and `subject` the table or player that it is about.

    A job's key contains its due time, so claiming or delaying a job changes its key. A queue message with an old key
    therefore finds nothing, and a sweep reads only the jobs that are due.
    """

    kind: str
    subject: str
    args: dict[str, str | int] = Field(default_factory=dict)
    due: datetime
    attempts: int = 0

    @property
    def id(self) -> str:
        """A hash of the job's kind, subject and arguments, which stays the same at every attempt."""
        what = json.dumps([self.kind, self.subject, self.args], sort_keys=True)
        return hashlib.sha256(what.encode()).hexdigest()[:24]

    @property
    def key(self) -> Key:
        return Key(f"{PARTITION}{int(self.id, 16) % SHARDS}", f"{soonest_first(self.due)}#{self.id}")

    def item(self) -> Item:
        return Item(self.key, self.dump())

    def put(self) -> Put:
        return Put(self.item())


class Lane(Enum):
    """What a job spends its time on. One machine has workers for each lane, and AWS has a separate queue for MODEL."""

    QUICK = auto()
    SEARCH = auto()  # a core, for seconds
    MODEL = auto()  # a provider's answer, for minutes


TASKS: dict[str, type[Task]] = {}  # by kind. A class is added when its module is imported


class Task(Stored):
    """Declares a kind of job. The fields are its arguments, which make its id, so their stored form never changes."""

    kind: ClassVar[str]  # part of the stored format
    lane: ClassVar[Lane] = Lane.QUICK
    punctual: ClassVar[bool] = False  # the job must run at its second, and not merely within a minute of it
    outlives_subject: ClassVar[bool] = False  # the job clears up after a subject that is no longer stored

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "kind" in vars(cls):
            TASKS[cls.kind] = cls

    def job(self, subject: str, due: datetime) -> Job:
        return Job(kind=self.kind, subject=subject, args=self.dump(), due=due)

    @classmethod
    def of(cls, job: Job) -> Self:
        return cls.model_validate(job.args)


def due_jobs(store: Store, now: datetime, after: Mapping[str, str] | None = None) -> list[Job]:
    """The jobs that are due, oldest first. `after` gives, by partition, the sort key at which to resume."""
    jobs: list[Job] = []
    for partition in (f"{PARTITION}{shard}" for shard in range(SHARDS)):
        queue = _queue(store, partition, after.get(partition) if after else None)
        jobs += islice(takewhile(lambda job: job.due <= now, queue), MOST_PER_SHARD)
    return sorted(jobs, key=lambda job: job.due)


def waiting_jobs(store: Store) -> list[Job]:
    """Every job, whenever it is due."""
    return [job for shard in range(SHARDS) for job in _queue(store, f"{PARTITION}{shard}", None)]


def _queue(store: Store, partition: str, after: str | None) -> Iterator[Job]:
    for item in walk(store, partition, after=after, first_page=1):
        try:
            yield Job.model_validate(item.data)
        except ValidationError:
            log.exception("job %s cannot be read, and is passed over", item.key.sort)


class Dispatching:
    """Wraps a store, and calls `dispatch` for each job that is already due when written, so it need not await a sweep.

    `dispatch` is best effort, and must not raise.
    """

    def __init__(self, store: Store, clock: Callable[[], datetime], dispatch: Callable[[Job], None]) -> None:
        self._store, self._clock, self._dispatch = store, clock, dispatch

    def get(self, keys: Sequence[Key]) -> list[Item | None]:
        return self._store.get(keys)

    def range(self, partition: str, prefix: str = "", *, after: str | None = None, limit: int) -> list[Item]:
        return self._store.range(partition, prefix, after=after, limit=limit)

    def write(self, writes: Sequence[Write]) -> None:
        self._store.write(writes)
        for write in writes:
            if isinstance(write, Put) and write.key.partition.startswith(PARTITION):
                job = Job.model_validate(write.item.data)
                if job.due <= self._clock():
                    self._dispatch(job)
