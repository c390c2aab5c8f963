"""A request that changes nothing costs no more in a long game."""

from random import Random

import pytest

from chalicelib.features.review import reviewing as review
from chalicelib.tables import history
from tools.load.longest import longest_game

LENGTH = 4 * history.PAGE + 5


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


@pytest.fixture
def game(api, ada, bob):
    moves = longest_game(Random(1))[:LENGTH]
    table = api.start(ada, bob)
    for turn, move in enumerate(moves):
        (ada, bob)[turn % 2].do(table, "moves", {"move": move, "turn": turn}).ok()
    return table, moves


def refuse(*_):
    raise AssertionError("the game was replayed")


def test_a_late_move_is_judged_without_a_replay(game, ada, bob, monkeypatch):
    table, moves = game
    monkeypatch.setattr(history, "replay", refuse)
    for turn, move in enumerate(moves):
        mover, other = (ada, bob) if turn % 2 == 0 else (bob, ada)
        sent = [(mover, move.upper()), (other, move), (mover, "a1-h8"), (mover, "pass")]
        codes = [player.do(table, "moves", {"move": text, "turn": turn}).code for player, text in sent]
        assert codes == [None, "stale_turn", "stale_turn", "stale_turn"], turn


def test_an_unchanged_review_is_not_made_again(api, ada, bob, monkeypatch):
    table = api.start(ada, bob)
    ada.do(table, "resign").ok()
    held = {"If-None-Match": ada.do(table, "review").headers["ETag"]}
    path = f"/tables/{table['id']}/review"
    with monkeypatch.context() as patch:
        patch.setattr(review, "reviewed_moves", refuse)
        assert ada.get(path, headers=held).status == 304
    api.run_due()
    assert ada.get(path, headers=held).ok()["status"] == "done"
