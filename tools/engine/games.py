"""Quick games on the kernel's own boards, for self-play and tuning. The rules supply only the random moves."""

from __future__ import annotations

from random import Random

from chalicelib.engine.kings_court import native
from chalicelib.engine.kings_court.searcher import board_of
from chalicelib.rules.kings_court import START, Move
from chalicelib.rules.kings_court.moves import generate

# The matches that are reported start after four random moves, so nothing is trained or tuned from there.
OPENING_MOVES = range(5, 9)

STALLED_AFTER = 40
"""Moves without a capture. Beyond this the search scales down its scores, which the network cannot see."""


def after(board: native.Board, move: Move | native.KernelMove) -> native.Board:
    mine = board.mine ^ 1 << move.origin ^ 1 << move.destination
    return native.Board(board.theirs ^ move.captured, mine, 0 if move.captured else board.quiet + 1)


def moves_of(board: native.Board) -> list[Move]:
    return list(generate(board.mine, board.theirs))


def opening(rng: Random) -> native.Board:
    """The board after a few random moves that capture nothing."""
    board = board_of(START)
    for _ in range(rng.choice(OPENING_MOVES)):
        moves = moves_of(board)
        board = after(board, rng.choice([move for move in moves if not move.captured] or moves))
    return board
