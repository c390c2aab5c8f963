"""Solving puzzles on a phone. Their rules and ratings are tested through the API, in tests/puzzles."""

import json
import re

from playwright.sync_api import expect

from chalicelib.features.puzzles.collection import all_puzzles
from chalicelib.rules.kings_court import Position

from .helpers import Visitor

PUZZLES = list(all_puzzles().values())


def first(goal, within, wanted=lambda puzzle: True):
    return next(each for each in PUZZLES if (each.goal, each.within) == (goal, within) and wanted(each))


def start_of(puzzle):
    return Position.parse(puzzle.position)


def notice(visitor):
    return visitor.page.locator(".solver > .notice")


def play(visitor: Visitor, position, move):
    visitor.play(str(move), [str(each) for each in position.legal_moves()])
    return position.play(move)


def solve(visitor, puzzle):
    position, asked = start_of(puzzle), puzzle.solution if puzzle.goal == "win" else puzzle.solution[:1]
    for index, move in enumerate(asked):
        position = position.play(move) if index % 2 else play(visitor, position, move)
    expect(notice(visitor)).to_contain_text("Solved")


def on_show(visitor):
    """The puzzle whose discs are on the board."""
    visitor.page.locator("[data-movable]").first.wait_for()
    labels = visitor.page.locator("[data-square]").evaluate_all("all => all.map((each) => each.ariaLabel)")
    squares = [label.split(", ")[:2] for label in labels]
    discs = [
        sum(1 << "abcdefgh".index(name[0]) + 8 * (int(name[1]) - 1) for name, content in squares if content == color)
        for color in ("black", "white")
    ]
    return next(each for each in PUZZLES if [start_of(each).black, start_of(each).white] == discs)


def wrong_move(puzzle):
    start = start_of(puzzle)
    return next(move for move in start.legal_moves() if start.play(move) != start.play(puzzle.solution[0]))


def until_sent(visitor):
    visitor.page.wait_for_function(
        "() => localStorage['kingscourt.puzzles.tried'] && !localStorage['kingscourt.puzzles.unsent']"
    )


def other_wins(puzzle):
    """The other last moves of a win in 2."""
    position = before_the_end(puzzle)
    return [move for move in position.legal_moves() if position.play(move).result() and str(move) != puzzle.solution[2]]


def before_the_end(puzzle):
    return start_of(puzzle).play(puzzle.solution[0]).play(puzzle.solution[1])


def test_a_newcomer_solves_todays_puzzle_and_starts_a_streak(visit, api):
    ada = visit("/puzzles")
    expect(ada.page.get_by_text("Start a streak")).to_be_visible()
    ada.check_accessibility()
    ada.page.get_by_role("link", name="Today’s puzzle").click()
    puzzle = on_show(ada)
    ada.check_accessibility()
    solve(ada, puzzle)
    expect(ada.page.get_by_text("1-day streak")).to_be_visible()
    ada.check_accessibility()
    until_sent(ada)
    standing = api("GET", "/me/puzzles", ada.player())
    assert (standing["solved"], standing["best_streak"]) == (1, 1)


def test_another_route_and_another_winning_move_are_accepted(visit):
    ada, position = visit("/puzzles/themes"), "w7/8/8/3b1w2/2b1b3/2bb4/8/8 b 0"
    chain = {"id": "routes", "position": position, "goal": "capture", "within": 1, "solution": ["c3-c5-e5xg5"]}
    chain |= {"rating": 900, "themes": [], "task": "Capture."}
    ada.expect_errors("404")  # of its result: the server has no such puzzle
    ada.page.route("**/api/v1/puzzles/routes", lambda route: route.fulfill(json=chain))
    ada.page.goto("/puzzles/routes")
    play(ada, Position.parse(position), "c3-e3-e5xg5")
    expect(notice(ada)).to_contain_text("Solved")

    win = first("win", 2, other_wins)
    ada.page.goto(f"/puzzles/{win.id}")
    play(ada, start_of(win), win.solution[0])
    expect(notice(ada)).to_have_text("Right. Now win in 1.")
    play(ada, before_the_end(win), other_wins(win)[0])
    expect(notice(ada)).to_contain_text("Solved")
    until_sent(ada)


