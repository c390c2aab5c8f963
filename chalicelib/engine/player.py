"""What the engine of each game must offer."""

from __future__ import annotations

from random import Random
from typing import Protocol

from ..rules.game import SeatView


class EnginePlayer(Protocol):
    """It is asked only where the seat has a choice, and is given that seat's view and nothing else."""

    TOP_LEVEL: int

    def choose_move(self, view: SeatView, *, level: int, think_ms: int, rng: Random) -> str: ...

    def suggest_move(self, view: SeatView, *, think_ms: int, rng: Random) -> str: ...
