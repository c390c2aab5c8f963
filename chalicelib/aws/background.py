"""What the workers and the sweep do when Lambda calls them."""

from __future__ import annotations

import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

from chalice.app import CloudWatchEvent, SQSEvent, SQSRecord

from .. import logs
from ..jobs.runner import run_job
from ..jobs.services import Services
from ..store import StoreUnavailableError
from ..store.due import due_jobs
from .queues import MOST_IN_A_BATCH, NEXT_SWEEP_BY, SWEEP_INTERVAL, Queues, cannot_wait, read_message

log = logging.getLogger(__name__)

# A retry this near is queued at once, since the next sweep could be too late. It is less than any lease.
NEAR = timedelta(seconds=20)


class Background:
    def __init__(self, services: Services, queues: Queues) -> None:
        self._services, self._queues = replace(services, store=queues.fed_by(services.store, NEAR)), queues

    def work(self, event: SQSEvent) -> dict[str, list[dict[str, str]]]:
        """Run a batch's jobs side by side, since most wait on the network, and name the messages to deliver again."""
        # a duplicate is dropped, since two claims of a job at once could both be refused
        records = list({record.body: record for record in event}.values())
        with ThreadPoolExecutor(MOST_IN_A_BATCH) as pool:
            handled = list(pool.map(self._handle, records))
        failed = [record for record, done in zip(records, handled, strict=True) if not done]
        return {"batchItemFailures": [{"itemIdentifier": record.to_dict()["messageId"]} for record in failed]}

    def sweep(self, event: CloudWatchEvent) -> None:
        """Queue all that is due before the next sweep, each job delayed until its time, so that clocks are punctual."""
        logs.request_id.set(_request_id(event))
        self._beat()
        now = self._services.clock()
        coming = due_jobs(self._services.store, now + NEXT_SWEEP_BY)
        jobs = [job for job in coming if cannot_wait(job, now, SWEEP_INTERVAL)]
        if not jobs:
            return
        sent = self._queues.send(jobs)
        kinds = ", ".join(sorted({job.kind for job in jobs}))
        log.log(logging.INFO if sent == len(jobs) else logging.ERROR, "swept %d of %d jobs: %s", sent, len(jobs), kinds)

    def _beat(self) -> None:
        """Write the heartbeat. The sweep does this first, so that jobs which an outage delayed can see the outage."""
        try:
            if heartbeat := self._services.heartbeat:
                heartbeat.beat(self._services.clock())
        except Exception:
            log.exception("the heartbeat was not written, and clocks stand still if that goes on")

    def _handle(self, record: SQSRecord) -> bool:
        logs.request_id.set(_request_id(record))
        try:
            kind, key = read_message(record.body)
            run_job(self._services, key)
        except StoreUnavailableError as error:
            log.warning("a message is left in its queue: %s", error)
            return False
        except Exception:
            log.exception("a message could not be handled")
            return False
        log.info("handled a message for %s", kind)
        return True


def _request_id(event: CloudWatchEvent | SQSRecord) -> str | None:
    return getattr(event.context, "aws_request_id", None)
