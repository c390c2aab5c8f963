"""Paired games between two builds of the kernel, timed by CPU so that a busy machine does not bias them."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from random import Random

from chalicelib.engine.kings_court import native
from chalicelib.rules.kings_court import DRAW_AFTER

from .games import STALLED_AFTER, after, moves_of, opening
from .networks import kernel_for

TABLE_BYTES = 1 << 20
DECISIVE_SCORE = 900
"""A game is called when both sides have agreed on such a lead for DECISIVE_MOVES in a row."""
DECISIVE_MOVES = 4
DRAWN_SCORE = 30
"""And called a draw when they agree on less than this, after STALLED_AFTER moves without a capture."""
UNBALANCED_LEADS = range(100, 300)
"""Openings lie between a draw and a win. Equal engines draw level ones, and each win a lopsided one once."""


class Contender:
    def __init__(self, network: Path, limits: native.KernelLimits, sources: Path = native.SOURCES) -> None:
        self._kernel = kernel_for(network, flags=["-DTUNING"], sources=sources)  # its parameters are its own globals
        self.search = native.Search(self._kernel, TABLE_BYTES)
        self.limits = limits

    def think(self, board: native.Board) -> native.Report:
        return self.search.run(board, self.limits)

    def set(self, parameters: dict[str, int]) -> None:
        for name, value in parameters.items():
            ctypes.c_int.in_dll(self._kernel.library, name).value = value


Duel = tuple[Contender, Contender]


def side_by_side(
    play: Callable[[Contender, Contender, Random], bool], duels: Sequence[Duel], *, times: int, seed: int
) -> None:
    """Call `play` so many times, with a duel that is free, until it returns False. Each duel uses a core."""
    free: SimpleQueue[Duel] = SimpleQueue()
    for duel in duels:
        free.put(duel)

    def play_one(number: int) -> bool:
        duel = free.get()
        try:
            return play(*duel, Random(f"{seed} {number}"))
        finally:
            free.put(duel)

    pool = ThreadPoolExecutor(len(duels))
    try:
        all(pool.map(play_one, range(times)))
    finally:
        pool.shutdown(cancel_futures=True)


def unbalanced_opening(judge: Contender, rng: Random) -> native.Board:
    judge.search.forget()
    while True:
        board = opening(rng)
        if abs(judge.search.run(board, native.KernelLimits(nodes=2000)).score) in UNBALANCED_LEADS:
            return board


def default_parameters() -> dict[str, int]:
    found = re.findall(r"^TUNABLE\((\w+), (-?\d+)\)", (native.SOURCES / "tuning.h").read_text(), re.MULTILINE)
    return {name: int(value) for name, value in found}


def game(first: Contender, second: Contender, board: native.Board) -> float:
    """The score of the contender that moves first."""
    first.search.forget()
    second.search.forget()
    mover, leads = first, []
    while board.quiet < DRAW_AFTER:
        report = mover.think(board)
        if not report.length:
            break
        leads.append(report.score if mover is first else -report.score)
        latest = leads[-DECISIVE_MOVES:]
        if len(latest) == DECISIVE_MOVES and (min(latest) > DECISIVE_SCORE or max(latest) < -DECISIVE_SCORE):
            return float(latest[0] > 0)
        if board.quiet >= STALLED_AFTER and max(map(abs, latest)) < DRAWN_SCORE:
            return 0.5
        board, mover = after(board, report.line[0]), second if mover is first else first
    return 0.5 if moves_of(board) else float(mover is second)


def pair(a: Contender, b: Contender, board: native.Board) -> float:
    """The share of the points that `a` takes when each plays each side of an opening."""
    return (game(a, b, board) + 1 - game(b, a, board)) / 2
