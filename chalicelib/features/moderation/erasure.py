"""Erasing what the moderation log and closed reports quote of players who have deleted their accounts."""

from __future__ import annotations

from ...context import Context
from ...players.storage import load_heirs
from ...store import Item, Put
from ...store.backup import batches
from ...store.ranges import walk
from ..accounts.erasure import request_vacuum
from .log import LOG, LogEntry
from .reports import closed_report_writes, reports_partition


def erase_from_log(ctx: Context, _player_id: str = "") -> bool:
    """Erase every deleted player's words from the log. Nothing indexes it by player, but it holds only 180 days."""
    for page in batches(walk(ctx.store, LOG)):
        _erase_log_page(ctx, page)
    return False


def erase_from_reports(ctx: Context, _player_id: str = "") -> bool:
    """Erase every deleted player's words from the closed reports, which are also kept for 180 days."""
    for page in batches(walk(ctx.store, reports_partition("closed"))):
        _erase_report_page(ctx, page)
    return False


def _deleted_among(ctx: Context, ids: list[str]) -> set[str]:
    return {player_id for player_id, heir in load_heirs(ctx, ids).items() if heir.deleted}


def _erase_log_page(ctx: Context, items: list[Item]) -> None:
    """The detail of an entry about a player is their name, or a line of theirs that was removed."""
    entries = [LogEntry.model_validate(item.data) for item in items]
    deleted = _deleted_among(ctx, [entry.player_id for entry in entries if entry.detail and entry.player_id])
    for item, entry in zip(items, entries, strict=True):
        if entry.detail and entry.player_id in deleted:
            entry.detail = None
            erased = Item(item.key, entry.dump(), expires=item.expires)
            ctx.store.write([Put(erased), request_vacuum(str(entry.player_id), ctx.clock())])


def _erase_report_page(ctx: Context, items: list[Item]) -> None:
    deleted = _deleted_among(ctx, [item.data[party] for item in items for party in ("reporter_id", "player_id")])
    for item in items:
        if deleted & {item.data["reporter_id"], item.data["player_id"]}:
            report, writes = closed_report_writes(ctx, item, item.version)
            if report.dump() != item.data:
                ctx.store.write(writes)
