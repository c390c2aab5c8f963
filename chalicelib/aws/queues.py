"""Handing jobs to the workers through SQS. A message only names a job, which stays in the store until done."""

from __future__ import annotations

import json
import logging
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from ..jobs.kinds import is_punctual, lane_of
from ..store import Key, Store
from ..store.due import Dispatching, Job, Lane

if TYPE_CHECKING:
    from mypy_boto3_sqs import SQSClient

log = logging.getLogger(__name__)

MOST_IN_A_BATCH = 10  # SQS's limit
SWEEP_INTERVAL = timedelta(minutes=1)
NEXT_SWEEP_BY = SWEEP_INTERVAL + timedelta(seconds=30)  # EventBridge does not keep to the second


class Queues:
    def __init__(self, url: str, slow_url: str, clock: Callable[[], datetime], client: SQSClient) -> None:
        self._url, self._slow_url, self._clock, self._client = url, slow_url, clock, client

    def fed_by(self, store: Store, near: timedelta) -> Store:
        """Wrap a store, so that a job which cannot wait for the next sweep is queued as soon as it is written."""

        def dispatch(job: Job) -> None:
            if cannot_wait(job, self._clock(), near):
                self.dispatch(job)

        return Dispatching(store, lambda: self._clock() + NEXT_SWEEP_BY, dispatch)

    def dispatch(self, job: Job) -> None:
        """Queue one job, best effort. If SQS refuses it, the next sweep finds it."""
        self.send([job])

    def send(self, jobs: Sequence[Job]) -> int:
        """Queue each job to arrive when it is due, which must be within 15 minutes. Returns how many SQS took."""
        by_queue: dict[str, list[Job]] = defaultdict(list)
        for job in jobs:
            by_queue[self._slow_url if lane_of(job.kind) is Lane.MODEL else self._url].append(job)
        return sum(
            self._send_batch(url, waiting[start : start + MOST_IN_A_BATCH])
            for url, waiting in by_queue.items()
            for start in range(0, len(waiting), MOST_IN_A_BATCH)
        )

    def _send_batch(self, url: str, jobs: Sequence[Job]) -> int:
        from botocore.exceptions import BotoCoreError, ClientError

        now = self._clock()
        try:
            reply = self._client.send_message_batch(
                QueueUrl=url,
                Entries=[
                    {
                        "Id": str(number),
                        "MessageBody": json.dumps({"kind": job.kind, "key": job.key}),
                        "DelaySeconds": max(0, math.ceil((job.due - now).total_seconds())),
                    }
                    for number, job in enumerate(jobs)
                ],
            )
        except (BotoCoreError, ClientError) as error:
            log.warning("SQS took none of %d jobs: %s", len(jobs), error)
            return 0
        for failure in reply.get("Failed", []):
            log.warning("SQS refused a job: %s", failure["Code"])
        return len(reply.get("Successful", []))


def cannot_wait(job: Job, now: datetime, near: timedelta) -> bool:
    """Whether a job must be queued now: it is due within `near`, or it is punctual and a sweep might come too late.

    A job that has been attempted is no longer punctual, since its due time is only a lease or a retry.
    """
    return job.due <= now + (NEXT_SWEEP_BY if is_punctual(job.kind) and not job.attempts else near)


def read_message(body: str) -> tuple[str, Key]:
    """The kind and the key of the job that a message names."""
    message = json.loads(body)
    return message["kind"], Key(*message["key"])
