import pytest

from chalicelib.players.ratings import Rating, rate
from chalicelib.players.storage import change_player
from chalicelib.store.due import Job
from tests.harness import DAY, ENGINE, ME, OPEN


def set_player(api, caller, **fields):
    def change(player):
        for name, value in fields.items():
            setattr(player, name, value)

    change_player(api.services, caller.id, change)


@pytest.fixture(autouse=True)
def _verified(api, ada, bob):
    for caller in (ada, bob):
        set_player(api, caller, email=f"{caller.id}@example.org")


def match(host, other, seat=ME, **options):
    table = host.open_table(seat, OPEN, **options)
    return other.do(table, "seats", {"invite": table["invite"]}).ok()


def played(host, other, **options):
    """A game in which each has moved."""
    table = match(host, other, **options)
    for _ in range(2):
        next(player for player in (host, other) if player.look(table)["legal_moves"]).move(table).ok()
    return table


def rating_of(api, caller):
    return api.get(f"/players/{caller.id}").ok()["ratings"].get("kings-court")


def test_a_rated_game_changes_each_rating_exactly_once(api, ada, bob, services):
    table = played(ada, bob)
    assert (table["rated"], [seat["rating"] for seat in table["seats"]]) == (True, [1500, 1500])
    bob.do(table, "resign").ok()
    api.run_due()
    services.store.write([Job(kind="rate", subject=table["id"], due=services.clock()).put()])
    api.run_due()
    won, lost = (seat["rating_change"] for seat in ada.look(table)["seats"])
    assert won == -lost > 0
    assert rating_of(api, ada) == {"rating": 1500 + won, "provisional": True, "games": 1}
    assert rating_of(api, bob)["rating"] == 1500 + lost


@pytest.mark.parametrize("spoiler", ["guest", "bot", "colour", "position", "engine", "abandoned"])
def test_other_games_change_no_rating(api, ada, bob, spoiler):
    set_player(api, bob, bot=spoiler == "bot")
    if spoiler == "engine":
        table = ada.open_table(ME, ENGINE)
    else:
        seat = ME | {"color": "white"} if spoiler == "colour" else ME
        position = "8/8/8/4w3/8/1bb5/8/b7 b 0" if spoiler == "position" else None
        begin = match if spoiler == "abandoned" else played
        table = begin(ada, api.guest() if spoiler == "guest" else bob, seat=seat, position=position)
    ada.do(table, "abandon" if spoiler == "abandoned" else "resign").ok()
    api.run_due()
    assert rating_of(api, ada) is None


def test_deleting_an_account_does_not_rob_the_opponent_of_a_win(api, ada, bob):
    played(ada, bob)
    set_player(api, bob, deleted=True)
    api.run_due()
    assert rating_of(api, ada)["rating"] > 1500


def test_the_leaderboard_follows_games_names_and_bans(api, ada, bob):
    def board():
        api.run_due()
        return [(entry["name"], entry["games"]) for entry in api.every("/games/kings-court/leaderboard", limit=1)]

    ada.do(played(ada, bob), "resign").ok()
    assert board() == [("Bob", 1), ("Ada", 1)]
    bob.do(played(ada, bob), "resign").ok()
    ada.patch("/me", {"name": "Ada L."}).ok()
    assert board() == [("Ada L.", 2), ("Bob", 2)]
    set_player(api, bob, banned=True)
    assert board() == [("Ada L.", 2)]


def test_four_players_are_rated_in_the_order_of_their_places():
    first, tied, also_tied, last = (rating.shown for rating in rate([Rating()] * 4, [0, 1, 1, 3]))
    assert first > tied == also_tied > last


def test_a_profile_lists_finished_games_as_a_spectator_sees_them(api, ada, bob):
    finished, abandoned, _playing = (match(ada, bob) for _ in range(3))
    bob.do(finished, "chat", {"text": "Well played"}).ok()
    bob.do(finished, "resign").ok()
    bob.do(abandoned, "abandon").ok()
    [game] = bob.every(f"/players/{ada.id}/tables")
    assert (game["id"], game["you"], game["unread_chat"], game["host"]) == (finished["id"], None, 0, False)


