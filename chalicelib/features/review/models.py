"""A finished game's review, as replies show it."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from ...view import View
from ..study.models import Score


class ReviewedMove(View):
    move: str
    score: Score = Field(description="For Black, after the move.")
    best_move: str = Field(description="What the engine would have played.")
    judgement: Literal["inaccuracy", "mistake", "blunder"] | None = Field(
        description="Set if the move lowered its player's winning chance by at least 0.1, 0.2 or 0.3. A move that"
        " changes a forced win for the worse is an inaccuracy at the least."
    )
    fault: Literal["lost_chances", "allowed_win", "hastened_loss", "missed_win"] | None = Field(
        description="Set with `judgement`. `allowed_win`: the opponent can now force a win. `hastened_loss`: they"
        " could already, and now sooner. `missed_win`: the player had a forced win within five moves, and has none now."
    )


class Review(View):
    status: Literal["not_started", "running", "done"]
    move_count: int = Field(description="The game's length. `moves` grows to it while the review runs.")
    start: Score | None = Field(description="For Black, in the first position.")
    moves: list[ReviewedMove]
    turning_point: int | None = Field(
        description="Once it is done, the number of the move, from 1, at which the game turned. Null if none did."
    )
