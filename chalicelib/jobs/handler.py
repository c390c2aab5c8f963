"""What a kind of job must provide, and how it asks for more time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from ..store.due import Job, Task
from ..store.effects import Effect
from .services import Services

# What it returns goes with the transaction that removes the job.
Work = Callable[[Services, Job], Sequence[Effect] | None]
WorkFunction = TypeVar("WorkFunction", bound=Work)


@dataclass(frozen=True)
class Handler:
    """`work` may run more than once for a job, so it first checks that the job still applies."""

    work: Work
    lease: timedelta = timedelta(seconds=45)  # a worker silent for this long is taken for dead
    attempts: int = 12  # with the back-off, about a day and a half
    give_up: Work | None = None  # without one, the job is kept as a dead letter and an error is logged


HANDLERS: dict[str, Handler] = {}  # by kind, those whose modules have been imported


def handles(
    task: type[Task], *, lease: timedelta = Handler.lease, attempts: int = Handler.attempts, give_up: Work | None = None
) -> Callable[[WorkFunction], WorkFunction]:
    """Mark the function that does a kind of job. `Handler` describes the options."""

    def register(work: WorkFunction) -> WorkFunction:
        HANDLERS[task.kind] = Handler(work, lease, attempts, give_up)
        return work

    return register


def drop(_services: Services, _job: Job) -> None:
    """Give a job up quietly, where its loss is no cause to alarm the operator."""


class RetryLaterError(Exception):
    """A failure that was to be expected, such as a server that is down. The job is tried again, without an alarm.

    `after` replaces the back-off. If it does not `count`, the job is only waiting, and uses up no attempt.
    """

    def __init__(self, after: timedelta | None = None, *, count: bool = True) -> None:
        super().__init__()
        self.after, self.count = after, count
