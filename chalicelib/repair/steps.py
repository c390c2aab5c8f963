"""Running a repair. Each stage scans the store and repairs one item at a time, so memory does not grow with it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import cast

from ..context import Context
from ..jobs.items import JOB
from ..jobs.services import Services
from ..kinds import ItemKind, kind_of
from ..registry import modules_named
from ..store import Item
from ..store.backup import Scannable
from ..store.effects import commit
from ..store.retry import retry_on_conflict
from . import jobs, strays
from .report import UNREADABLE, Fix, RepairReport

# Yields the fixes that an item needs. Each fix is saved before the next one is asked for.
Repairer = Callable[[Services, Item], Iterable[Fix]]


class Stage(Enum):
    """The scans of a repair, in order."""

    TABLES = auto()  # also finishes deletions, since the later stages remove the traces that prove them
    TOURNAMENTS = auto()  # stray list entries are removed after this stage
    PLAYERS = auto()  # can rely on the lists of a player's tables and tournaments


@dataclass(frozen=True)
class RepairStep:
    """Has `run` called for every item of a kind. An item's steps run in the order of the features."""

    stage: Stage
    kind: ItemKind
    run: Repairer
    first: bool = False  # run before the other steps, which rely on this one


def _steps_of(stage: Stage) -> list[RepairStep]:
    steps = [RepairStep(Stage.PLAYERS, JOB, jobs.remove_if_about_nothing)]
    steps += (step for module in modules_named("repair") for step in module.STEPS)
    return sorted((step for step in steps if step.stage is stage), key=lambda step: not step.first)


def repair(ctx: Context, report: RepairReport | None = None) -> RepairReport:
    """Repair the store, which must be able to scan, and return a report.

    Every write is conditional, so the site may be running, and an interrupted repair can be run again. Pass in a report
    to have it even if the repair is interrupted.
    """
    store, report = cast("Scannable", ctx.store), report or RepairReport()
    services = ctx if isinstance(ctx, Services) else Services(store=store, settings=ctx.settings, clock=ctx.clock)
    services = replace(services, sockets=None)

    def run(item: Item, repairer: Repairer) -> None:
        try:
            retry_on_conflict(partial(_attempt, services, report, repairer, item, [item]))
        except UNREADABLE:
            report.skipped.add(item.key)

    def run_stage(stage: Stage) -> None:
        steps = _steps_of(stage)
        for item in store.scan():
            kind = kind_of(item.key)
            for step in steps:
                if step.kind is kind:
                    run(item, step.run)

    run_stage(Stage.TABLES)
    run_stage(Stage.TOURNAMENTS)
    for item in strays.find(store):
        run(item, strays.remove)
    run_stage(Stage.PLAYERS)
    return report


def _attempt(services: Services, report: RepairReport, repairer: Repairer, item: Item, scanned: list[Item]) -> None:
    """Run one step on one item. The first attempt uses the item as scanned, and a retry reads it again."""
    if latest := scanned.pop() if scanned else services.store.get([item.key])[0]:
        for fix in repairer(services, latest):
            commit(services.store, fix.effects)
            report.add(fix)