def test_a_wrong_try_is_refuted_and_costs_rating_once_and_a_hint_costs_none(visit, api):
    puzzle, player = first("survive", 1), api.guest()
    ada = visit(f"/puzzles/{puzzle.id}", player)
    after = play(ada, start_of(puzzle), wrong_move(puzzle))
    expect(notice(ada)).to_contain_text("wins in 1")
    reply = re.search(r"with (\S+)\.", notice(ada).inner_text())[1]
    assert after.play(reply).result().winner is after.turn
    ada.sees(reply[-2:], after.turn)
    ada.check_small_screens()
    ada.button("Try again").click()
    solve(ada, puzzle)
    until_sent(ada)
    missed = api("GET", "/me/puzzles", player)
    assert (missed["solved"], missed["missed"]) == (0, 1)
    expect(ada.page.locator(".puzzle-score")).to_have_text(f"−{800 - missed['rating']}Your rating{missed['rating']}")

    puzzle = first("win", 2)
    ada.page.goto(f"/puzzles/{puzzle.id}")
    ada.button("Hint").click()
    expect(ada.page.locator(".board-prompt")).to_have_text(f"Move the disc on {puzzle.solution[0][:2]}.")
    ada.button("Show solution").click()
    expect(notice(ada)).to_have_text(f"The solution is {', '.join(puzzle.solution)}.")
    until_sent(ada)
    assert api("GET", "/me/puzzles", player) == missed


def test_a_run_goes_on_with_no_server_and_its_results_count_once_even_if_a_reply_is_lost(visit, api):
    player = api.guest()
    ada = visit("/puzzles/themes", player)
    ada.check_accessibility()
    ada.page.get_by_role("link", name="Find the chain that takes the most").click()
    on_show(ada)
    ada.expect_errors("ERR_FAILED")
    ada.page.route("**/api/v1/**", lambda route: route.abort())
    solved = []
    for _ in range(3):
        solved.append(on_show(ada))
        solve(ada, solved[-1])
        ada.button("Next").click()
    assert {puzzle.goal for puzzle in solved} == {"capture"}
    assert 700 < solved[0].rating < solved[2].rating
    expect(ada.page.locator(".puzzle-score")).to_contain_text("Estimated rating")
    expect(ada.page.get_by_text("3 results will be sent")).to_be_visible()
    foreseen = ada.page.locator(".puzzle-score b").inner_text()
    assert api("GET", "/me/puzzles", player)["solved"] == 0

    ada.page.unroute("**/api/v1/**")
    ada.page.route("**/results", lambda route: (route.fetch(), route.abort()), times=1)
    with ada.page.expect_event("requestfailed", lambda request: request.url.endswith("/results")):
        ada.page.reload()
    ada.page.reload()
    until_sent(ada)
    standing = api("GET", "/me/puzzles", player)
    assert (standing["solved"], standing["rating"]) == (3, int(foreseen))
    assert on_show(ada) not in solved


def test_a_second_device_never_shows_points_for_a_puzzle_solved_on_the_first(visit, api):
    puzzle, player = first("capture", 1), api.guest()
    rating = api("POST", f"/puzzles/{puzzle.id}/results", player, {"outcome": "solved"})["rating"]
    ada = visit(f"/puzzles/{puzzle.id}", player)
    score = ada.page.locator(".puzzle-score")
    expect(score).to_have_text(f"Your rating{rating}")
    score.evaluate("""(score) => {
        window.scores = [];
        new MutationObserver(() => scores.push(score.textContent))
            .observe(score, {childList: true, characterData: true, subtree: true});
    }""")
    solve(ada, puzzle)
    expect(ada.page.get_by_text("You have tried this one before")).to_be_visible()
    assert ada.page.evaluate("scores") == []


def test_what_version_0_2_stored_is_used_and_sent(visit, api):
    done, player = first("capture", 1), api.guest()
    kept = api("GET", f"/puzzles/{first('win', 1).id}")
    result = {"owner": player["id"], "id": done.id, "rating": done.rating, "outcome": "solved", "isFirst": True}
    stored = {"stock": [kept], "tried": {"owner": player["id"], "ids": [done.id]}, "unsent": [result]}
    ada = visit("/robots.txt", player)
    for key, value in stored.items():
        ada.page.evaluate(f"text => localStorage['kingscourt.puzzles.{key}'] = text", json.dumps(value))
    ada.page.goto("/puzzles/run")
    assert on_show(ada).id == kept["id"]
    until_sent(ada)
    assert api("GET", "/me/puzzles", player)["solved"] == 1


def test_a_puzzle_is_asked_for_once_and_beside_the_code_of_its_page(visit):
    puzzle, ada = first("capture", 1), visit("/robots.txt")
    for path, data in [(puzzle.id, puzzle.id), ("daily", "week")]:
        ada.page.evaluate("localStorage.clear()")
        ada.page.goto(f"/puzzles/{path}")
        on_show(ada)
        askers = "url => performance.getEntriesByName(location.origin + url).map((entry) => entry.initiatorType)"
        assert ada.page.evaluate(askers, f"/api/v1/puzzles/{data}") == ["link"]
