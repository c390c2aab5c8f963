"""Counting games against the engine toward a player's progress.

A table notes whom it has counted for, in the transaction that counts it. So any later save counts a game that version
0.1.0 finished, and one that has passed from a guest to an account, and none counts it twice.
"""

from __future__ import annotations

from functools import partial

from ...context import Context
from ...players.model import Player, player_key, player_partition
from ...store import Write
from ...store.due import Task
from ...tables import history
from ...tables.change import Change, TableContext
from ...tables.commit import change_table
from ...tables.model import UNPLAYED, Table
from ...tables.seat import LONGEST_THINK_MS
from ...tables.storage import load_table
from ...tables.views.listings import FINISHED
from ...tables.views.rows import Row
from .progress import GameProgress, Outcome, Progress, progress_in, progress_key

BATCH = 50


class CountOldGames(Task):
    kind = "count_old_games"
    after: str  # the place in the player's list that it has reached


def count_progress(ctx: TableContext, change: Change) -> list[Write]:
    return _count(ctx, change.after)


def _count(ctx: Context, table: Table) -> list[Write]:
    player_id = _owed_to(table)
    if player_id is None:
        return []
    player, stored = ctx.store.get([player_key(player_id), progress_key(player_id)])
    if player is None or Player.from_item(player).gone:
        return []  # a guest's account counts the game when the table passes to it
    progress = progress_in(stored, player_id)
    add_game(ctx, progress, table)
    table.counted_for = player_id
    return [progress.put()]


def add_game(ctx: Context, progress: Progress, table: Table) -> None:
    seat = table.seat_of(progress.player_id)
    outcome = _outcome(table, seat)
    level = _level_beaten(ctx, table, seat) if outcome == "win" else 0
    progress.games.setdefault(table.game, GameProgress()).add(outcome, level)


def _owed_to(table: Table) -> str | None:
    """The player whose progress should count this game, and does not yet."""
    if table.result is None or table.result.reason in UNPLAYED or not table.against_engine:
        return None
    if any(seat.llm for seat in table.seats):  # the engine only took over from a model
        return None
    [player_id] = (seat.player_id for seat in table.seats if seat.kind == "player")
    return None if player_id == table.counted_for else player_id


def _outcome(table: Table, seat: int | None) -> Outcome:
    winners = table.result.winners if table.result else []
    if winners == [seat]:
        return "win"
    return "draw" if seat in winners or not winners else "loss"


def _level_beaten(ctx: Context, table: Table, seat: int | None) -> int:
    """The level that a win counts for: the strongest engine's, or 0 if the winner had help or the engine a handicap."""
    engines = [each for each in table.seats if each.kind == "engine"]
    if table.assistance.used or table.position is not None or any(each.think_ms < LONGEST_THINK_MS for each in engines):
        return 0
    could_miss_a_turn = table.clock is not None and len(table.seats) > 2
    if could_miss_a_turn and any(entry.by and entry.seat == seat for entry in history.read(ctx.store, table)):
        return 0
    return max(table.weakest_level(number) for number, each in enumerate(table.seats) if each.kind == "engine")


def count_old_games(ctx: TableContext, player_id: str, after: str | None) -> list[Write]:
    """Count some of a player's finished games. Returns the job that goes on, if there may be more."""
    items = ctx.store.range(player_partition(player_id), FINISHED, after=after, limit=BATCH)
    for row in (Row.model_validate(item.data) for item in items):
        if any(seat.kind == "engine" for seat in row.seats) and _owed_to(table := load_table(ctx, row.id)):
            change_table(ctx, table, partial(_count, ctx))
    if len(items) < BATCH:
        return []
    return [CountOldGames(after=items[-1].key.sort).job(player_id, ctx.clock()).put()]
