"""Which models owe a move, and the jobs that ask them."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime

from ..store.due import Lane, Task
from .llm_seat import LlmSeat, Question
from .model import Table


class LlmMove(Task):
    kind = "llm_move"
    lane = Lane.MODEL
    seat: int
    turn: int
    calls: int


def playing_models(table: Table) -> dict[int, LlmSeat]:
    """The models that still choose their own moves, by seat."""
    if table.status == "finished":
        return {}
    seats = enumerate(table.seats)
    return {number: seat.llm for number, seat in seats if seat.llm and seat.kind == "llm" and seat.out is None}


def question_models(table: Table, now: datetime) -> None:
    """Put a question to each model whose turn has come, and withdraw any that no longer stands."""
    for number, seat in enumerate(table.seats):
        if llm := seat.llm:
            if llm.paused or number not in table.awaited:
                llm.question = None
            elif llm.question is None or llm.question.turn != table.turn:
                llm.question, llm.setback = Question(turn=table.turn, due=now), None


def model_jobs(table: Table) -> Iterator[tuple[Task, datetime]]:
    """A job names the count of calls so far. Starting a call raises that, so a job that runs twice calls once."""
    for number, llm in playing_models(table).items():
        if question := llm.question:
            yield LlmMove(seat=number, turn=question.turn, calls=llm.calls), question.due


def paused_for(table: Table, player_id: str) -> bool:
    """Whether a model on this player's key waits for them."""
    return any(llm.paused and table.seats[seat].player_id == player_id for seat, llm in playing_models(table).items())
