"""Choosing the set from all that was found: the liveliest of each goal, with no two alike."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple, cast

from chalicelib.engine.kings_court.symmetry import fold
from chalicelib.features.puzzles.collection import Goal, PuzzleEntry, Theme
from chalicelib.rules.kings_court import Move, Position

from .difficulty import lowest_level, rating_of
from .mine import Find
from .themes import themes_of

WANTED = {
    "advantage by restraint": 180,
    "survive": 300,
    "advantage by choice": 120,
    "win in 3": 280,
    "win in 2": 520,
    "win in 1": 300,
    "capture 6": 50,  # or more
    "capture 5": 110,
    "capture 4": 160,
    "capture 3": 160,
    "capture 2": 120,
}
"""At most so many of each kind. The scarcest come first, since a position is used only once."""

ID_LENGTH = 6
HARDEST_CAPTURE = 12  # a level. If only a higher one plays the biggest capture, that is not because it is hard to see.
DECOY = 4
CHARM: dict[Theme, float] = {
    "chain": 1,
    "long-chain": 1,
    "own-discs": 1,
    "breaking-a-block": 2,
    "quiet-move": 2,
    "sacrifice": 2,
    "restraint": 3,
}


class Candidate(NamedTuple):
    find: Find
    start: Position
    line: list[Move]
    themes: tuple[Theme, ...]

    @property
    def kind(self) -> str:
        match self.find.goal:
            case "win":
                return f"win in {self.find.within}"
            case "capture":
                return f"capture {min(self.line[0].captures, 6)}"
            case "advantage":
                held_back = "quiet-move" in self.themes or "restraint" in self.themes
                return "advantage by restraint" if held_back else "advantage by choice"
        return self.find.goal

    @property
    def appeal(self) -> float:
        """A surprise in the solution, in a game that is still a fight, where the solution is also a good move."""
        lead = self.start.discs(self.start.turn).bit_count() - self.start.discs(self.start.turn.opponent).bit_count()
        margin = self.find.chance - self.find.next_best
        charm = sum(CHARM.get(theme, 0) for theme in self.themes) + DECOY * self.has_decoy
        return charm - max(lead - 1, 0) / 2 + 6 * margin

    @property
    def has_decoy(self) -> bool:
        """Whether another disc captures as much, or for a `capture` nearly as much. If none does, greed solves it."""
        first = self.line[0]
        enough = first.captures - (self.find.goal == "capture")
        return any(move.origin != first.origin and move.captures >= enough for move in self.start.legal_moves())


def choose(finds: Sequence[Find]) -> Iterator[PuzzleEntry]:
    candidates = sorted(map(_candidate, finds), key=lambda each: -each.appeal)
    seen: set[object] = set()
    for kind, wanted in WANTED.items():
        yield from islice(_unlike_the_rest((each for each in candidates if each.kind == kind), seen), wanted)


def _unlike_the_rest(candidates: Iterable[Candidate], seen: set[object]) -> Iterator[PuzzleEntry]:
    for each in candidates:
        game, goal, position, within, solution, _, _ = each.find
        marks = {(game, goal), (game, solution[0]), *_folded(each)}
        if not seen.isdisjoint(marks) or (goal != "win" and _can_win_at_once(each.start)):
            continue
        level = lowest_level(each.start, each.line if goal == "win" else each.line[:1])
        if goal != "capture" or level <= HARDEST_CAPTURE:
            seen |= marks
            rating = rating_of(level, goal, within, each.line[0])
            yield PuzzleEntry(
                id_of(each.start), position, cast(Goal, goal), within, tuple(solution), rating, each.themes
            )


def _can_win_at_once(position: Position) -> bool:
    """Then any other task is beside the point."""
    return any(position.play(move).result() for move in position.legal_moves())


def id_of(position: Position) -> str:
    """The same in any set that holds the position, so links and results outlast a new one."""
    digest = hashlib.sha256(str(fold(position)[0]).encode()).digest()
    return base64.b32encode(digest).decode().lower()[:ID_LENGTH]


def _candidate(find: Find) -> Candidate:
    start = Position.parse(find.position)
    line = list(map(Position.parse_move, accumulate(find.solution, Position.play, initial=start), find.solution))
    return Candidate(find, start, line, themes_of(start, find.goal, line))


def _folded(each: Candidate) -> list[str]:
    """The ids of the positions in which the solver is asked to move: no puzzle is the rest of another."""
    asked = each.line[:-1] if each.find.goal == "win" else []
    return [id_of(position) for position in accumulate(asked, Position.play, initial=each.start)][::2]
