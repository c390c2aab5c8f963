"""Looking up a kind of job. Features' job modules are imported only when needed, to keep a cold start short."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

from ..registry import modules_named
from ..store.due import TASKS, Job, Lane, Task
from .handler import HANDLERS, Handler
from .services import Services

T = TypeVar("T")


def job_kinds() -> set[str]:
    """Every kind of job that this release can run."""
    list(modules_named("jobs"))
    return set(HANDLERS)


def lane_of(kind: str) -> Lane:
    return (_find(kind, TASKS) or Task).lane


def is_punctual(kind: str) -> bool:
    return (_find(kind, TASKS) or Task).punctual


def handler_for(kind: str) -> Handler:
    return _find(kind, HANDLERS) or Handler(_wait_for_a_newer_release)


def _find(kind: str, declared: Mapping[str, T]) -> T | None:
    """Look a kind up in `declared`, importing features' job modules until one of them declares it."""
    modules = modules_named("jobs")
    while kind not in declared and next(modules, None):
        pass
    return declared.get(kind)


def _wait_for_a_newer_release(_services: Services, job: Job) -> None:
    """During an upgrade an old worker can meet a new kind of job. Failing leaves it for a new one."""
    raise LookupError(job.kind)
