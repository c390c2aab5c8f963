"""What the miner asks of the engine, on the kernel's own boards, since it asks millions of times.

Every search is bounded by nodes and starts afresh, so it answers alike on any machine.
"""

from __future__ import annotations

from functools import cache
from random import Random
from typing import NamedTuple

from chalicelib.engine import Analysis
from chalicelib.engine.kings_court import native, root_noise_for
from chalicelib.engine.kings_court.levels import LEVELS
from chalicelib.engine.kings_court.native import Board, KernelMove
from chalicelib.engine.kings_court.searcher import TABLE_BYTES_PER_NODE

from ..engine.games import after


class Opinion(NamedTuple):
    """For the side to move."""

    chance: float
    win_in: int | None
    line: list[KernelMove]


def opinion_of(board: Board, nodes: int) -> Opinion:
    report = _search(board, native.KernelLimits(nodes))
    judged = Analysis((), report.score, report.depth, report.nodes)
    return Opinion(judged.win_chance, judged.win_in, report.line[: report.length])


def chance_after(board: Board, move: KernelMove, nodes: int) -> float:
    """The mover's winning chance once the move is played."""
    return 1 - opinion_of(after(board, move), nodes).chance


def move_at_level(board: Board, level: int, rng: Random) -> KernelMove | None:
    """For a level that always searches. None if there is no legal move."""
    nodes, noise, _, _ = LEVELS[level - 1]
    root_noise = root_noise_for(board.mine | board.theirs)
    report = _search(board, native.KernelLimits(nodes, noise=noise, seed=rng.getrandbits(64), root_noise=root_noise))
    return report.line[0] if report.length else None


def _search(board: Board, limits: native.KernelLimits) -> native.Report:
    searcher = _searcher(limits.nodes)
    searcher.forget()
    return searcher.run(board, limits)


@cache
def _searcher(nodes: int) -> native.Search:
    kernel = native.installed_kernel()
    if kernel is None:
        raise RuntimeError("Mining needs the compiled kernel")
    return native.Search(kernel, nodes * TABLE_BYTES_PER_NODE)
