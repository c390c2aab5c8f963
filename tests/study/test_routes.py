"""The routes that keep nothing: legal moves, replay and analysis."""

from random import Random

import pytest

from chalicelib.features.study.routes import MOST_RECORD_BYTES
from chalicelib.rules.kings_court import DRAW_AFTER, START, write_record
from tests.records.test_reading import EXPECTED, SAMPLES

GAME = "/games/kings-court"
WIN_IN_ONE = "w7/8/8/3w4/3b4/8/8/8 b 0"


def replay(api, body, content_type="application/octet-stream"):
    return api.post(f"{GAME}/replay", body, headers={"Content-Type": content_type})


def test_anyone_may_ask_for_the_legal_moves(api):
    reply = api.get(f"{GAME}/moves", position=str(START)).ok()
    assert (len(reply["legal_moves"]), reply["result"]) == (16, "*")
    assert "c1xc3" in reply["legal_moves"]


def test_a_move_in_any_spelling_is_played_first(api):
    assert api.get(f"{GAME}/moves", position=WIN_IN_ONE, move="D4 D6").ok() == {
        "move": "d4xd6",
        "position": "w7/8/3b4/8/8/8/8/8 w 0",
        "legal_moves": [],
        "result": "1-0",
        "reason": "no_legal_move",
    }


@pytest.mark.parametrize(
    ("query", "code"),
    [({"position": "8/8"}, "invalid_position"), ({"move": "pass"}, "invalid_move"), ({"move": "a1a2"}, "illegal_move")],
)
def test_a_bad_position_or_move_is_refused_by_its_kind(api, query, code):
    assert api.get(f"{GAME}/moves", **query).code == code


@pytest.mark.parametrize(
    ("name", "content_type"), [("clean", "text/plain; charset=utf-8"), ("notepad-utf16", "application/octet-stream")]
)
def test_a_record_is_replayed_and_written_again_in_the_standard_form(api, name, content_type):
    game = replay(api, (SAMPLES / f"same/{name}.txt").read_bytes(), content_type).ok()
    assert (game["moves"], game["result"], game["black"]) == (EXPECTED["moves"], "1-0", "Zoë")
    assert (game["positions"][0], game["positions"][-1]) == (str(START), EXPECTED["final_position"])
    assert game["record"] == (SAMPLES / "same/clean.txt").read_text(encoding="utf-8")


def test_variations_and_comments_come_back_as_a_tree_and_in_the_record(api):
    game = replay(api, b"{Sunday} 1. c1xc3 h3xf3?! {hasty} (1... g4-f4) 2. e1xe3xg3").ok()
    assert (game["moves"], game["comment"]) == (["c1xc3", "h3xf3", "e1xe3xg3"], "Sunday")
    assert [(node["move"], node["parent"], node["mark"], node["comment"]) for node in game["tree"]] == [
        ("c1xc3", None, "", ""),
        ("h3xf3", 0, "?!", "hasty"),
        ("g4-f4", 0, "", ""),
        ("e1xe3xg3", 1, "", ""),
    ]
    assert "1. c1xc3 h3xf3?! {hasty} (1... g4-f4)\n" in game["record"]


def test_the_games_of_a_file_are_listed_and_any_is_replayed(api):
    file, binary = b"Black: Ada\n1. c1xc3 1-0\n\nBlack: Cy\n1. b4-c4", {"Content-Type": "application/octet-stream"}
    games = api.post(f"{GAME}/contents", file, headers=binary).ok()["games"]
    assert [(each["game"], each["line"], each["black"], each["result"]) for each in games] == [
        (1, 1, "Ada", "1-0"),
        (2, 4, "Cy", "*"),
    ]
    assert replay(api, file).ok()["warnings"] == ["This is the first of 2 games"]
    second, third = (api.post(f"{GAME}/replay?game={number}", file, headers=binary) for number in (2, 3))
    assert (second.ok()["moves"], second.ok()["warnings"], third.code) == (["b4-c4"], [], "invalid_record")
    assert api.post(f"{GAME}/contents", b" " * (MOST_RECORD_BYTES + 1), headers=binary).code == "too_large"


def test_any_fault_in_a_record_is_an_invalid_record(api):
    reply = replay(api, (SAMPLES / "refused/two-routes.txt").read_bytes())
    assert (reply.status, reply.code) == (422, "invalid_record")
    assert "c3xe5" in reply.json["detail"]
    assert replay(api, b"").code == "invalid_record"
    assert replay(api, b" " * (MOST_RECORD_BYTES + 1)).code == "too_large"


def test_a_table_s_record_can_be_replayed(api):
    black = api.guest('"] 1. b4-c4 {\\')
    table = api.start(black, api.guest("Bo"))
    black.move(table, "c1xc3").ok()
    black.do(table, "resign").ok()
    game = replay(api, api.get(f"/tables/{table['id']}/record").text.encode()).ok()
    assert (game["moves"], game["result"], game["black"]) == (["c1xc3"], "0-1", '"] 1. b4-c4 {\\')


def test_a_game_of_thousands_of_moves_is_replayed(api):
    rng, position, moves = Random(1), START, []
    while legal := position.legal_moves():
        captures = position.quiet_moves >= DRAW_AFTER - 8
        moves.append(rng.choice([move for move in legal if move.captures == captures] or legal))
        position = position.play(moves[-1])
    assert len(moves) > 2000
    assert replay(api, write_record(moves).encode("utf-16")).ok()["positions"][-1] == str(position)


def analyse(player, position, **options):
    return player.post(f"{GAME}/analysis", {"position": position, "think_ms": 50, **options})


def test_analysis_gives_a_legal_line_and_a_winning_chance(ada):
    found = analyse(ada, str(START)).ok()
    assert found["best_move"] == found["line"][0]
    assert found["depth"] >= 1
    assert 0 < found["win_chance"] < 1
    assert (found["score"] > 0) == (found["win_chance"] > 0.5)
    assert found["win_in"] is None
    position = START
    for move in found["line"]:
        position = position.play(move)


def test_the_score_is_for_the_side_to_move(ada):
    black, white = (analyse(ada, f"b6w/8/8/3w4/3b4/8/8/8 {side}").ok() for side in "bw")
    assert (black["best_move"], white["best_move"]) == ("d4xd6", "d5xd3")
    assert [(each["score"], each["win_chance"], each["win_in"]) for each in (black, white)] == [(29_999, 1, 1)] * 2


def test_a_finished_position_has_no_best_move(ada):
    found = analyse(ada, "w7/8/3b4/8/8/8/8/8 w 0").ok()
    assert (found["best_move"], found["line"], found["score"], found["win_in"]) == (None, [], -30_000, 0)


def test_analysis_needs_a_token_a_position_and_a_time_in_range(api, ada):
    assert analyse(api, str(START)).code == "unauthorized"
    assert analyse(ada, "chess").code == "invalid_position"
    assert analyse(ada, str(START), think_ms=2501).code == "bad_request"
