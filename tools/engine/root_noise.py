"""Measure what a seat's root noise costs, by paired games against the same search without it."""

from __future__ import annotations

import argparse
from random import Random

from chalicelib.engine.kings_court import native, root_noise_for

from .duel import Contender, pair, side_by_side, unbalanced_opening
from .scores import summary


class NoisyContender(Contender):
    def think(self, board: native.Board) -> native.Report:
        self.limits.root_noise = root_noise_for(board.mine | board.theirs)
        self.limits.seed += 1
        return super().think(board)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ms", type=float, default=3, help="CPU time for a move")
    parser.add_argument("--pairs", type=int, default=300)
    parser.add_argument("--cores", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    pairs: list[float] = []

    def contender(kind: type[Contender]) -> Contender:
        return kind(native.NETWORK, native.KernelLimits(seconds=args.ms / 1000))

    def play(noisy: Contender, plain: Contender, rng: Random) -> bool:
        noisy.limits.seed = rng.getrandbits(63)
        pairs.append(pair(noisy, plain, unbalanced_opening(plain, rng)))
        return True

    duels = [(contender(NoisyContender), contender(Contender)) for _ in range(args.cores)]
    side_by_side(play, duels, times=args.pairs, seed=args.seed)
    print(f"with root noise: {summary(pairs)}")


if __name__ == "__main__":
    main()
