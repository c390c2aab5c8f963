"""Pausing a model, and what the owner of its key may then do: retry, change the model, or hand the seat over."""

from __future__ import annotations

from datetime import datetime

from ...errors import ApiError
from ...llm import Setback
from ...tables.endings import require_status
from ...tables.events import ModelPaused
from ...tables.llm_seat import CALLS_FOR_A_TABLE, Cause, LlmSeat
from ...tables.model import Table


def pause(table: Table, number: int, cause: Cause, setback: Setback | None = None) -> None:
    """Stop asking this seat's model until its owner retries."""
    if llm := table.seats[number].llm:
        llm.paused, llm.setback, llm.question = cause, setback, None
        table.emit(ModelPaused(number))


def retry(table: Table, number: int, player_id: str) -> None:
    """Let a paused model try again, with a fresh set of tries for the move."""
    _require_owner(table, number, player_id)
    llm = _still_playing(table, number)
    if llm.paused and llm.calls >= CALLS_FOR_A_TABLE:
        raise ApiError("not_possible", "This seat has made all the calls that a table allows. Hand it to the engine.")
    llm.paused = None


def ask_now(table: Table, number: int, player_id: str, now: datetime) -> None:
    """Retry, and cut short any wait for the provider. A call that is under way is left to finish."""
    retry(table, number, player_id)
    question = _still_playing(table, number).question
    if question and question.waiting:
        question.due, question.waiting = now, False


def change_model(table: Table, number: int, player_id: str, model: str, now: datetime) -> None:
    _require_owner(table, number, player_id)
    llm = _still_playing(table, number)
    if model != llm.model:
        if not table.seats[number].may_change_model:
            raise ApiError("not_possible", "A model can be changed only if its calls fail before it has moved.")
        llm.model, llm.setback = model, None
    ask_now(table, number, player_id, now)


def hand_over(table: Table, number: int, player_id: str) -> None:
    """Give the seat to the engine for good. A secret pick that the model has made already stays the model's."""
    _require_owner(table, number, player_id)
    seat = table.seats[number]
    if seat.kind == "engine":
        return
    llm = _still_playing(table, number)
    if table.manifest.engine is None:
        raise ApiError("not_possible", f"The engine does not play {table.rules.title}.")
    picked = table.rules.pending_move(table.current, number) is not None
    seat.kind, llm.paused, llm.engine_from = "engine", None, table.turn + picked


def _require_owner(table: Table, number: int, player_id: str) -> None:
    seat = table.seats[number]
    if seat.llm is None:
        raise ApiError("not_found", "No language model has that seat.")
    if seat.player_id != player_id:
        raise ApiError("forbidden", "Only the player whose key this model uses can do that.")


def _still_playing(table: Table, number: int) -> LlmSeat:
    require_status(table, "playing")
    seat = table.seats[number]
    if seat.llm is None or not seat.model_plays:
        raise ApiError("not_possible", "The engine plays this seat now.")
    return seat.llm
