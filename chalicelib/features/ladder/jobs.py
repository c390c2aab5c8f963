"""The job that counts the games against the engine that version 0.1.0 finished."""

from __future__ import annotations

from ...jobs.handler import handles
from ...jobs.services import Services
from ...store import Write
from ...store.due import Job
from .counting import CountOldGames, count_old_games


@handles(CountOldGames)
def _count_old_games(services: Services, job: Job) -> list[Write]:
    return count_old_games(services, job.subject, CountOldGames.of(job).after)
