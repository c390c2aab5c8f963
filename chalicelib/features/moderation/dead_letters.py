"""What an operator can do with the jobs that failed all their attempts."""

from __future__ import annotations

from ...context import Context
from ...jobs.runner import DEAD_LETTERS, dead_letter_key
from ...store import Delete, Item, Write
from ...store.due import Job
from ...store.ranges import walk
from ...store.retry import retry_on_conflict
from .log import Operator


def settle(ctx: Context, operator: Operator, job_id: str, *, retry: bool) -> None:
    """Retry a dead letter, or discard it. Does nothing if the dead letter is no longer there."""

    def attempt() -> None:
        if letter := ctx.store.get([dead_letter_key(job_id)])[0]:
            ctx.store.write(_settling(ctx, operator, letter, retry=retry))

    retry_on_conflict(attempt)


def _settling(ctx: Context, operator: Operator, letter: Item, *, retry: bool) -> list[Write]:
    job = Job.model_validate(letter.data | {"due": ctx.clock(), "attempts": 0})
    entry = operator.did(ctx, "retry_job" if retry else "discard_job", f"{job.kind} {job.id}")
    return [Delete(letter.key, letter.version), entry, *([job.put()] if retry else [])]


def revive_dead_letters(ctx: Context) -> int:
    """Retry every dead letter, for the command line, and return how many there were."""
    letters = list(walk(ctx.store, DEAD_LETTERS))
    for letter in letters:
        settle(ctx, Operator(), letter.key.sort, retry=True)
    return len(letters)
