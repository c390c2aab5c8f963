"""A player's progress against the engine."""

from dataclasses import replace
from random import Random

import pytest

from chalicelib.engine import analyse
from chalicelib.features.engine_seats.moves import seat_view
from chalicelib.features.ladder import counting as ladder
from chalicelib.features.ladder.progress import progress_key
from chalicelib.migrations import migrate
from chalicelib.rules.kings_court import Position
from chalicelib.tables.storage import load_table
from tests.api.calls import LAST_DISC, at_once
from tests.harness import DAY, ME, Api
from tests.notify.post import Outbox, sign_in

BLACK = ME | {"color": "black"}


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


@pytest.fixture
def services(services):
    return replace(services, mailer=Outbox())


def engine(level=1, **options):
    return {"kind": "engine", "level": level, **options}


def progress(player):
    return player.get(f"/players/{player.id}").ok()["progress"]


def tally(best_level=0, wins=0, losses=0, draws=0):
    return {"best_level": best_level, "wins": wins, "losses": losses, "draws": draws}


def lose(player, game="kings-court"):
    return player.do(player.open_table(ME, engine(), game=game), "resign").ok()


def win(player, opponent, *, hinted=False):
    """From the start, by the built-in engine's strong moves."""
    table = player.open_table(BLACK, opponent)
    if hinted:
        player.do(table, "hint", {"turn": 0}).ok()
    while table["status"] == "playing":
        move = analyse(Position.parse(table["state"]["position"]), nodes=2000).best_move
        table = player.do(table, "moves", {"move": str(move), "turn": table["turn"]}).ok()
    assert table["result"]["winners"] == [0]
    return table


def test_wins_losses_and_draws_are_counted_as_each_game_ends(api, ada):
    assert progress(ada) == {}
    won = win(ada, engine(2))
    assert progress(ada) == {"kings-court": tally(2, wins=1)}
    win(ada, engine(1))
    lose(ada)
    lose(ada, "court")
    ada.move(ada.open_table(BLACK, engine(), position="b6w/8/5w2/8/8/2b5/8/8 b 99")).ok()
    counted = {"kings-court": tally(2, wins=2, losses=1, draws=1), "court": tally(losses=1)}
    assert api.get(f"/players/{ada.id}").ok()["progress"] == counted

    ada.patch("/me", {"name": "Ada L"}).ok()
    ada.do(won, "rematch").ok()
    api.run_due()
    assert progress(ada) == ada.get("/me/export").ok()["account"]["progress"] == counted


def test_a_win_with_help_a_handicap_or_a_set_up_position_climbs_no_level(ada):
    win(ada, engine(), hinted=True)
    win(ada, engine(think_ms=100))
    ada.move(ada.open_table(BLACK, {"kind": "engine"}, position=LAST_DISC), "c3xa3xa5xc5").ok()
    assert progress(ada) == {"kings-court": tally(wins=3)}


@pytest.mark.parametrize("misses", [0, 1])
def test_a_win_among_several_engines_beats_the_strongest_unless_the_engine_picked_for_the_winner(api, ada, misses):
    for _ in range(30):
        table = ada.open_table(ME, engine(1), engine(2), game="court", seconds_per_move=DAY)
        api.wait(days=misses)
        table = ada.look(table)
        while table["status"] == "playing":
            table = ada.do(table, "moves", {"move": good_pick(api, table), "turn": table["turn"]}).ok()
        if table["result"]["winners"] == [0]:
            break
    assert (progress(ada)["court"]["wins"], progress(ada)["court"]["best_level"]) == (1, 0 if misses else 2)


def good_pick(api, table):
    stored = load_table(api.services, table["id"])
    return stored.manifest.choose_move(seat_view(stored, 0), level=5, think_ms=2500, rng=Random(1))


def test_only_a_game_played_out_against_the_engine_alone_counts(api, ada, bob):
    ada.do(api.start(ada, bob), "resign").ok()
    ada.do(ada.open_table(BLACK, engine()), "abandon").ok()
    ada.open_table(engine(), engine(), position=LAST_DISC)
    api.run_due()
    assert progress(ada) == progress(bob) == {}


def test_games_that_end_at_once_or_twice_are_each_counted_once(ada):
    tables = [ada.open_table(BLACK, engine()) for _ in range(3)]
    assert {reply.status for reply in at_once(lambda table: ada.do(table, "resign"), tables * 2)} == {200}
    assert progress(ada) == {"kings-court": tally(losses=3)}


def test_a_guest_s_progress_joins_that_of_the_account_which_they_sign_in_to(api, ada, bob):
    account = sign_in(api, "ada@example.com", ada)
    lose(account)
    win(bob, engine(2))
    lose(bob)
    unfinished = bob.open_table(BLACK, engine())
    sign_in(api, "ada@example.com", bob)
    assert progress(account) == {"kings-court": tally(2, wins=1, losses=2)}
    account.do(unfinished, "resign").ok()
    api.run_due()
    assert progress(account) == {"kings-court": tally(2, wins=1, losses=3)}
    assert api.services.store.get([progress_key(bob.id)]) == [None]


def test_deleting_an_account_leaves_no_progress(api, ada):
    lose(ada)
    ada.open_table(BLACK, engine())
    ada.delete("/me").ok()
    api.run_due()
    assert api.services.store.get([progress_key(ada.id)]) == [None]


def test_games_from_before_progress_was_kept_are_counted_once(api, ada, services, monkeypatch):
    monkeypatch.setattr(ladder, "BATCH", 2)
    others = [subscriber for subscriber in services.subscribers if subscriber is not ladder.count_progress]
    earlier = Api(replace(services, subscribers=others)).holder(ada.token)
    win(earlier, engine(2))
    for _ in range(4):
        services.clock.advance(seconds=1)
        lose(earlier)
    services.clock.advance(seconds=1)
    lose(ada)

    migrate(services.store, clock=services.clock)
    assert set(api.run_due()) == {"count_old_games"}
    assert progress(ada) == {"kings-court": tally(2, wins=1, losses=5)}
    assert api.run_due() == []
