"""Whether a board is a puzzle, for each goal."""

from __future__ import annotations

from typing import NamedTuple

from chalicelib.engine.kings_court.native import Board, KernelMove

from ..engine.games import after
from .proof import different_moves, surviving_moves, winning_moves
from .searches import chance_after, opinion_of

JUDGING_NODES = 3_000

FINDING_NODES = 1_500
"""For each move of an `advantage`. It must also hold at ten times as many, and its closest moves at a hundred times."""
CLOSEST_MOVES = 2
GLANCE_NODES = 100
# The goal asks for 0.75 and 0.55. The margins keep it true under a search of another length.
WINNING, NOT_WINNING = 0.8, 0.5
SHOWN_MOVES = 3  # of an `advantage`, so that the player sees what the move was for


class Solution(NamedTuple):
    within: int
    line: list[KernelMove]
    chance: float  # the solver's, after the first move
    next_best: float = 0  # of an `advantage`: the same for the best other move


def win(board: Board, most: int) -> Solution | None:
    """Each of the solver's moves but the last is the only one, so a page can judge a try without a search."""
    for within in range(1, most + 1):
        if moves := winning_moves(board, within):
            if len(moves) > 1:
                return None
            rest = _best_defence(after(board, moves[0]), within - 1) if within > 1 else []
            return None if rest is None else Solution(within, [moves[0], *rest], 1)
    return None


def _best_defence(board: Board, within: int) -> list[KernelMove] | None:
    """A line in which the loser holds out for `within` moves, if possible by capturing, as a person would."""
    for reply in different_moves(board):
        if within == 1:
            return [reply, winning_moves(after(board, reply), 1)[0]]
        if (rest := win(after(board, reply), within)) and rest.within == within:
            return [reply, *rest.line]
    return None


def survive(board: Board, most: int) -> Solution | None:
    for within in range(1, most + 1):
        moves = surviving_moves(board, within)
        if len(moves) < 2:
            return Solution(within, moves, chance_after(board, moves[0], JUDGING_NODES)) if moves else None
    return None


def capture(board: Board, fewest: int) -> Solution | None:
    moves = different_moves(board)
    counts = [move.captured.bit_count() for move in moves[:2]]
    if len(counts) < 2 or counts[0] < fewest or counts[0] == counts[1]:
        return None
    return Solution(1, moves[:1], chance_after(board, moves[0], JUDGING_NODES))


def advantage(board: Board, best: KernelMove) -> Solution | None:
    others = [move for move in different_moves(board) if not _same(move, best)]
    if not others or any(chance_after(board, move, GLANCE_NODES) > NOT_WINNING + 0.08 for move in others):
        return None
    for nodes, rivals in ((FINDING_NODES, None), (10 * FINDING_NODES, None), (100 * FINDING_NODES, CLOSEST_MOVES)):
        answer = opinion_of(after(board, best), nodes)
        if 1 - answer.chance < WINNING:
            return None
        judged = []
        for move in others[:rivals]:
            judged.append((chance_after(board, move, nodes), move))
            if judged[-1][0] > NOT_WINNING:
                return None
        judged.sort(key=lambda each: -each[0])
        others = [move for _, move in judged]
    return Solution(1, [best, *answer.line][:SHOWN_MOVES], 1 - answer.chance, judged[0][0])


def _same(one: KernelMove, other: KernelMove) -> bool:
    return (one.origin, one.destination, one.captured) == (other.origin, other.destination, other.captured)
