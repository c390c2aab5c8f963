"""Playing one game between levels that err as people do, and finding the puzzles in it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count, islice
from random import Random
from typing import NamedTuple

from chalicelib.engine.kings_court.native import Board, KernelMove
from chalicelib.engine.kings_court.searcher import board_of, route
from chalicelib.rules.kings_court import BLACK, START, WHITE, Position

from ..engine.games import after
from . import goals
from .proof import MOST_MOVES, MOST_WITHIN, different_moves
from .searches import move_at_level, opinion_of

LEVELS = range(8, 11)
WEAKEST, STRONGEST = 7, 11
STALLED_AFTER = 16  # moves without a capture

FEWEST_MOVES = 4
SCOUTING_NODES = 150
WORTH_A_LOOK = 0.74  # a winning chance
NOT_LOST = 0.15  # a `survive` that only puts off the end is no pleasure
FEW_DISCS = 6
NEAR_COURT = 0x003C_7E7E_7E7E_3C00  # the court, and the squares a step from it
# Discs in all. On a fuller board there is nearly always a second good move.
OPEN_BOARD, THIN_BOARD = range(9, 24), range(5, 16)
CAPTURE_EVERY, CHOICE_EVERY, RESTRAINT_EVERY = 4, 20, 2  # games, as each is dear or plentiful
SHORTEST_CHAIN, GRAND_CHAIN = 2, 4  # discs captured
MOST_VARIATIONS = 1_000  # for each goal, in a game


class Find(NamedTuple):
    """A position that meets a goal. Whether it makes a good puzzle is decided later."""

    game: int
    goal: str
    position: str
    within: int
    solution: list[str]
    chance: float
    next_best: float


class Moment(NamedTuple):
    board: Board
    played: int  # moves so far

    def variations(self) -> list[Moment]:
        return [Moment(_fresh(after(self.board, move)), self.played + 1) for move in different_moves(self.board)]


def finds_in_game(seed: int, game: int) -> list[Find]:
    """Few games pass through a position that only one move saves or keeps, but many pass within a slip of one."""
    rng = Random(f"{seed} {game}")
    moments = list(_play(rng))

    def finds(goal: str, solve: Callable[[Board], goals.Solution | None], among: Iterable[Moment]) -> Iterator[Find]:
        return (find for moment in among if (find := _written(game, goal, moment, solve(moment.board))))

    def slips(wanted: Callable[[Board], bool]) -> Iterator[Moment]:
        chosen = [moment for moment in moments if wanted(moment.board)]
        variations = (slip for moment in rng.sample(chosen, len(chosen)) for slip in moment.variations())
        return islice(variations, MOST_VARIATIONS)

    found = list(finds("win", _win, moments))
    threats = (threat for slip in slips(_is_a_race) if _is_exposed(slip.board) for threat in slip.variations())
    found += islice(finds("survive", _survive, islice(threats, MOST_VARIATIONS)), 2)
    if game % CAPTURE_EVERY == 0:
        found += finds("capture", partial(goals.capture, fewest=SHORTEST_CHAIN), moments)
        found += finds("capture", partial(goals.capture, fewest=GRAND_CHAIN), slips(_is_level))
    if game % RESTRAINT_EVERY == 0:
        found += islice(finds("advantage", _by_restraint, slips(partial(_is_level, discs=THIN_BOARD))), 1)
    if game % CHOICE_EVERY == 1:
        found += islice(finds("advantage", _by_choice, slips(partial(_is_level, discs=OPEN_BOARD))), 1)
    return found


def _play(rng: Random) -> Iterator[Moment]:
    """A game's positions, until it ends or stalls."""
    level, board = rng.choice(LEVELS), board_of(START)
    for played in count():
        # Whoever is ahead plays worse. Only a game that stays close ends in a race, where one move decides.
        move = move_at_level(board, min(max(level - _lead(board), WEAKEST), STRONGEST), rng)
        if move is None or board.quiet >= STALLED_AFTER:
            return
        yield Moment(_fresh(board), played)
        board = after(board, move)


def _win(board: Board) -> goals.Solution | None:
    return goals.win(board, MOST_WITHIN if _is_exposed(board) else 1)


def _survive(board: Board) -> goals.Solution | None:
    return goals.survive(board, MOST_WITHIN if (board.mine | board.theirs).bit_count() <= FEW_DISCS else 2)


def _by_restraint(board: Board) -> goals.Solution | None:
    """An advantage whose move captures nothing, or less than it could."""
    best = _promising(board)
    if best is None or 0 < best.captured.bit_count() == different_moves(board)[0].captured.bit_count():
        return None
    return goals.advantage(board, best)


def _by_choice(board: Board) -> goals.Solution | None:
    """An advantage among equal captures. One that is simply the biggest would be no puzzle."""
    counts = [move.captured.bit_count() for move in different_moves(board)[:2]]
    best = _promising(board) if len(counts) == 2 and counts[0] == counts[1] > 0 else None
    return None if best is None else goals.advantage(board, best)


def _promising(board: Board) -> KernelMove | None:
    chance, win_in, line = opinion_of(board, SCOUTING_NODES)
    return line[0] if chance > WORTH_A_LOOK and win_in is None else None


def _is_exposed(board: Board) -> bool:
    """Whether the opponent has so few discs in and around the court that they could soon be shut out."""
    return bool((board.theirs & NEAR_COURT).bit_count() < FEW_DISCS)


def _is_a_race(board: Board) -> bool:
    return _is_level(board) and (board.mine & NEAR_COURT).bit_count() <= 3


def _is_level(board: Board, discs: range = range(65)) -> bool:
    return abs(_lead(board)) <= 2 and (board.mine | board.theirs).bit_count() in discs


def _lead(board: Board) -> int:
    return int(board.mine.bit_count() - board.theirs.bit_count())


def _fresh(board: Board) -> Board:
    """With nothing counted toward a draw, so that no puzzle turns on one."""
    return Board(board.mine, board.theirs, 0)


def _written(game: int, goal: str, moment: Moment, solution: goals.Solution | None) -> Find | None:
    board, played = moment
    if not solution or solution.chance < NOT_LOST or not FEWEST_MOVES <= len(different_moves(board)) < MOST_MOVES:
        return None
    start = Position(board.theirs, board.mine, WHITE) if played % 2 else Position(board.mine, board.theirs, BLACK)
    position, line = start, []
    for found in solution.line:
        move = route(position, found.origin, found.destination, found.captured)
        position = position.play(move)
        line.append(str(move))
    return Find(game, goal, str(start), solution.within, line, round(solution.chance, 3), round(solution.next_best, 3))
