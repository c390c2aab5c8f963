"""The job that changes the players' ratings after a rated game."""

from __future__ import annotations

from ...jobs.handler import handles
from ...jobs.services import Services
from ...store.due import Job
from ...tables.commit import change_table
from ...tables.storage import load_table
from .changes import apply_ratings
from .subscribers import ApplyRatings


@handles(ApplyRatings)
def _rate(services: Services, job: Job) -> None:
    change_table(services, load_table(services, job.subject), lambda table: apply_ratings(services, table))
