"""Planned moves. Ada is Black and has the move, so it is Bob who plans."""

from random import Random
from unittest.mock import patch

import pytest

from chalicelib.features.plans.planning import set_plan
from chalicelib.rules.kings_court import START
from chalicelib.tables.commit import change_table
from chalicelib.tables.moves import play_move
from chalicelib.tables.storage import load_table
from tests.api.calls import at_once, send
from tests.harness import DAY, ENGINE, ME
from tests.sockets import listen

MAIN = ["c1xc3", "g4-f4", "b2-c2", "g6-f6"]
SIDE = ["c1xc3", "g4-f4", "c3-c4", "b5-c5"]
OTHER = ["b4-c4", "g6-f6"]
TWO_WAYS = "8/8/5w2/3b4/2b1b3/2bb4/8/8 b 0"  # c3 reaches e5 by c5 or by e3, and captures nothing


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


@pytest.fixture
def table(api, ada, bob):
    return api.start(ada, bob, seconds_per_move=DAY, listed=True)


def path(table):
    return f"/tables/{table['id']}/plan"


def plan(player, table, *lines, turn=0):
    return player.put(path(table), {"turn": turn, "lines": lines})


def moves(table):
    return [entry["move"] for entry in table["history"]]


def test_a_reply_is_saved_with_the_move_that_it_answers_and_its_lines_go_on(ada, bob, table, store):
    assert plan(bob, table, MAIN, SIDE, OTHER).ok() == {"turn": 0, "lines": [MAIN, SIDE, OTHER]}
    with patch.object(store, "write", wraps=store.write) as write:
        answered = send(ada, table, "C1 c3", 0).ok()
    assert write.call_count == 1
    assert answered["history"] == [
        {"turn": 0, "seat": 0, "move": "c1xc3"},
        {"turn": 1, "seat": 1, "move": "g4-f4", "planned": True},
    ]
    assert bob.get(path(table)).ok() == {"turn": 2, "lines": [MAIN[2:], SIDE[2:]]}
    assert send(ada, table, "c1xc3", 0).ok() == answered
    assert moves(ada.move(table, "c3-c4").ok()) == SIDE
    assert bob.get(path(table)).ok() == {"turn": 4, "lines": []}


def test_a_plan_does_not_reply_while_the_opponent_offers_a_draw(ada, bob, table):
    plan(bob, table, MAIN).ok()
    ada.do(table, "draw", {"action": "offer"}).ok()
    moved, seen = ada.move(table, MAIN[0]).ok(), bob.look(table)
    assert (moves(seen), seen["draw_offer"], seen["plan"], seen["plan_ended"]) == (MAIN[:1], 0, [], "draw_offer")
    assert moved["plan_ended"] is None
    assert bob.do(table, "draw", {"action": "accept"}).ok()["result"]["reason"] == "agreement"


@pytest.mark.parametrize("own", [False, True], ids=["one that was declined", "its owner's"])
def test_other_offers_do_not_stop_a_plan(ada, bob, table, own):
    plan(bob, table, MAIN).ok()
    (bob if own else ada).do(table, "draw", {"action": "offer"}).ok()
    if not own:
        bob.do(table, "draw", {"action": "decline"}).ok()
    assert moves(ada.move(table, MAIN[0]).ok()) == MAIN[:2]


def test_a_plans_owner_is_told_for_one_turn_that_it_had_no_reply(ada, bob, table):
    plan(bob, table, MAIN).ok()
    ada.move(table, OTHER[0]).ok()
    assert bob.look(table)["plan_ended"] == "other_move"
    bob.move(table).ok()
    ada.move(table).ok()
    assert bob.look(table)["plan_ended"] is None


def test_a_plan_dies_as_soon_as_the_game_leaves_its_lines(ada, bob, table):
    plan(bob, table, OTHER).ok()
    ada.move(table, "c1xc3").ok()
    assert bob.look(table)["plan"] == []
    bob.move(table, "g4-f4").ok()
    assert moves(ada.move(table, "b4-c4").ok()) == ["c1xc3", "g4-f4", "b4-c4"]


def test_a_takeback_ends_a_plan(api, ada):
    table = ada.open_table(ME | {"color": "black"}, ENGINE)

    def move_and_plan(latest):  # as when the engine is too busy to answer at once
        play_move(latest, 0, "c1xc3", api.services.clock())
        set_plan(latest, 0, 1, [["g4-f4", "b2-c2"]])

    change_table(api.services, load_table(api.services, table["id"]), move_and_plan)
    assert ada.look(table)["plan"] == [["g4-f4", "b2-c2"]]
    back = ada.do(table, "takeback", {"turn": 1}).ok()
    assert (back["plan"], back["history"]) == ([], [])


@pytest.mark.parametrize("played", ["c3-c5-e5", "c3-e3-e5", "c3e5"])
def test_a_move_is_met_by_any_route_and_from_a_set_up_position(api, ada, bob, played):
    table = api.start(ada, bob, position=TWO_WAYS)
    assert plan(bob, table, ["c3-e3-e5", "f6-f5"], ["c3-c5-e5", "f6 f5"]).ok()["lines"] == [["c3-e3-e5", "f6-f5"]]
    assert plan(bob, table, ["c3-e3-e5", "f6-f5"], ["c3-c5-e5", "f6-e6"]).status == 400
    assert moves(ada.move(table, played).ok())[1:] == ["f6-f5"]


