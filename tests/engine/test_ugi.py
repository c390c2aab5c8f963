import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalicelib.engine.kings_court.ugi import UgiSession, _limits
from chalicelib.rules.kings_court import START

from .positions import DRAWN, FORCED, LOST, ROOT, WIN_IN_ONE


def talk(*commands):
    answers = []
    UgiSession(answers.append).run(commands)
    return answers


def test_the_handshake():
    answers = talk("ugi", "setoption name Hash value 2", "uginewgame", "isready")
    assert answers[0] == "id name Kings Court"
    assert answers[-2:] == ["ugiok", "readyok"]


@pytest.mark.parametrize(
    "limits", ["depth 2", "nodes 100", "movetime 5", "movetime 0", "p1time 90 p2time 90 p1inc 1 p2inc 1", "p2time -5"]
)
def test_go_answers_with_information_and_a_legal_move(limits):
    *_, info, best = talk("position startpos moves c1xc3", f"go {limits}")
    assert info.startswith("info depth ")
    assert best in [f"bestmove {move}" for move in START.play("c1xc3").legal_moves()]


def test_each_side_spends_its_own_clock():
    clocks = {"p1time": 1000, "p2time": 1_000_000}
    assert _limits(START, clocks).deadline + 10 < _limits(START.play("c1xc3"), clocks).deadline


def test_a_forced_move_is_played_without_using_the_time():
    assert talk(f"position fen {FORCED}", "go movetime 3600000")[-1] == "bestmove b3-c3"


def test_an_infinite_search_answers_only_when_stopped_even_if_it_is_solved():
    answers = talk(f"position fen {WIN_IN_ONE}", "go infinite", "isready", "stop")
    assert answers.index("readyok") < answers.index("bestmove c3xa3xa5xc5")
    assert any("score mate 1" in answer for answer in answers)


def test_quit_and_stop_end_whatever_is_running():
    assert talk("go movetime 3600000", "quit", "isready")[-1].startswith("bestmove ")
    assert talk("go perft 30", "stop") == ["info string The count was stopped"]


def test_perft():
    assert talk("go perft 3", "position startpos moves c1xc3", "go perft 0") == ["nodes 6516", "nodes 1"]


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        ("startpos", ["true", "false", "none"]),
        (f"fen {LOST}", ["true", "true", "p2win"]),
        (f"fen {WIN_IN_ONE} moves c3xa3xa5xc5", ["false", "true", "p1win"]),
        (f"fen {DRAWN}", ["false", "true", "draw"]),
    ],
)
def test_queries(position, expected):
    answers = talk(f"position {position}", "query p1turn", "query gameover", "query result")
    assert answers == [f"response {answer}" for answer in expected]


def test_a_finished_game_has_no_best_move():
    assert talk(f"position fen {LOST}", "go depth 3")[-1] == "bestmove none"


@pytest.mark.parametrize(
    "command",
    [
        "dance",
        "position",
        "position fen 8/8 b",
        "position startpos moves c1xc3 h3xf3 a1-a8",
        "position startpos c1xc3",
        "go depth",
        "go depth 0",
        "go nodes 99999999999999999999999",
        "go movetime soon",
        "go quickly",
        "go perft -1",
        "query",
        "setoption name Hash value 0",
        "setoption name Colour value red",
    ],
)
def test_a_bad_command_is_explained_and_changes_nothing(command):
    complaint, turn = talk("position startpos moves c1xc3", command, "query p1turn")
    assert complaint.startswith("info string ")
    assert turn == "response false"


WORDS = ["position", "startpos", "fen", "moves", "go", "depth", "perft", "query", "setoption", "name", "1", "c1xc3"]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=6))
def test_no_line_ends_the_session(words):
    assert talk(" ".join(words), "stop", "isready")[-1] == "readyok"


def test_the_program_survives_windows_line_ends_and_stray_bytes():
    typed = b"\xef\xbb\xbfisready\r\n\xff\xfe\r\n\r\ngo perft 2\r\n"
    command = [sys.executable, "-m", "chalicelib.engine.kings_court.ugi"]
    run = subprocess.run(command, input=typed, capture_output=True, cwd=ROOT, check=True)
    ready, complaint, total = run.stdout.decode().splitlines()
    assert (ready, total) == ("readyok", "nodes 264")
    assert complaint.startswith("info string Unknown command")
