"""The committed set, and the verifier that `python -m tools.puzzles.verify` runs on all of it."""

from collections import Counter
from random import Random
from typing import get_args

import pytest

from chalicelib.engine.kings_court.symmetry import fold
from chalicelib.features.puzzles.collection import Goal, PuzzleEntry, Theme, all_puzzles
from chalicelib.rules.kings_court import START, Position
from tools.puzzles.verify import FEWEST_MOVES, fault_in, has_lost

PUZZLES = list(all_puzzles().values())


def having(goal, within):
    return [puzzle for puzzle in PUZZLES if (puzzle.goal, puzzle.within) == (goal, within)]


def test_there_are_plenty_of_every_goal_theme_and_difficulty():
    goals, themes = Counter(each.goal for each in PUZZLES), Counter(name for each in PUZZLES for name in each.themes)
    bands = Counter(min(max(each.rating // 300, 2), 6) for each in PUZZLES)
    assert len(PUZZLES) >= 2000
    assert (set(goals), set(themes), len(bands)) == (set(get_args(Goal)), set(get_args(Theme)), 5)
    assert min(goals.values()) >= 200
    assert min(*themes.values(), *bands.values()) >= 20


def test_captures_come_in_every_size_and_greed_finds_no_advantage():
    def captures(puzzle):
        start = Position.parse(puzzle.position)
        outcomes = {(move.origin, move.destination, move.captured): move.captures for move in start.legal_moves()}
        return start.parse_move(puzzle.solution[0]).captures, sorted(outcomes.values())[-2:]

    sizes = Counter(min(captures(puzzle)[0], 5) for puzzle in having("capture", 1))
    assert min(sizes[size] for size in (2, 3, 4, 5)) >= 100
    advantages = list(map(captures, having("advantage", 1)))
    assert not [taken for taken, (second, most) in advantages if taken == most > second]
    assert sum(taken == 0 or taken < most for taken, (_, most) in advantages) > len(advantages) / 2


def test_no_two_are_alike_under_the_symmetries_or_with_the_colours_swapped():
    assert len({fold(Position.parse(puzzle.position))[0] for puzzle in PUZZLES}) == len(PUZZLES)


def test_each_has_a_choice_of_moves_and_a_legal_solution_in_standard_spelling():
    for puzzle in PUZZLES:
        position = Position.parse(puzzle.position)
        assert len({(move.origin, move.destination, move.captured) for move in position.legal_moves()}) >= FEWEST_MOVES
        for move in puzzle.solution:
            assert str(position.parse_move(move)) == move
            position = position.play(move)
        assert puzzle.goal != "win" or has_lost(position), puzzle


@pytest.mark.parametrize(
    ("goal", "within", "how_many"),
    [("win", 1, 40), ("win", 2, 10), ("win", 3, 1), ("survive", 2, 5), ("capture", 1, 40), ("advantage", 1, 2)],
)
def test_a_sample_meets_its_goal(goal, within, how_many):
    assert {fault_in(puzzle) for puzzle in Random(1).sample(having(goal, within), how_many)} == {None}


@pytest.mark.parametrize(("goal", "within"), [("win", 1), ("survive", 2), ("capture", 1), ("advantage", 1)])
def test_the_verifier_refuses_another_move(goal, within):
    puzzle = having(goal, within)[0]
    start = Position.parse(puzzle.position)
    other = next(str(move) for move in start.legal_moves() if start.play(move) != start.play(puzzle.solution[0]))
    assert fault_in(puzzle._replace(solution=(other,)), nodes=1500) is not None


@pytest.mark.parametrize(
    ("position", "goal", "within", "solution", "fault"),
    [
        (str(START), "capture", 1, "c1xc3", "another move reaches the goal too"),
        (str(START), "survive", 1, "c1xc3", "another move reaches the goal too"),
        (str(START), "capture", 1, "a1-a2", "the solution is not legal"),
        ("8/8/8/3b4/2bw4/8/8/8 b 0", "win", 1, "d5xd3", "another move reaches the goal too"),
        ("8/8/8/3b4/3w4/8/8/b7 b 0", "win", 2, "a1-a2 d4-e4 d5-e5", "does not end in a win"),
        ("8/8/8/3bb3/3w4/8/8/b7 b 0", "win", 2, "a1-a2 d4-e4 e5xe3", "there is a quicker win"),
        ("8/8/8/8/8/1b6/8/7w b 0", "capture", 1, "b3-c3", "there are too few moves"),
    ],
)
def test_the_verifier_names_what_is_wrong(position, goal, within, solution, fault):
    assert fault in fault_in(PuzzleEntry("test", position, goal, within, tuple(solution.split()), 1000, ()))
