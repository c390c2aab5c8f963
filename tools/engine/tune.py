"""Suggest values for the search's parameters by SPSA: shake them all, play a pair, and lean toward the winner.

What it prints is for sprt.py to test.
"""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from random import Random

from chalicelib.engine.kings_court import native

from .duel import Contender, Duel, default_parameters, pair, side_by_side, unbalanced_opening

SHAKE = 0.3  # of a parameter's first value
LEAST_SHAKE = 0.6  # so that small whole numbers change too
RATE = 0.06  # shakes moved by a pair won outright, at first


def tune(duels: Sequence[Duel], start: dict[str, int], *, pairs: int, seed: int) -> dict[str, int]:
    played = count()
    values = {name: float(value) for name, value in start.items()}

    def play(a: Contender, b: Contender, rng: Random) -> bool:
        shakes = {name: rng.choice((-1, 1)) * max(SHAKE * value, LEAST_SHAKE) for name, value in start.items()}
        for contender, sign in ((a, 1), (b, -1)):
            contender.set({name: max(round(values[name] + sign * shakes[name]), 1) for name in start})
        step = (2 * pair(a, b, unbalanced_opening(a, rng)) - 1) * RATE * (1 - 0.8 * next(played) / pairs)
        for name, shake in shakes.items():
            values[name] = max(values[name] + step * shake, 1)
        return True

    side_by_side(play, duels, times=pairs, seed=seed)
    return {name: round(value) for name, value in values.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--network", type=Path, default=native.NETWORK)
    parser.add_argument("--ms", type=float, default=1, help="CPU time for a move")
    parser.add_argument("--pairs", type=int, default=2000)
    parser.add_argument("--cores", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    limits = native.KernelLimits(seconds=args.ms / 1000)
    duels = [(Contender(args.network, limits), Contender(args.network, limits)) for _ in range(args.cores)]
    tuned = tune(duels, default_parameters(), pairs=args.pairs, seed=args.seed)
    print(*(f"{name}={value}" for name, value in tuned.items()))


if __name__ == "__main__":
    main()
