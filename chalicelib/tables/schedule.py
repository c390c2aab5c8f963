"""The jobs that a table needs, derived from the table alone. A save writes the difference."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime, timedelta

from ..store import Delete, Write
from ..store.due import Lane, Task
from .llm_schedule import model_jobs
from .model import EngineTurn, Table
from .rating import awaits_rating

FALLBACK = timedelta(seconds=15)  # longer than a request needs to queue, search and save


class EngineMove(Task):
    kind = "engine_move"
    lane = Lane.SEARCH
    turn: int
    seats: int  # how many


class EnforceDeadline(Task):
    kind = "deadline"
    punctual = True


class ApplyRatings(Task):
    kind = "rate"


def note_engine_turn(table: Table, now: datetime, *, attended: bool) -> None:
    """Note the moves that the engine owes. If a request is about to make them, the job is only a fallback."""
    seats, owed = table.engines_to_move, table.engine_turn
    if not seats:
        table.engine_turn = None
    elif owed is None or (owed.turn, owed.seats) != (table.turn, seats):
        table.engine_turn = EngineTurn(turn=table.turn, seats=seats, due=now + FALLBACK if attended else now)


def set_alarm(table: Table) -> None:
    """Most moves put the deadline later, so they leave its job alone. One that comes early sets the next."""
    if table.status != "playing":
        table.alarm = None
    else:
        moments = (table.alarm, table.deadline, *(seat.holiday_until for seat in table.seats))
        table.alarm = min(filter(None, moments), default=None)


def job_writes(before: Table | None, after: Table) -> list[Write]:
    """A job that has run is not written again while the table still wants it."""
    old, new = list(_standing_jobs(before)) if before else [], list(_standing_jobs(after))
    return [
        *(Delete(task.job(after.id, due).key) for task, due in old if (task, due) not in new),
        *(task.job(after.id, due).put() for task, due in new if (task, due) not in old),
    ]


def _standing_jobs(table: Table) -> Iterator[tuple[Task, datetime]]:
    """The jobs that are wanted for as long as the table stays as it is."""
    if owed := table.engine_turn:
        yield EngineMove(turn=owed.turn, seats=len(owed.seats)), owed.due
    yield from model_jobs(table)
    if table.alarm:
        yield EnforceDeadline(), table.alarm
    if awaits_rating(table):
        yield ApplyRatings(), table.changed_at
