"""Declaring the function that runs a kind of job, and how that function asks for a retry."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from ..store.due import Job, Task
from ..store.effects import Effect
from .services import Services

# A job's function. The effects that it returns are committed in the transaction that removes the job.
Work = Callable[[Services, Job], Sequence[Effect] | None]
WorkFunction = TypeVar("WorkFunction", bound=Work)


@dataclass(frozen=True)
class Handler:
    """How a kind of job is run.

    `work` may run more than once for a job, so it must check that the job still applies.
    """

    work: Work
    lease: timedelta = timedelta(seconds=45)  # a job that is not finished after this long is run again
    attempts: int = 12  # with the back-off, about a day and a half
    give_up: Work | None = None  # runs after the last attempt; without it, the job becomes a dead letter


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
    """A `give_up` function that does nothing, for a job whose loss need not alarm the operator."""


class RetryLaterError(Exception):
    """A failure that was to be expected, such as a server that is down. The job is tried again, without an alarm.

    `after` replaces the back-off. If it does not `count`, the job is only waiting, and uses up no attempt.
    """

    def __init__(self, after: timedelta | None = None, *, count: bool = True) -> None:
        super().__init__()
        self.after, self.count = after, count
