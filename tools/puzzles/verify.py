"""Check puzzles against their goals. It shares no code with the miner: the moves are the Python rules'."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

from chalicelib import engine
from chalicelib.features.puzzles.collection import FILE, PuzzleEntry, read_puzzles
from chalicelib.rules import RulesError
from chalicelib.rules.kings_court import Bitboard, Position
from chalicelib.rules.kings_court.moves import generate, moved

FEWEST_MOVES = 4
WINNING, NOT_WINNING = 0.75, 0.55
NODES = 15_000  # for each move of an `advantage`: ten times as many as found it
NO_HURRY_MS = 3_600_000


def fault_in(puzzle: PuzzleEntry, nodes: int = NODES) -> str | None:
    start = Position.parse(puzzle.position)
    try:
        line = list(accumulate(puzzle.solution, Position.play, initial=start))
    except RulesError as error:
        return f"the solution is not legal: {error}"
    if start.quiet_moves:
        return "the count toward a draw is not 0, which this search relies on"
    choices = set(next_positions(start))
    if len(choices) < FEWEST_MOVES:
        return "there are too few moves"
    match puzzle.goal:
        case "win":
            return _fault_in_win(line, puzzle.within)
        case "survive":
            good = {after for after in choices if not wins(after, puzzle.within)}
        case "capture":
            fewest = min(after.discs(after.turn).bit_count() for after in choices)
            good = {after for after in choices if after.discs(after.turn).bit_count() == fewest}
        case "advantage":
            chances = {
                after: 1 - engine.analyse(after, think_ms=NO_HURRY_MS, nodes=nodes).win_chance for after in choices
            }
            good = {after for after in choices if chances[after] >= (WINNING if after == line[1] else NOT_WINNING)}
    return _fault_unless_alone(line[1], good)


def _fault_in_win(line: Sequence[Position], within: int) -> str | None:
    """Every move of the solver's but a later last one must be the only one, since the site accepts no other."""
    if len(line) != 2 * within or not has_lost(line[-1]):
        return "the solution does not end in a win at its last move"
    for step in range(max(within - 1, 1)):
        before, left = line[2 * step], within - step
        if wins(before, left - 1):
            return "there is a quicker win"
        good = {after for after in set(next_positions(before)) if loses(after, left - 1)}
        if fault := _fault_unless_alone(line[2 * step + 1], good):
            return fault
    return None


def _fault_unless_alone(chosen: Position, good: set[Position]) -> str | None:
    if chosen not in good:
        return "the solution misses the goal"
    return "another move reaches the goal too" if len(good) > 1 else None


def next_positions(position: Position) -> Iterator[Position]:
    return map(position.play, position.legal_moves())


def has_lost(position: Position) -> bool:
    result = position.result()
    return result is not None and result.winner is not None


def wins(position: Position, within: int) -> bool:
    """Whether the side to move forces a win within this many of its moves."""
    return _wins(position.discs(position.turn), position.discs(position.turn.opponent), within)


def loses(position: Position, within: int) -> bool:
    """Whether the side to move has lost, or loses within this many of the opponent's moves whatever it does."""
    return _loses(position.discs(position.turn), position.discs(position.turn.opponent), within)


@lru_cache(maxsize=1 << 16)
def _wins(mine: Bitboard, theirs: Bitboard, within: int) -> bool:
    return within > 0 and any(_loses(*after, within - 1) for after in _after_each_move(mine, theirs))


def _loses(mine: Bitboard, theirs: Bitboard, within: int) -> bool:
    if within == 0:
        return next(generate(mine, theirs), None) is None
    return all(_wins(*after, within) for after in _after_each_move(mine, theirs))


def _after_each_move(mine: Bitboard, theirs: Bitboard) -> Iterator[tuple[Bitboard, Bitboard]]:
    """Captures first, which settles most searches soonest."""
    for move in sorted(generate(mine, theirs), key=lambda move: -move.captures):
        yield theirs & ~move.captured, moved(mine, move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("goals", nargs="*", help="only puzzles with these goals")
    parser.add_argument("--file", type=Path, default=FILE)
    parser.add_argument("--nodes", type=int, default=NODES, help="for each move of an advantage")
    parser.add_argument("--every", type=int, default=1, help="check only one puzzle in so many")
    args = parser.parse_args()
    puzzles = [puzzle for puzzle in read_puzzles(args.file) if puzzle.goal in (args.goals or [puzzle.goal])]
    checked, faults = puzzles[:: args.every], 0
    for puzzle in checked:
        if fault := fault_in(puzzle, args.nodes):
            faults += 1
            print(f"{puzzle.id} ({puzzle.goal}): {fault}", flush=True)
    print(f"{len(checked) - faults:,} of {len(checked):,} puzzles hold")
    sys.exit(1 if faults or not checked else 0)


if __name__ == "__main__":
    main()
