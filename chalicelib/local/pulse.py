"""The heartbeat of a site on one machine, by which a restart or a laptop's sleep is seen as an outage."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta

from ..jobs.services import Services
from ..store import StoreUnavailableError
from ..store.due import waiting_jobs
from ..tables.schedule import EnforceDeadline
from ..uptime import Heartbeat

BEAT_SECONDS = 2.0
LONGEST_GAP = timedelta(seconds=6)


@contextmanager
def beating(services: Services) -> Iterator[Services]:
    """Write the heartbeat on a thread.

    The first beat is written at once, before a request can see a missed deadline.
    """
    heartbeat, stopping = Heartbeat(services.store, LONGEST_GAP), threading.Event()

    def beat(*, restarted: bool = False) -> None:
        with suppress(StoreUnavailableError):  # then nobody can move either, and the gap is a true outage
            if heartbeat.beat(services.clock(), restarted=restarted):
                rewind_clocks(services)

    def keep_beating() -> None:
        while not stopping.wait(BEAT_SECONDS):
            beat()

    beat(restarted=True)
    thread = threading.Thread(target=keep_beating, name="heartbeat", daemon=True)
    thread.start()
    try:
        yield replace(services, heartbeat=heartbeat)
    finally:
        stopping.set()
        thread.join()


def rewind_clocks(services: Services) -> None:
    """After the machine's clock was set back, run each table's deadline job now, which puts its clock right."""
    for job in waiting_jobs(services.store):
        if job.kind == EnforceDeadline.kind:
            services.store.write([EnforceDeadline().job(job.subject, services.clock()).put()])
