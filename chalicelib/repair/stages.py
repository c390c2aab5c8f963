"""The order of a repair. Each stage scans the store and repairs one item at a time, so memory does not grow with it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import cast

from ..context import Context
from ..jobs.services import Services
from ..store import Item
from ..store.backup import Scannable
from ..store.effects import commit
from ..store.retry import retry_on_conflict
from . import deletions, jobs, players, reports, strays, tables, tournaments
from .kinds import kind_of
from .report import UNREADABLE, Fix, Report

# Yields the fixes that an item needs. Each fix is saved before the next one is asked for.
Repairer = Callable[[Services, Item], Iterable[Fix]]
Stage = Mapping[str, Iterable[Repairer]]  # by kind of item

# Deletions come first, since later stages remove the traces that prove them.
_TABLES: Stage = {
    "DUE": [deletions.finish_if_being_erased, deletions.finish_if_chat_is_being_erased],
    "PLAYER/LIST": [deletions.finish_if_seat_is_blank],
    "TABLE/TABLE": [
        tables.require_players,
        tables.repair_history,
        tables.repair_chat,
        tables.repair_rematch,
        tables.repair_derived,
    ],
    "TABLE/REVIEW": [tables.repair_review],
    "REPORTS": [reports.require_players],
    "PLAYER/REPORT": [reports.require_players, reports.repair_report],
}
_TOURNAMENTS: Stage = {
    "TABLE/CHAT": [deletions.mark_early_chat],
    "TOURNAMENT/TOURNAMENT": [
        tournaments.require_players,
        tournaments.repair_rounds,
        tournaments.repair_games,
        tournaments.repair_derived,
    ],
}
# A player's tables and tournaments are found through their lists, which are right by now.
_PLAYERS: Stage = {
    "TABLE/TABLE": [tournaments.release_unpaired_table],
    "PLAYER/PLAYER": [
        players.require_heir,
        players.repair_address,
        players.repair_derived,
        players.repair_ratings,
        players.repair_progress,
        players.repair_snapshots,
        players.repair_entries,
        deletions.repair_erasure,
    ],
    "MODERATION": [deletions.repair_quotes],
    "REPORTS": [deletions.repair_quotes],
    "DUE": [jobs.remove_if_about_nothing, jobs.remove_if_ahead],
}


def repair(ctx: Context, report: Report | None = None) -> Report:
    """Make the store whole, and say what that took. The store must be one that can be scanned.

    Every write is conditional, so the site may be running, and a repair that was cut off can be run again. A caller
    who passes in the report has it even then.
    """
    store, report = cast("Scannable", ctx.store), report or Report()
    services = ctx if isinstance(ctx, Services) else Services(store=store, settings=ctx.settings, clock=ctx.clock)
    services = replace(services, sockets=None)

    def run(item: Item, repairer: Repairer) -> None:
        try:
            retry_on_conflict(partial(_attempt, services, report, repairer, item, [item]))
        except UNREADABLE:
            report.skipped.add(item.key)

    def run_stage(stage: Stage) -> None:
        for item in store.scan():
            for repairer in stage.get(kind_of(item.key), ()):
                run(item, repairer)

    run_stage(_TABLES)
    run_stage(_TOURNAMENTS)
    for item in strays.find(store):
        run(item, strays.remove)
    run_stage(_PLAYERS)
    return report


def _attempt(services: Services, report: Report, repairer: Repairer, item: Item, scanned: list[Item]) -> None:
    """The first attempt takes the item as it was scanned. After a lost race the item is read again."""
    if latest := scanned.pop() if scanned else services.store.get([item.key])[0]:
        for fix in repairer(services, latest):
            commit(services.store, fix.effects)
            report.add(fix)
