"""What a table keeps about a language model in a seat."""

from __future__ import annotations

from datetime import datetime
from typing import Literal

from pydantic import Field

from ..llm import Fault, Setback
from ..store.documents import Stored

CALLS_FOR_A_TABLE = 400  # the most calls that one seat may make at a table

Cause = Literal[Fault, "no_key", "new_owner", "no_legal_answer", "table_cap", "daily_cap"]


class Question(Stored):
    """The move that a model owes, and how the calls for it have gone."""

    turn: int
    due: datetime  # when the next call may start, or when the call under way counts as lost
    calls: int = 0
    called_at: datetime | None = None  # when the call that is under way began
    waiting: bool = False  # the provider failed, and is being left alone until `due`
    rejections: list[str] = Field(default_factory=list)  # why answers failed. Never shown: they can name cards


class LlmSeat(Stored):
    provider: str
    model: str
    calls: int = 0  # a call is counted before it is made
    input_tokens: int = 0
    output_tokens: int = 0
    question: Question | None = None
    setback: Setback | None = None  # what went wrong with the latest call for this move
    paused: Cause | None = None
    engine_from: int | None = None  # the first turn that the engine plays, once the seat is handed over

    def afresh(self) -> LlmSeat:
        """The same model with no calls counted, for a new table."""
        return LlmSeat(provider=self.provider, model=self.model)

    def handed_over_by(self, turn: int) -> bool:
        return self.engine_from is not None and turn >= self.engine_from
