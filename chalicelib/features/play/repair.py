"""Repairing a table's history, its list entries and its jobs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...context import Context
from ...kinds import derived_entries, id_in
from ...repair.derived import write_missing
from ...repair.report import Fix
from ...repair.steps import RepairStep, Stage
from ...rules import RulesError
from ...store import Delete, Item
from ...store.effects import Effect
from ...store.ranges import walk
from ...tables import history
from ...tables.change import Change, TableContext
from ...tables.commit import effects_of
from ...tables.items import TABLE
from ...tables.model import RecordedMove, Table
from ...tables.moves import begin_turn
from ...tables.schedule import standing_jobs
from ...tables.storage import table_in
from ..accounts.repair import stand_in_for_missing
from ..review.reviewing import review_key


def saving(ctx: TableContext, before: Table, after: Table) -> list[Effect]:
    """The effects that save a repaired table. Deadlines are not enforced, since the site may owe time for an outage."""
    return effects_of(ctx, Change(before, after))


def player_ids(table: Table) -> set[str]:
    return table.member_ids | {seat.declined_by.id for seat in table.seats if seat.declined_by}


def require_players(ctx: Context, item: Item) -> Iterator[Fix]:
    return stand_in_for_missing(ctx, player_ids(table_in(item)))


def repair_derived(ctx: TableContext, item: Item) -> Iterator[Fix]:
    table = table_in(item)
    jobs = [job.item() for job in standing_jobs(ctx, table)]
    return write_missing(ctx, table, [*derived_entries(table), *jobs])


def repair_history(ctx: TableContext, item: Item) -> Iterator[Fix]:
    """Shorten a history that has lost a page of moves. The game keeps its position, and its record starts there.

    A game with secret moves cannot start from a position, so it goes back to the last move before the gap.
    """
    table = table_in(item)
    if not table.pages:
        return
    pages = walk(ctx.store, table.key.partition, history.PREFIX)
    unbroken = sum(int(id_in(page.key.sort)) == number for number, page in enumerate(pages))
    # A takeback can have a page written again, with other moves.
    if unbroken >= table.pages and (
        table.assistance.takeback_turn is None or _replays(table, history.read(ctx.store, table))
    ):
        return
    after = table.clone()
    if table.rules.allows_takebacks:
        after.start, after.pages, after.recent, after.assistance.taken_back = table.state, 0, [], []
        loss = f"Table {table.id} has lost the record of its moves so far. Its position stands."
    else:
        _go_back(ctx, after, history.read(ctx.store, table, 0, unbroken * history.PAGE))
        loss = f"Table {table.id} has lost all but its first {history.length(after)} moves."
    review = Delete(review_key(table.id))
    yield Fix("Histories shortened", [*saving(ctx, table, after), review], loss)


def _replays(table: Table, entries: Sequence[RecordedMove]) -> bool:
    state = table.rules.load(table.start)
    try:
        for entry in entries:
            state = table.rules.play(state, entry.seat, table.rules.read_move(state, entry.seat, entry.move)).state
    except RulesError:
        return False
    return table.rules.dump(state) == table.state


def _go_back(ctx: Context, table: Table, entries: Sequence[RecordedMove]) -> None:
    """Go back to the start of the last turn in which a seat chose one of these moves. That turn may be incomplete."""
    first_moves = {entry.turn: state for entry, state in reversed(list(history.replay(table, entries)))}
    turn = max(first_moves, default=0)
    history.cut(table, [entry for entry in entries if entry.turn < turn])
    table.set_state(first_moves.get(turn) or table.rules.load(table.start))
    table.turn = turn
    if table.status == "playing":
        begin_turn(table, ctx.clock())


STEPS = (
    RepairStep(Stage.TABLES, TABLE, require_players, first=True),
    RepairStep(Stage.TABLES, TABLE, repair_history),
    RepairStep(Stage.TABLES, TABLE, repair_derived),
)
