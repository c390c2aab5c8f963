"""The engine as a Court seat. It is given that seat's view and nothing else."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from ...rules.game import SeatView
from ..deadline import deadline_within


class CourtLevel(NamedTuple):
    playouts: int = 0  # with none, the greedy player picks
    noise: float = 0  # how far the greedy player can misjudge a pick, in points
    solves_endings: bool = False


LEVELS = (
    CourtLevel(noise=4),
    CourtLevel(),
    CourtLevel(playouts=1),
    CourtLevel(playouts=16),
    CourtLevel(playouts=400),
    CourtLevel(playouts=400_000, solves_endings=True),
)
TOP_LEVEL = len(LEVELS)


def choose_move(view: SeatView, *, level: int, think_ms: int, rng: Random) -> str:
    deadline = deadline_within(think_ms)
    # Listing the games asks for TOP_LEVEL, and should not pay for these.
    from .greedy import greedy_pick
    from .native import installed_library
    from .search import draw_pick, find_strategy

    playouts, noise, solves_endings = LEVELS[level - 1]
    library = installed_library() if playouts else None
    if library is None:
        return greedy_pick(view, noise, rng)
    strategy = find_strategy(
        library, view, playouts=playouts, deadline=deadline, solves_endings=solves_endings, seed=rng.getrandbits(64)
    )
    return draw_pick(strategy, rng)


def suggest_move(view: SeatView, *, think_ms: int, rng: Random) -> str:
    return choose_move(view, level=TOP_LEVEL, think_ms=think_ms, rng=rng)