def test_a_reply_can_end_the_game(api, ada, bob):
    table = api.start(ada, bob, position="8/8/8/8/2w5/3b4/8/8 b 0")
    assert plan(bob, table, ["d3-d4", "c4xe4", "d4-d5", "e4-e5"]).code == "illegal_move"
    plan(bob, table, ["d3-d4", "c4xe4"]).ok()
    assert ada.move(table, "d3-d4").ok()["result"] == {"winners": [1], "reason": "no_discs"}


def test_nobody_else_can_tell_that_a_plan_exists(api, ada, bob, table, clock):
    api.start(ada, bob)
    paths = [f"/tables/{table['id']}{rest}" for rest in ("", "/history", "/record", "/plan", "/chat")]
    paths += ["/me/tables", "/me/export", "/tables?status=playing", f"/players/{bob.id}"]
    sockets = [listen(api, caller, f"table:{table['id']}", "lobby") for caller in (ada, api)]
    own = listen(api, bob)

    def seen():
        replies = [caller.get(path) for caller in (ada, api) for path in paths]
        return [(reply.text, reply.headers.get("ETag")) for reply in replies]

    before = seen()
    for change in (lambda: plan(bob, table, MAIN), lambda: plan(bob, table, OTHER), lambda: bob.delete(path(table))):
        clock.advance(seconds=1)
        change().ok()
        assert api.run_due() == []
        assert (seen(), [socket.take() for socket in sockets]) == (before, [[], []])
        assert [update["type"] for update in own.take()] == ["table"]


def test_a_plan_is_in_its_owner_s_export(bob, table):
    plan(bob, table, MAIN).ok()
    assert [item["plan"] for item in bob.every("/me/export")] == [[MAIN]]


def test_two_plans_never_meet(ada, bob, table):
    plan(bob, table, MAIN).ok()
    for turn in (0, 2):
        assert plan(ada, table, OTHER, turn=turn + 1).code == "stale_turn"
        assert plan(ada, table, OTHER, turn=turn).code == "not_possible"
        assert ada.move(table, MAIN[turn]).ok()["turn"] == turn + 2


@pytest.mark.parametrize(
    ("lines", "turn", "code", "words"),
    [
        ([["c1xc3", "g4-f4"], ["c1c3", "g6-f6"]], 0, "bad_request", "lines.1.1: c1xc3 already has another reply"),
        ([MAIN, [*MAIN[:3], "b5-c5"]], 0, "bad_request", "lines.1.3"),
        ([MAIN[:3]], 0, "bad_request", "must end with your reply"),
        ([[]], 0, "bad_request", "lines.0"),
        ([["g4-f4", "c1xc3"]], 0, "illegal_move", "lines.0.0: The disc on g4 is your opponent's"),
        ([OTHER, ["c1xc3", "anything"]], 0, "invalid_move", "lines.1.1"),
        ([MAIN], 1, "stale_turn", "turn 0"),
    ],
)
def test_a_bad_plan_is_refused_and_the_old_one_stands(bob, table, lines, turn, code, words):
    plan(bob, table, OTHER).ok()
    refusal = plan(bob, table, *lines, turn=turn)
    assert (refusal.code, words in refusal.json["detail"]) == (code, True), refusal.text
    assert bob.get(path(table)).ok()["lines"] == [OTHER]


def test_there_are_no_plans_in_court_or_once_the_game_is_over(api, ada, bob, table):
    assert plan(bob, api.start(ada, bob, game="court"), ["KH", "KS"]).code == "not_possible"
    plan(bob, table, MAIN).ok()
    ada.do(table, "resign").ok()
    assert (bob.get(path(table)).ok()["lines"], plan(bob, table, MAIN).code) == ([], "table_finished")


def test_a_reply_costs_a_bank_nothing(api, ada, bob, clock):
    table = api.start(ada, bob, clock={"initial_seconds": 7 * DAY, "increment_seconds": DAY})
    plan(bob, table, MAIN).ok()
    for move in MAIN[::2]:
        clock.advance(days=2)
        table = ada.move(table, move).ok()
    assert [seat["time_left_ms"] for seat in table["seats"]] == [6000 * DAY, 8000 * DAY]


def test_a_plan_that_races_a_move_either_replies_or_is_refused(api, ada, bob):
    for _ in range(10):
        table = api.start(ada, bob)
        requests = [lambda table=table: plan(bob, table, MAIN), lambda table=table: send(ada, table, "c1xc3", 0)]
        planned, _moved = at_once(lambda request: request(), requests)
        assert (planned.code, moves(ada.look(table))) in [(None, MAIN[:2]), ("stale_turn", MAIN[:1])]


@pytest.mark.parametrize("seed", range(3))
def test_any_tree_is_followed_to_the_end_of_any_of_its_lines(ada, bob, table, seed):
    rng, replies, lines = Random(seed), {}, []
    for _ in range(20):
        position, line = START, []
        for _ in range(rng.randint(1, 4)):
            line.append(str(rng.choice(position.legal_moves()[:3])))
            position = position.play(line[-1])
            line.append(replies.setdefault(position, str(rng.choice(position.legal_moves()))))
            position = position.play(line[-1])
        lines.append(line)
    line = rng.choice(plan(bob, table, *lines).ok()["lines"])
    for move in line[::2]:
        table = ada.move(table, move).ok()
    assert (moves(table), bob.look(table)["plan"]) == (line, [])
