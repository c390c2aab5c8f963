"""Test a change by paired games until a sequential probability ratio test decides. Exits 0 only if it is accepted."""

from __future__ import annotations

import argparse
import math
from collections.abc import Sequence
from pathlib import Path
from random import Random

from chalicelib.engine.kings_court import native

from .duel import Contender, Duel, pair, side_by_side, unbalanced_opening
from .scores import log_likelihood_ratio, summary

ERROR_RATE = 0.05
BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)


def run(duels: Sequence[Duel], *, gain: float, most_pairs: int, seed: int) -> tuple[str, list[float]]:
    """The verdict, and the new contender's score in each pair. Each duel is the new against the old."""
    pairs: list[float] = []
    verdicts: list[str] = []

    def play(new: Contender, old: Contender, rng: Random) -> bool:
        pairs.append(pair(new, old, unbalanced_opening(old, rng)))
        if abs(evidence := log_likelihood_ratio(pairs, gain)) > BOUND:
            verdicts.append("accepted" if evidence > 0 else "rejected")
        return not verdicts

    side_by_side(play, duels, times=most_pairs, seed=seed)
    return verdicts[0] if verdicts else "undecided", pairs


def setting(text: str) -> tuple[str, int]:
    name, _, value = text.partition("=")
    return name, int(value)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("settings", type=setting, nargs="*", metavar="NAME=VALUE", help="from kernel/tuning.h")
    parser.add_argument("--network", type=Path, default=native.NETWORK)
    parser.add_argument("--old-network", type=Path, help="the same as --network if left out")
    parser.add_argument("--old-sources", type=Path, default=native.SOURCES, help="a copy of kernel/ before the change")
    parser.add_argument("--ms", type=float, default=1, help="CPU time for a move")
    parser.add_argument("--gain", type=float, default=25, help="the Elo gain to tell from none")
    parser.add_argument("--pairs", type=int, default=2000, help="give up after this many")
    parser.add_argument("--cores", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    limits = native.KernelLimits(seconds=args.ms / 1000)
    duels = [
        (Contender(args.network, limits), Contender(args.old_network or args.network, limits, args.old_sources))
        for _ in range(args.cores)
    ]
    for new, _ in duels:
        new.set(dict(args.settings))
    verdict, pairs = run(duels, gain=args.gain, most_pairs=args.pairs, seed=args.seed)
    print(f"{verdict}: {summary(pairs)}")
    raise SystemExit(verdict != "accepted")


if __name__ == "__main__":
    main()
