"""The job that ends a turn or a game when its time runs out."""

from __future__ import annotations

from ...jobs.handler import handles
from ...jobs.services import Services
from ...store.due import Job
from ...tables.commit import change_table
from ...tables.schedule import EnforceDeadline
from ...tables.storage import load_table


@handles(EnforceDeadline)
def _enforce_deadline(services: Services, job: Job) -> None:
    change_table(services, load_table(services, job.subject), lambda _table: None)  # every change checks the clock
