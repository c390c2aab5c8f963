"""Noting when it is the engine's turn, and keeping the job that makes the engine's move."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime

from ...store.due import Lane, Task
from ...store.effects import Effect
from ...tables.change import Change, TableContext
from ...tables.model import EngineTurn, Table
from ...tables.schedule import StandingJobs


class EngineMove(Task):
    kind = "engine_move"
    lane = Lane.SEARCH
    turn: int
    seats: int  # how many seats the engine moves for


def note_engine_turn(table: Table, due: datetime) -> None:
    """Note the moves that the engine owes, and when their job is due. Moves that are noted already keep their time."""
    seats, owed = table.engines_to_move, table.engine.turn
    if not seats:
        table.engine.turn = None
    elif owed is None or (owed.turn, owed.seats) != (table.turn, seats):
        table.engine.turn = EngineTurn(turn=table.turn, seats=seats, due=due)


def _call_engine(ctx: TableContext, change: Change) -> Sequence[Effect]:
    note_engine_turn(change.after, ctx.clock())
    return ()


def _engine_job(table: Table) -> list[tuple[Task, datetime]]:
    owed = table.engine.turn
    return [(EngineMove(turn=owed.turn, seats=len(owed.seats)), owed.due)] if owed else []


SUBSCRIBERS = (_call_engine, StandingJobs(_engine_job))
