"""When the engine agrees to a draw: after 30 quiet moves, at every level, unless it is ahead."""

from __future__ import annotations

from ...rules.kings_court.game import State
from .. import analyse
from ..draws import Stance
from .levels import LEVELS

QUIET = 30  # moves without a capture, both sides' counted

# Scores, at about 100 for a disc.
AHEAD = 30  # the search gives up to this much for a spare disc that blocks make useless
LOSING = -100  # so far behind, the engine leaves any offer to the opponent

# The engine judges without its level's noise, so that asking again gets the same answer.
NODES, TOP_LEVEL_NODES, MOST_MS = 3000, 100_000, 500


def is_quiet(state: State) -> bool:
    return state.position.quiet_moves >= QUIET


def stance(state: State, seat: int, level: int) -> Stance:
    if not is_quiet(state):
        return "decline"
    position = state.position
    score = analyse(position, think_ms=MOST_MS, nodes=TOP_LEVEL_NODES if level == len(LEVELS) else NODES).score
    lead = score if state.color_of(seat) is position.turn else -score
    if lead > AHEAD:
        return "decline"
    return "offer" if lead > LOSING else "accept"
