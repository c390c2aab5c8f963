"""What a caller sees of a language model's seat."""

from __future__ import annotations

from datetime import datetime
from typing import Literal

from pydantic import Field

from ...llm import PROVIDER_NAMES, Setback
from ...view import View
from ..llm_seat import CALLS_FOR_A_TABLE, Cause, LlmSeat
from ..model import Table

Activity = Literal["idle", "thinking", "waiting", "paused", "handed_over"]

_DETAILS: dict[Cause, str] = {
    "no_key": "No {provider} key is saved.",
    "bad_key": "{provider} does not accept the key, or the key may not use this model.",
    "no_credit": "The {provider} account is out of credit or quota.",
    "unknown_model": "{provider} has no such model for this key.",
    "bad_request": "{provider} turned the request down. The model may not offer structured output.",
    "refusal": "The model refused to answer.",
    "no_legal_answer": "The model gave no legal move in three tries.",
    "rate_limited": "{provider} is limiting how often the key may be used.",
    "unavailable": "{provider} keeps failing, or cannot be reached.",
    "new_owner": "The seat has passed to another account, which must agree to pay for it.",
    "table_cap": f"The seat has made the {CALLS_FOR_A_TABLE} calls that one table allows.",
    "daily_cap": "The key's owner has made all the calls that one day allows.",
}
_SETBACKS: dict[Setback, str] = {
    "no_connection": "{provider} could not be reached.",
    "dropped": "The connection to {provider} broke off before an answer came.",
    "too_slow": "{provider} did not answer in time.",
    "server_error": "{provider} reported a fault of its own, or sent something unreadable.",
    "rate_limited": _DETAILS["rate_limited"],
    "bad_answer": "The model's answer held no legal move.",
    "lost": "This site failed before it had the model's answer.",
}


class LlmSetback(View):
    kind: Setback = Field(description="Accept others.")
    detail: str = Field(description="The same as a sentence.")


class LlmPause(View):
    cause: Cause
    detail: str = Field(description="The cause as a sentence. It never quotes the provider.")


class LlmUsage(View):
    calls: int
    most_calls: int
    input_tokens: int
    output_tokens: int = Field(description="Reasoning included.")


class LlmInfo(View):
    provider: str
    model: str
    status: Activity = Field(
        description="`thinking` is from when a move is owed, even before the call. `waiting` follows a provider's"
        " failure, until `retry_at`."
    )
    called_at: datetime | None = Field(default=None, description="When the call under way began. Null in lists.")
    setback: LlmSetback | None = Field(
        default=None, description="What went wrong with the latest call for this move. Null in lists."
    )
    can_change_model: bool = Field(default=False, description="Its owner may name another. False in lists.")
    retry_at: datetime | None = None
    pause: LlmPause | None = None
    usage: LlmUsage | None = Field(
        default=None, description="For the key's owner, and for everyone once the game is over."
    )


def show_model(table: Table, number: int, llm: LlmSeat, player_id: str | None, *, in_list: bool) -> LlmInfo:
    """The model in a seat. A list leaves out the details of the current call, so that its rows are rewritten less."""
    seat, provider = table.seats[number], PROVIDER_NAMES[llm.provider]
    info = LlmInfo(provider=llm.provider, model=llm.model, status=_activity(table, number, llm))
    if not in_list:
        info.can_change_model = table.status == "playing" and seat.may_change_model
        if info.status == "thinking" and llm.question:
            info.called_at = llm.question.called_at
        if info.status in ("thinking", "waiting", "paused") and llm.setback:
            info.setback = LlmSetback(kind=llm.setback, detail=_SETBACKS[llm.setback].format(provider=provider))
    if info.status == "waiting" and llm.question:
        info.retry_at = llm.question.due
    if info.status == "paused" and llm.paused:
        info.pause = LlmPause(cause=llm.paused, detail=_pause_detail(llm.paused, llm.setback).format(provider=provider))
    # Others see the usage only after the game, since a prompt's length tells something of the hand in it.
    if table.status == "finished" or (player_id is not None and player_id == seat.player_id):
        info.usage = LlmUsage(
            calls=llm.calls,
            most_calls=CALLS_FOR_A_TABLE,
            input_tokens=llm.input_tokens,
            output_tokens=llm.output_tokens,
        )
    return info


def _pause_detail(cause: Cause, setback: Setback | None) -> str:
    """Why a model is paused. Two of the causes cover several kinds of failure, so they name the latest call's."""
    if cause in ("no_legal_answer", "unavailable") and setback and setback != "bad_answer":
        return f"{_SETBACKS[setback]} That was the last try."
    return _DETAILS[cause]


def _activity(table: Table, number: int, llm: LlmSeat) -> Activity:
    if llm.engine_from is not None:
        return "handed_over"
    if table.status == "finished" or not table.seats[number].model_plays:
        return "idle"
    if llm.paused:
        return "paused"
    if llm.question is None:
        return "idle"
    return "waiting" if llm.question.waiting else "thinking"
