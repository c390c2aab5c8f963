"""The engine's review of a finished game: computed once, a slice at a time, and kept beside the table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import Field

from ...context import Context
from ...engine.judge import Judge, Mark, Verdict
from ...errors import ApiError
from ...games import GAMES
from ...store import Key, Write
from ...store.documents import Document, stored_as
from ...store.due import Lane, Task
from ...tables import history
from ...tables.model import UNPLAYED, Table, table_partition
from ..engine_seats.engine_time import search_slot

TOTAL_MS = 40_000  # shared by a long game's positions, down to the least for each
MOST_MS, LEAST_MS = 250, 8
SLICE_MS = 1000  # how long a game being played can have to wait for the core


class ReviewSlice(Task):
    kind = "review"
    lane = Lane.SEARCH
    first: int = stored_as("from", ...)  # the position to go on from
    player_id: str = stored_as("for", ...)  # whose engine time it uses


class StoredReview(Document):
    table_id: str
    verdicts: list[Verdict] = Field(default_factory=list)  # from the first position on

    @property
    def key(self) -> Key:
        return review_key(self.table_id)


class Reviewed(NamedTuple):
    move: str
    before: Verdict
    after: Verdict
    mark: Mark | None


def review_key(table_id: str) -> Key:
    return Key(table_partition(table_id), "REVIEW")


def require_reviewable(table: Table) -> None:
    _judge(table)
    if table.status != "finished":
        raise ApiError(f"table_{table.status}", "A game can be reviewed once it is over.")


def load_review(ctx: Context, table_id: str) -> StoredReview | None:
    [item] = ctx.store.get([review_key(table_id)])
    return StoredReview.from_item(item) if item else None


def is_done(review: StoredReview, table: Table) -> bool:
    return len(review.verdicts) > history.length(table)


def think_ms(table: Table) -> int:
    """The engine's time for each of a game's positions."""
    return max(LEAST_MS, min(MOST_MS, TOTAL_MS // (history.length(table) + 1)))


def review_writes(ctx: Context, review: StoredReview, table: Table, player_id: str) -> list[Write]:
    """The transaction that saves a review, with the job for its next slice on this player's engine time."""
    job = ReviewSlice(first=len(review.verdicts), player_id=player_id).job(table.id, ctx.clock())
    return [review.put()] if is_done(review, table) else [review.put(), job.put()]


def extend(ctx: Context, review: StoredReview, table: Table, player_id: str) -> None:
    """Judge the next slice of positions."""
    first, each_ms = len(review.verdicts), think_ms(table)
    moves = [entry.move for entry in history.read(ctx.store, table)[: first + SLICE_MS // each_ms - 1]]
    with search_slot(ctx, player_id=player_id):
        review.verdicts += _judge(table).verdicts(table.rules.load(table.start), moves, first, each_ms)


def reviewed_moves(ctx: Context, review: StoredReview, table: Table) -> Iterator[Reviewed]:
    """The moves that have been judged so far."""
    moves, verdicts = [entry.move for entry in history.read(ctx.store, table)], review.verdicts
    return map(
        Reviewed,
        moves,
        verdicts,
        verdicts[1:],
        _judge(table).marks(table.rules.load(table.start), moves, verdicts),
    )


def turning_point(review: StoredReview, table: Table) -> int | None:
    if not is_done(review, table) or table.result is None or table.result.reason in UNPLAYED:
        return None
    winner = next(iter(table.result.winners), None)
    return _judge(table).turning_point(table.rules.load(table.start), review.verdicts, winner)


def _judge(table: Table) -> Judge:
    if table.manifest.judge is None:
        titles = " and ".join(game.rules.title for game in GAMES.values() if game.judge)
        raise ApiError("not_possible", f"Only games of {titles} can be reviewed.")
    return table.manifest.judge()
