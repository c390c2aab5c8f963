"""Court's engine. Its strength is measured by tools/court_match.py; these tests are limited by playouts, not time."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random
from statistics import fmean

import court_oracle as oracle
import pytest

from chalicelib.engine.court import TOP_LEVEL, native
from chalicelib.engine.court.search import find_strategy
from chalicelib.games import GAMES
from chalicelib.rules.court import Match
from tools import court_match

from .positions import COURT, last_round, random_turns, view_of


def search(view, playouts=3000, seed=1):
    library = native.installed_library()
    return find_strategy(library, view, playouts=playouts, deadline=math.inf, solves_endings=False, seed=seed)


def solve(view):
    strategy = native.Strategy()
    return strategy if native.installed_library().court_solve(native.situation_of(view), strategy) else None


def effect(view, pick):
    """What a pick leaves the seat with, suits aside where they do not count."""
    kept, passed = oracle.take(view.state["kept"][view.seat], view.state["hand"], pick)
    faces = oracle.faces(kept)
    pairs = sum(oracle.PAIR_POINTS[frozenset(pair)] for pair in zip(faces[::2], faces[1::2], strict=False))
    rest = tuple(sorted(card if card[0].isdigit() else card[0] for card in passed))
    return pairs, faces[-1] if len(faces) % 2 else None, rest


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_kernel_weighs_one_legal_pick_for_each_different_effect(seats):
    library, strategy = native.installed_library(), native.Strategy()
    for match, history in random_turns(seats, games=15):
        view = view_of(match, 1, history)
        tree = library.court_create(native.situation_of(view), 1)
        library.court_search(tree, 0, strategy)
        library.court_destroy(tree)
        assert set(strategy.by_pick()) <= set(view.legal_moves)
        effects = {effect(view, pick) for pick in view.legal_moves}
        assert len({effect(view, pick) for pick in strategy.by_pick()}) == min(len(effects), native.MOST_OPTIONS)


@pytest.mark.parametrize("level", range(1, TOP_LEVEL + 1))
def test_every_level_makes_legal_picks(level):
    for seats in (2, 3, 4):
        for match, history in random_turns(seats, games=1, seed=level):
            view = view_of(match, 0, history)
            assert GAMES["court"].choose_move(view, level=level, think_ms=3, rng=Random(1)) in view.legal_moves


def worth(match, seat):
    """Of a finished match, as docs/contributors/court-engine.md defines it."""
    mine, theirs = match.scores()[seat], match.scores()[1 - seat]
    return 0.8 * ((mine > theirs) + (mine == theirs) / 2) + 0.2 / (1 + 1.07 ** (theirs - mine))


def test_solved_endings_are_equilibria_of_the_real_rules():
    """Each seat's strategy earns its stated worth against every reply, and the two worths add up to 1."""

    def value(match, seat, mine, theirs):
        later = COURT.play(COURT.play(match, seat, mine).state, 1 - seat, theirs).state
        return worth(later, seat) if later.is_over else solve(view_of(later, seat)).worth

    sizes, mixed = set(), 0
    for match, _ in random_turns(2, games=25):
        if match.round < 3 or not solve(view_of(match, 0)):
            continue
        sizes.add(match.draft.cards_left)
        strategies = [solve(view_of(match, seat)) for seat in (0, 1)]
        assert strategies[0].worth + strategies[1].worth == pytest.approx(1)
        for seat, strategy in enumerate(strategies):
            weights = {pick: weight for pick, weight in strategy.by_pick().items() if weight}
            mixed += len(weights) > 1
            earned = [
                sum(weight * value(match, seat, pick, reply) for pick, weight in weights.items())
                for reply in COURT.legal_moves(match, 1 - seat)
            ]
            assert (sum(weights.values()), min(earned)) == pytest.approx((1, strategy.worth))
    assert sizes == {2, 3, 4, 5}
    assert mixed


def test_it_plays_against_the_seat_that_could_win_the_match():
    """Seat 0 scores 15 either way. Hearts stay with seat 2 if it takes the ten, and go to seat 1 if it passes it."""
    match = last_round(["10H 2S", "2C 3C", "2D 3D"], ["9C 9D 9S", "2H JC 3S", "3H 8H 4S"])
    assert list(search(view_of(match, 0, scores=[20, 32, 0]))) == ["10H"]
    assert list(search(view_of(match, 0, scores=[20, 0, 32]))) == ["2S"]
    assert list(search(view_of(match, 0, scores=[20, 60, 32], contenders=[0, 2]))) == ["2S"]


def test_a_pick_that_was_already_sent_changes_nothing():
    match = Match.deal(2, Random(3))
    views = [view_of(COURT.play(match, 0, pick).state, 1) for pick in COURT.legal_moves(match, 0)]
    assert len({str(search(view, playouts=500)) for view in views}) == 1


def test_what_it_assumes_of_hands_is_true_and_includes_a_joker_seen_to_go_in():
    inferred = 0
    for match, history in random_turns(4, games=15):
        for seat in match.seats:
            view = view_of(match, seat, history)
            for known, shown, hand in zip(
                native.known_cards(view), view.state["known_hands"], match.draft.hands, strict=True
            ):
                assert {card[0] for card in known} <= {card[0] for card in hand}
                inferred += bool(known) and shown is None
    assert inferred


def test_searches_side_by_side_do_not_disturb_each_other():
    views = [view_of(Match.deal(4, Random(seed)), 0) for seed in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(search, views)) == [search(view) for view in views]


def test_a_search_past_its_deadline_stops_after_one_batch():
    view = view_of(Match.deal(2, Random(1)), 0)
    strategy = find_strategy(native.installed_library(), view, playouts=10**7, deadline=0, solves_endings=True, seed=1)
    assert 0 < sum(strategy.values()) <= 500


def test_a_settled_pick_does_not_use_up_its_playouts():
    match = last_round(["10H AS", "2C 3C", "2D 3D"], ["9C 9D", "AH 2H", "3H 8H"])
    assert sum(search(view_of(match, 0, scores=[20, 0, 20]), playouts=10**7).values()) < 50_000


def test_without_the_kernel_it_still_completes_a_pair(monkeypatch):
    monkeypatch.setattr(native, "load_library", lambda: None)
    view = view_of(last_round(["2C JS QS", "3C 4C 5C"], ["KH", "9C"]), 0)
    assert GAMES["court"].choose_move(replace(view, contenders=[1]), level=None, think_ms=10, rng=Random(1)) == "QS"


def test_a_level_that_searches_beats_one_that_does_not():
    ours, theirs = court_match.Engine(5, think_ms=2500), court_match.Engine(2, think_ms=2500)
    assert fmean(court_match.share_of_wins(ours, theirs, 2, f"test {deal}") for deal in range(10)) > 0.7
