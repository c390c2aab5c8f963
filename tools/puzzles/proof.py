"""The exact search of proof.c. Routes that lead to the same position are one move here."""

from __future__ import annotations

import ctypes
import tempfile
from ctypes import POINTER, c_int
from functools import cache
from pathlib import Path

from chalicelib.engine import build
from chalicelib.engine.kings_court.native import SOURCES, Board, KernelMove
from chalicelib.engine.library import declare

MOST_WITHIN = 3  # as in proof.c
ENOUGH = 2  # to tell none and one from several
MOST_MOVES = 120  # a position with more is no puzzle for a person

_SEARCH = (c_int, (POINTER(Board), c_int, POINTER(KernelMove), c_int))
_SIGNATURES = {
    "winning_moves": _SEARCH,
    "surviving_moves": _SEARCH,
    "different_moves": (c_int, (POINTER(Board), POINTER(KernelMove), c_int)),
}


def winning_moves(board: Board, within: int) -> list[KernelMove]:
    """Up to two moves that force a win within this many of the mover's moves."""
    found = (KernelMove * ENOUGH)()
    return found[: _library().winning_moves(board, within, found, ENOUGH)]


def surviving_moves(board: Board, within: int) -> list[KernelMove]:
    """Up to two moves after which the opponent cannot force a win within this many of their moves."""
    found = (KernelMove * ENOUGH)()
    return found[: _library().surviving_moves(board, within, found, ENOUGH)]


def different_moves(board: Board) -> list[KernelMove]:
    """Up to MOST_MOVES, those that capture the most first."""
    found = (KernelMove * MOST_MOVES)()
    number = _library().different_moves(board, found, MOST_MOVES)
    return sorted(found[:number], key=lambda move: -move.captured.bit_count())


@cache
def _library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as scratch:
        flags = (f"-I{SOURCES}", *build.STRICT_FLAGS)
        library = build.build(Path(scratch, "proof.so"), flags=flags, sources=[Path(__file__).resolve().parent])
        return declare(ctypes.CDLL(str(library)), _SIGNATURES)
