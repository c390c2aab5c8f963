"""Mine the puzzles from self-play, and write the set. The same seed and number of games give the same set."""

from __future__ import annotations

import argparse
import math
import sys
from collections import Counter
from pathlib import Path

from chalicelib.features.puzzles.collection import FILE, write_puzzles

from .choose import choose
from .journal import mine

GAMES = 7000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("journal", type=Path, help="a file for what each game gave; a later run carries on from it")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--minutes", type=float, default=math.inf, help="stop mining after this much processor time")
    parser.add_argument("--out", type=Path, default=FILE)
    args = parser.parse_args()
    try:
        done, finds = mine(args.journal, args.seed, args.games, 60 * args.minutes)
    except (OSError, ValueError) as error:
        sys.exit(f"The journal cannot be used: {error}")
    if done < args.games:
        print(f"{done:,} of {args.games:,} games are mined. Run this again to go on.")
        return
    puzzles = list(choose(finds))
    write_puzzles(args.out, puzzles)
    print(f"Wrote {len(puzzles):,} puzzles to {args.out}")
    for counted in (Counter(each.goal for each in puzzles), Counter(name for each in puzzles for name in each.themes)):
        print(", ".join(f"{name} {number:,}" for name, number in counted.most_common()))


if __name__ == "__main__":
    main()
