"""Searching in the rules' own terms, with the kernel where there is one."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from typing import Protocol

from ...rules.kings_court import DRAW_AFTER, Move, Position
from ...rules.kings_court.squares import JUMPS, between
from . import native
from .analysis import WIN, Analysis, Limits

MAX_TABLE_BYTES = 32 << 20
TABLE_BYTES_PER_NODE = 4
NODES_PER_SECOND = 4_000_000  # only to size the table

Listener = Callable[[Analysis], None]


class Searcher(Protocol):
    """Remembers its searches until told to forget. It serves one thread at a time, but for `interrupt`."""

    def search(self, position: Position, limits: Limits, listener: Listener | None = None) -> Analysis:
        """Find the best line. `listener` hears how a long search is getting on."""

    def perft(self, position: Position, depth: int) -> int | None:
        """As `Position.perft`, or None if it was interrupted."""

    def interrupt(self, interrupted: bool) -> None:
        """While this is set, searches return at once with what they have."""

    def forget(self) -> None: ...


def new_searcher(table_bytes: int = MAX_TABLE_BYTES) -> Searcher:
    if kernel := native.installed_kernel():
        return CompiledSearcher(native.Search(kernel, table_bytes))
    from .fallback import PythonSearcher

    return PythonSearcher()


def search_once(position: Position, limits: Limits) -> Analysis:
    """Search with a fresh table, no larger than the search can fill: each page touched costs a fault."""
    seconds = limits.deadline - time.monotonic() if limits.deadline else 60
    nodes = limits.nodes or max(int(seconds * NODES_PER_SECOND), 0)
    return new_searcher(min(nodes * TABLE_BYTES_PER_NODE, MAX_TABLE_BYTES)).search(position, limits)


class CompiledSearcher:
    """The kernel, every move of which is checked by the rules."""

    SILENT_NODES = 200_000  # writing out each early depth's line would take longer than finding it

    def __init__(self, search: native.Search) -> None:
        self._search = search

    def search(self, position: Position, limits: Limits, listener: Listener | None = None) -> Analysis:
        def relay(report: native.Report) -> None:
            if listener and report.nodes > self.SILENT_NODES:
                listener(_analysis(position, report))

        if position.quiet_moves >= DRAW_AFTER:
            return final_analysis(position)
        report = self._search.run(board_of(position), _kernel_limits(limits), relay if listener else None)
        return _analysis(position, report)

    def perft(self, position: Position, depth: int) -> int | None:
        return self._search.perft(board_of(position), depth)

    def interrupt(self, interrupted: bool) -> None:
        self._search.interrupt(interrupted)

    def forget(self) -> None:
        self._search.forget()


def final_analysis(position: Position) -> Analysis:
    """The analysis of a game that is over."""
    result = position.result()
    return Analysis((), -WIN if result and result.winner else 0, 0, 0)


def board_of(position: Position) -> native.Board:
    return native.Board(position.discs(position.turn), position.discs(position.turn.opponent), position.quiet_moves)


def route(position: Position, origin: int, destination: int, captured: int) -> Move:
    """The shortest route with these ends and captures; without one, a step, for the rules to judge."""
    occupied, theirs = position.black | position.white, position.discs(position.turn.opponent)
    over = occupied & ~theirs | captured
    routes = deque([Move((origin,))])
    while routes:
        move = routes.popleft()
        here = move.destination
        if here == destination and move.captured == captured:
            return move
        for there in JUMPS[here]:
            jumped = 1 << between(here, there)
            if jumped & over and not occupied >> there & 1 and there not in move.path:
                routes.append(Move((*move.path, there), move.captured | jumped & theirs))
    return Move((origin, destination))


def _kernel_limits(limits: Limits) -> native.KernelLimits:
    seconds = 0 if limits.deadline is None else max(limits.deadline - time.monotonic(), 1e-6)
    return native.KernelLimits(
        limits.nodes or 0, seconds, limits.depth or 0, limits.noise, limits.seed, limits.root_noise
    )


def _analysis(position: Position, report: native.Report) -> Analysis:
    line = []
    for found in report.line[: report.length]:
        line.append(route(position, found.origin, found.destination, found.captured))
        position = position.play(line[-1])
    return Analysis(tuple(line), report.score, report.depth, report.nodes)
