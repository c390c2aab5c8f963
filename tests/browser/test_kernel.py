"""The kernel as WebAssembly in real Chromium, held against the rules and the native build."""

from dataclasses import replace
from functools import reduce
from random import Random

import pytest

from chalicelib.engine.kings_court.analysis import Limits
from chalicelib.engine.kings_court.searcher import new_searcher
from chalicelib.rules.errors import RulesError
from chalicelib.rules.kings_court import START, Position
from tests.engine.positions import CASES, CROWDED, DRAWN, FORCED, LOST, WIN_IN_ONE, random_positions
from tools.engine.harness import open_harness

TABLE_BYTES = 1 << 20
# The moments are far shorter than the site's, so every depth is cut short and taken up again many times.
THINK = """([position, depth]) => {
    kernel.consider(position);
    for (;;) {
        const opinion = kernel.think(0.001);
        if (opinion.depth >= depth || !opinion.canDeepen) return opinion;
    }
}"""


@pytest.fixture(scope="module")
def harness(browser):
    page = open_harness(browser)
    yield page
    page.close()


@pytest.fixture
def page(harness):
    harness.evaluate("(bytes) => kernel.start(bytes)", TABLE_BYTES)
    return harness


def ask_each(page, function, questions):
    return page.evaluate(f"(questions) => Promise.all(questions.map({function}))", questions)


def test_perft_equals_the_rules(page):
    assert ask_each(page, f"(depth) => kernel.perft('{START}', depth)", [1, 2, 3, 4, 5]) == [
        16, 264, 6516, 170_120, 5_227_392,
    ]  # fmt: skip
    positions = list(random_positions(seed=7, games=2))
    found = ask_each(page, "(position) => kernel.perft(position, 2)", list(map(str, positions)))
    assert found == [position.perft(2) for position in positions]


def test_the_referee_lists_the_rules_own_moves_and_results(page):
    positions = [*(Position.parse(case["position"]) for case in CASES), *random_positions(seed=8, games=6)]
    positions += [CROWDED, DRAWN, LOST, replace(LOST, quiet_moves=100), replace(START, black=0)]
    found = ask_each(page, "(position) => askMoves(position)", list(map(str, positions)))
    for position, answer in zip(positions, found, strict=True):
        result = position.result()
        assert answer == {
            "position": str(position),
            "move": None,
            "legal_moves": sorted(map(str, position.legal_moves())),
            "result": str(result or "*"),
            "reason": result and result.reason,
        }
    assert {answer["reason"] for answer in found} == {None, "no_discs", "no_legal_move", "no_captures"}


def test_a_typed_move_means_what_it_does_to_the_rules(page):
    def meaning(position, text):
        try:
            return str(position.parse_move(text))
        except RulesError:
            return "illegal_move"

    rng, typed = Random(9), []
    for position in [*random_positions(seed=9, games=2), *[CROWDED] * 10]:
        move, other = (str(rng.choice(position.legal_moves())) for _ in range(2))
        spellings = [move.upper(), move.replace("x", " "), move[:2] + move[-2:], f"{move[:2]}×{other[-2:]}", f"{move}z"]
        typed += [(position, text) for text in spellings]
    ask = "(asked) => askMoves(...asked).then(({move}) => move, ({code}) => code)"
    assert ask_each(page, ask, [[str(position), text] for position, text in typed]) == [
        meaning(*each) for each in typed
    ]


def test_what_is_no_position_is_refused_even_offline(page):
    ranks = str(START).split()[0]
    texts = ["", "8/8 b 0", f"{ranks} b 101", f"{ranks} x 0", f"{ranks.replace('4', '3b', 1)} b 0", f"{ranks}/8 b 0"]
    texts += ["44/8/5w2/8/8/2b5/8/8 b 0", "7/9/5w2/8/8/2b5/8/8 b 0"]
    ask = "(text) => askMoves(text).then(({position}) => position, ({code}) => code)"
    assert ask_each(page, ask, [*texts, f" {ranks}  b "]) == ["invalid_position"] * len(texts) + [str(START)]


def test_a_search_by_nodes_equals_the_native_one(page):
    searcher = new_searcher(TABLE_BYTES)
    searches = [(START.play("c1xc3"), 200_000), (CROWDED, 5000), (WIN_IN_ONE, 5000)]
    searches += [(position, 2000) for position in random_positions(seed=10, games=1)]
    found = ask_each(page, "(asked) => kernel.search(...asked)", [[str(each), nodes] for each, nodes in searches])
    for (position, nodes), answer in zip(searches, found, strict=True):
        native, [best] = searcher.search(position, Limits(nodes=nodes)), answer["lines"]
        assert (answer["depth"], answer["nodes"], best["score"]) == (native.depth, native.nodes, native.score)
        assert (best["win_in"], best["win_chance"]) == (native.win_in, pytest.approx(native.win_chance))
        assert best["line"] == list(map(str, native.line))


def test_thinking_in_moments_gives_three_legal_lines_with_the_best_first(page):
    for position in [START, *list(random_positions(seed=11, games=1))[10:40:10]]:
        lines = page.evaluate(THINK, [str(position), 9])["lines"]
        assert len({position.play(line["line"][0]) for line in lines}) == 3
        assert [line["score"] for line in lines] == sorted((line["score"] for line in lines), reverse=True)
        assert all(reduce(Position.play, line["line"], position) for line in lines)

    assert [line["line"][0] for line in page.evaluate(THINK, [str(FORCED), 9])["lines"]] == ["b3-c3"]
    win, *others = page.evaluate(THINK, [str(WIN_IN_ONE), 6])["lines"]
    assert win["win_in"] == 1
    assert WIN_IN_ONE.play(win["line"][0]).result()
    assert all((line["win_in"] == 1) == bool(WIN_IN_ONE.play(line["line"][0]).result()) for line in others)
