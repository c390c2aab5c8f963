"""Making a move. A move that is sent twice is played once."""

from __future__ import annotations

from datetime import datetime
from typing import Any

from ..errors import ApiError
from ..rules import RulesError
from ..rules.game import Played
from ..store import Store
from . import history
from .endings import finish, require_status
from .events import TurnBegan
from .model import RecordedMove, Table


def submit_move(store: Store, table: Table, seat: int, text: str, turn: int, now: datetime) -> None:
    """Play what a person or a program sent, unless the seat has made that very move already."""
    if _is_repeat(store, table, seat, text, turn):
        return
    require_status(table, "playing")
    if turn != table.turn:
        raise ApiError("stale_turn", f"That move is for turn {turn}, but the game is at turn {table.turn}.")
    if table.rules.pending_move(table.current, seat) is not None:
        raise ApiError("stale_turn", "You have already made another move this turn, and it is final.")
    if seat not in table.awaited:
        stood_in = table.seats[seat].engine_plays
        raise ApiError("not_your_turn", "The engine is moving for you." if stood_in else "It is not your turn.")
    play_move(table, seat, table.rules.read_move(table.current, seat, text), now)


def play_move(table: Table, number: int, move: str, now: datetime, comment: str | None = None) -> None:
    """Play a legal move for a seat that is to move."""
    seat = table.seats[number]
    if table.clock and seat.has_moved and not seat.engine_plays:  # a seat's first move costs no time
        table.clock = table.clock.after_move(number, now)
    seat.has_moved, seat.comment, seat.plan_ended = True, comment, None
    if not seat.engine_plays:
        seat.missed = 0
    if table.draw_offer != number:
        table.draw_offer = None  # a move declines the opponent's offer
    step = table.rules.play(table.current, number, move)
    table.set_state(step.state)
    for moves in step.turns:
        _end_turn(table, moves)
    if outcome := table.rules.outcome(step.state, table.contenders):
        finish(table, outcome.winners, outcome.reason, now)
    elif step.turns:
        begin_turn(table, now)


def begin_turn(table: Table, now: datetime) -> None:
    table.changed_at = now
    if table.clock:
        table.clock = table.clock.next_turn(now)
    table.emit(TurnBegan(table.turn))


def _end_turn(table: Table, moves: tuple[Played, ...]) -> None:
    for number, move in moves:
        seat = table.seats[number]
        stood_in = seat.stand_in or (seat.llm is not None and seat.llm.handed_over_by(table.turn))
        table.recent.append(
            RecordedMove(
                turn=table.turn, seat=number, move=move, comment=seat.comment, by="engine" if stood_in else None
            )
        )
        seat.comment, seat.stand_in = None, False
    table.turn += 1


def _is_repeat(store: Store, table: Table, seat: int, text: str, turn: int) -> bool:
    def means(state: Any, move: str) -> bool:
        try:
            return table.rules.read_move(state, seat, text) == move
        except RulesError:
            return False

    def is_theirs(entry: RecordedMove) -> bool:
        return (entry.turn, entry.seat) == (turn, seat)

    if turn >= table.turn:
        pending = table.rules.pending_move(table.current, seat) if turn == table.turn else None
        return pending is not None and means(table.current, pending)
    for undone in table.assistance.taken_back:
        if is_theirs(undone.entry):
            return means(table.rules.load(undone.state), undone.entry.move)
    made = [entry.move for entry in history.around(store, table, turn) if is_theirs(entry)]
    if (plainly := table.manifest.means(text, made[0]) if made else False) is not None:
        return plainly
    # The text may be another spelling of the move. That depends on the position, which only a replay gives.
    earlier = history.replay(table, history.read(store, table))
    return next((means(state, entry.move) for entry, state in earlier if is_theirs(entry)), False)
