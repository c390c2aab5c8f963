"""Write training examples from games of the engine against itself. The same arguments give the same file."""

from __future__ import annotations

import argparse
import math
import struct
from collections.abc import Iterator
from pathlib import Path
from random import Random

from chalicelib.engine.kings_court import native
from chalicelib.engine.kings_court.analysis import DECIDED, SCORE_SCALE

from .games import STALLED_AFTER, after, moves_of, opening
from .networks import kernel_for

EXAMPLE = struct.Struct("<3Qf3Bx")  # Example in model.h
DETOUR, FOLLOWED, DECISIVE, STALLED = range(4)  # its Sequel

DETOURS = 0.2
"""How often a random move's result is labelled too. Most of what a search sees follows a bad move."""
PLAYED_OUT = 0.15
"""The share of games that go on when one side leads by RESIGN_SCORE."""
RESIGN_SCORE = 800
LEVEL_SCORE = 40
"""A game that is closer than this has stalled in half as many moves."""


def chance(score: int) -> float:
    return 1 / (1 + math.exp(-score / SCORE_SCALE))


def example(board: native.Board, report: native.Report, sequel: int) -> bytes:
    move = report.line[0]
    return EXAMPLE.pack(
        board.mine, board.theirs, move.captured, chance(report.score), move.origin, move.destination, sequel
    )


def has_stalled(quiet: int, score: int) -> bool:
    return abs(score) < DECIDED and quiet >= (STALLED_AFTER // 2 if abs(score) < LEVEL_SCORE else STALLED_AFTER)


def game(searches: list[native.Search], nodes: int, rng: Random) -> Iterator[bytes]:
    limits = native.KernelLimits(nodes=nodes)
    enough = DECIDED if rng.random() < PLAYED_OUT else RESIGN_SCORE
    board = opening(rng)
    played: list[tuple[native.Board, native.Report]] = []
    while (report := searches[len(played) % 2].run(board, limits)).length:
        played.append((board, report))
        if rng.random() < DETOURS:
            detour = after(board, rng.choice(moves_of(board)))
            if (verdict := searches[len(played) % 2].run(detour, limits)).length:
                yield example(detour, verdict, DETOUR)
        if abs(report.score) > enough or has_stalled(board.quiet, report.score):
            break
        board = after(board, report.line[0])
    sequel = STALLED if has_stalled(board.quiet, report.score) else DECISIVE
    for board, report in reversed(played):
        yield example(board, report, sequel)
        sequel = FOLLOWED


def write_examples(out: Path, kernel: native.Kernel, *, examples: int, nodes: int, seed: int) -> None:
    rng = Random(seed)
    searches = [native.Search(kernel, 32 * nodes) for _ in range(2)]
    with out.open("wb") as file:
        while file.tell() < examples * EXAMPLE.size:
            file.writelines(game(searches, nodes, rng))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--network", type=Path, default=native.NETWORK)
    parser.add_argument("--examples", type=int, default=500_000)
    parser.add_argument("--nodes", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    write_examples(args.out, kernel_for(args.network), examples=args.examples, nodes=args.nodes, seed=args.seed)


if __name__ == "__main__":
    main()
