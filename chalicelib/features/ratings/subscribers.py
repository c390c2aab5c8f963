"""Keeping the job that changes the players' ratings once a rated game has ended."""

from __future__ import annotations

from datetime import datetime

from ...store.due import Task
from ...tables.model import UNPLAYED, Table
from ...tables.schedule import StandingJobs


class ApplyRatings(Task):
    kind = "rate"


def awaits_rating(table: Table) -> bool:
    played_out = table.result is not None and table.result.reason not in UNPLAYED
    return table.rated and played_out and table.seats[0].rating_change is None


def _rating_job(table: Table) -> list[tuple[Task, datetime]]:
    return [(ApplyRatings(), table.changed_at)] if awaits_rating(table) else []


SUBSCRIBERS = (StandingJobs(_rating_job),)
