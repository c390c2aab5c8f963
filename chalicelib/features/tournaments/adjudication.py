"""Games that the organiser ends: one that has stalled, a removed player's, and those of a cancelled tournament."""

from __future__ import annotations

from datetime import datetime
from functools import partial
from typing import Literal

from ...store.ranges import walk
from ...tables.change import TableContext
from ...tables.commit import change_table
from ...tables.endings import finish, require_status
from ...tables.model import Table, TableResult
from ...tables.storage import load_table
from .model import Tournament
from .results import UNFINISHED, tournament_partition
from .storage import load_rounds

Verdict = Literal["1-0", "0-1", "1/2-1/2", "0-0"]

_RESULTS: dict[Verdict, tuple[list[int], str]] = {
    "1-0": ([0], "adjudication"),
    "0-1": ([1], "adjudication"),
    "1/2-1/2": ([], "adjudication"),
    "0-0": ([], "abandoned"),
}
ENDED_AT_ONCE = 10


def settle(table: Table, verdict: Verdict, now: datetime) -> None:
    """End a game with the organiser's verdict. It is then unrated, or an organiser could hand out ratings."""
    winners, reason = _RESULTS[verdict]
    if table.result != TableResult(winners=winners, reason=reason):
        require_status(table, "playing")
        table.rated = False
        finish(table, winners, reason, now)


def end_stray_games(ctx: TableContext, tournament: Tournament) -> bool:
    """End a batch of the games of removed players or of a cancelled tournament. Returns whether there may be more."""
    removed = {number for number, entrant in enumerate(tournament.entrants) if entrant.left == "removed"}
    if not (removed or tournament.cancelled):
        return False
    unfinished = {item.data["table_id"] for item in walk(ctx.store, tournament_partition(tournament.id), UNFINISHED)}
    verdicts: dict[str, Verdict] = {}
    for one in load_rounds(ctx.store, tournament, tournament.closed + 1, tournament.paired):
        for pairing in one.pairings:
            first, second = (tournament.cancelled or number in removed for number in pairing.players)
            if pairing.table_id in unfinished and (first or second):
                verdicts[str(pairing.table_id)] = "0-0" if first and second else "0-1" if first else "1-0"

    def settle_if_playing(verdict: Verdict, table: Table) -> None:
        if table.status == "playing":
            settle(table, verdict, ctx.clock())

    for table_id, verdict in list(verdicts.items())[:ENDED_AT_ONCE]:
        change_table(ctx, load_table(ctx, table_id), partial(settle_if_playing, verdict))
    return len(verdicts) > ENDED_AT_ONCE