def test_a_blocked_player_cannot_join_challenge_or_ask_for_a_rematch(ada, bob):
    old = match(ada, bob)
    bob.do(old, "resign").ok()
    ada.put(f"/me/blocks/{bob.id}").ok()
    assert ada.every("/me/blocks") == [{"id": bob.id, "name": "Bob"}]
    listed = ada.open_table(ME, OPEN, listed=True)
    challenge = {"game": "kings-court", "seats": [ME, {"kind": "player", "player_id": ada.id}]}
    assert {bob.do(listed, "seats").code, bob.post("/tables", challenge).code, bob.do(old, "rematch").code} == {
        "forbidden"
    }
    ada.delete(f"/me/blocks/{bob.id}").ok()
    assert bob.do(listed, "seats").status == 200


@pytest.mark.parametrize("moves", [0, 1])
def test_a_game_in_which_someone_never_moved_changes_no_rating(api, ada, bob, moves):
    table = match(ada, bob)
    mover, other = (ada, bob) if ada.look(table)["legal_moves"] else (bob, ada)
    for _ in range(moves):
        mover.move(table).ok()
    other.do(table, "resign").ok()
    api.run_due()
    assert (rating_of(api, ada), rating_of(api, bob), ada.look(table)["rated"]) == (None, None, False)


class TestOnOneStore:
    @pytest.fixture
    def store(self, sqlite_store):
        return sqlite_store

    def beat(self, api, winner, address):
        loser = api.guest()
        set_player(api, loser, email=address)
        loser.do(played(winner, loser), "resign").ok()
        api.run_due()
        return rating_of(api, winner)

    def test_court_that_a_seat_slept_through_is_not_rated(self, api, ada, bob):
        cy = api.guest("Cy")
        set_player(api, cy, email="cy@example.org")
        table = api.start(ada, bob, cy, game="court", seconds_per_move=DAY)
        assert table["rated"]
        for player in (ada, bob):
            player.move(table).ok()
        api.wait(days=1, seconds=1)
        for player in (bob, cy):
            player.do(table, "resign").ok()
        api.run_due()
        assert (ada.look(table)["status"], api.get(f"/players/{ada.id}").ok()["ratings"]) == ("finished", {})

    @pytest.mark.parametrize("other", ["ada+2@gmail.com", "a.da@googlemail.com"])
    def test_a_game_between_accounts_of_one_inbox_is_casual(self, api, ada, bob, other):
        set_player(api, ada, email="ada@gmail.com")
        set_player(api, bob, email=other)
        challenge = ada.open_table(ME, {"kind": "player", "player_id": bob.id})
        table = played(ada, bob)
        bob.do(table, "resign").ok()
        api.run_due()
        assert (challenge["rated"], table["rated"], rating_of(api, ada)) == (False, False, None)

    def test_a_game_becomes_casual_if_its_players_come_to_share_an_inbox(self, api, ada, bob):
        table = played(ada, bob)
        set_player(api, bob, email=f"{ada.id}+2@example.org")
        bob.do(table, "resign").ok()
        api.run_due()
        assert (table["rated"], ada.look(table)["rated"], rating_of(api, ada)) == (True, False, None)

    def test_a_rating_is_provisional_until_five_inboxes_have_been_met(self, api, ada):
        spellings = ["c.y@gmail.com", *(f"cy+{n}@gmail.com" for n in range(6))]
        others = [f"{name}@example.org" for name in ("di", "ed", "fay", "gus")]
        assert [self.beat(api, ada, each)["provisional"] for each in spellings + others] == [True] * 10 + [False]

    @pytest.mark.parametrize(("opponents", "provisional"), [(1, True), (5, False)])
    def test_a_rating_that_kept_no_opponents_finds_them_at_its_next_game(self, api, ada, opponents, provisional):
        for n in range(5):
            self.beat(api, ada, f"cy{n % opponents}@example.org")
        set_player(api, ada, ratings={"kings-court": Rating(games=5)})
        assert not rating_of(api, ada)["provisional"]
        assert self.beat(api, ada, "cy0@example.org")["provisional"] is provisional
