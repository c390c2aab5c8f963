"""A game's result reaches its tournament. It is an item of its own, so results that come together never contend.

Every move loads this module, so it knows nothing else of tournaments.
"""

from __future__ import annotations

from collections.abc import Iterator

from pydantic import ConfigDict

from ...store import Delete, Item, Key, Put, Write
from ...store.documents import Stored
from ...store.due import Task
from ...tables.change import Change, TableContext
from ...tables.events import Finished
from ...tables.model import UNPLAYED, Fixture, Table

RESULTS = "RESULT#"
UNFINISHED = "UNFINISHED#"
WIN, DRAW, LOSS = 2, 1, 0  # in half points


class GameScore(Stored):
    model_config = ConfigDict(frozen=True)

    halves: tuple[int, int]  # by seat
    absent: tuple[int, ...] | None = None  # the seats that lost by not turning up


class CountResult(Task):
    """Announce a result to those who watch the tournament, and close the round if it was the last."""

    kind = "tournament_result"
    round: int
    board: int


def tournament_partition(tournament_id: str) -> str:
    return f"TOURNAMENT#{tournament_id}"


def result_key(tournament_id: str, round_number: int, board: int) -> Key:
    return Key(tournament_partition(tournament_id), f"{RESULTS}{round_number:02}#{board:03}")


def unfinished_entry(fixture: Fixture, table_id: str) -> Item:
    """The item that marks a game as under way."""
    key = Key(tournament_partition(fixture.tournament_id), f"{UNFINISHED}{fixture.round:02}#{fixture.board:03}")
    return Item(key, {"table_id": table_id})


def report_result(ctx: TableContext, change: Change) -> Iterator[Write]:
    """Save a tournament game's result in the transaction that ends the game, and mark a new game as under way."""
    before, table = change
    if (fixture := table.fixture) is None:
        return
    if any(isinstance(event, Finished) for event in change.events):
        score = score_of(table)
        if score.absent:
            table.rated = False
        yield Put(Item(result_key(fixture.tournament_id, fixture.round, fixture.board), score.dump()))
        yield Delete(unfinished_entry(fixture, table.id).key)
        yield CountResult(round=fixture.round, board=fixture.board).job(fixture.tournament_id, ctx.clock()).put()
    elif before is None:
        yield Put(unfinished_entry(fixture, table.id))


def score_of(table: Table) -> GameScore:
    if table.result is None or table.result.reason in UNPLAYED:
        return GameScore(halves=(LOSS, LOSS))
    winners = table.result.winners or table.contenders  # a draw has no winners
    first, second = ((WIN if len(winners) == 1 else DRAW) if seat in winners else LOSS for seat in (0, 1))
    absent = tuple(number for number, seat in enumerate(table.seats) if seat.out == "timeout" and not seat.has_moved)
    return GameScore(halves=(first, second), absent=absent or None)
