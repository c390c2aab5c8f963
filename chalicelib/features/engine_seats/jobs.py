"""The job that makes the engine's move when no request has made it."""

from __future__ import annotations

from datetime import timedelta

from ...errors import RateLimitedError
from ...jobs.handler import RetryLaterError, handles
from ...jobs.services import Services
from ...store.due import Job
from ...tables.storage import load_table
from .engine_time import EngineBusyError
from .moves import hold_engine, play_engines
from .subscribers import EngineMove

QUEUE_SECONDS = 20.0


@handles(EngineMove, lease=timedelta(seconds=QUEUE_SECONDS + 10))
def _move_engines(services: Services, job: Job) -> None:
    table = load_table(services, job.subject)
    if table.turn == EngineMove.of(job).turn:
        try:
            play_engines(services, table, QUEUE_SECONDS)
        except EngineBusyError:
            raise RetryLaterError(timedelta(seconds=1), count=False) from None
        except RateLimitedError as refusal:
            hold_engine(services, table, refusal)
            # Sooner than midnight, in case the operator raises the cap.
            raise RetryLaterError(timedelta(seconds=min(refusal.retry_after, 900)), count=False) from None
