"""The kinds of stored item that hold jobs."""

from __future__ import annotations

from ..kinds import NOTHING_TO_REPAIR, ItemKind, Personal
from ..store.due import Job

JOB = ItemKind(
    "DUE#shard",
    "time#job",
    "A job that waits",
    model=Job,
    personal=None,
    repair="Written if it is missing, and removed if its cause is",
)
KINDS = (
    JOB,
    ItemKind(
        "DEAD",
        "job",
        "A job that failed all its attempts",
        model=Job,
        personal=Personal(export="No", deletion="Deleted if it is about their mail address", sign_in="Stays"),
        repair=NOTHING_TO_REPAIR,
    ),
)
