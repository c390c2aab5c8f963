"""Reports. Closing one moves it to another partition, so a torn store can hold it twice or not at all."""

from __future__ import annotations

from collections.abc import Iterator

from ..context import Context
from ..features.moderation.reports import report_key
from ..store import Check, Delete, Expect, Item, Put
from .deletions import stand_in_for_missing
from .kinds import id_in
from .report import Fix


def require_players(ctx: Context, report: Item) -> Iterator[Fix]:
    return stand_in_for_missing(ctx, [report.data["reporter_id"], report.data["player_id"]])


def repair_report(ctx: Context, reporters_copy: Item) -> Iterator[Fix]:
    """A report in doubt is open, so that the operator sees it."""
    if (reporters_copy.expires or 0) <= ctx.clock().timestamp():
        return
    report_id = id_in(reporters_copy.key.sort)
    open_key, closed_key = report_key("open", report_id), report_key("closed", report_id)
    opened, closed = ctx.store.get([open_key, closed_key])
    if opened and closed:
        yield Fix("Reports opened again", [Delete(closed_key, closed.version), Check(open_key, opened.version)])
    elif not (opened or closed):
        again = Item(open_key, reporters_copy.data, expires=reporters_copy.expires)
        checks = [Check(closed_key, Expect.ABSENT), Check(reporters_copy.key, reporters_copy.version)]
        yield Fix("Reports opened again", [Put(again, Expect.ABSENT), *checks])
