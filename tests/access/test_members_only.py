"""What a members-only site gives away besides its routes' replies: through sockets, previews and robots.txt."""

import pytest

from chalicelib.errors import ApiError
from chalicelib.features.accounts.passes import make_passes
from chalicelib.features.live.delivery import TOLD_AT_ONCE
from chalicelib.local.server import serving
from chalicelib.players.storage import load_player
from tests.harness import BLITZ, ME, OPEN, Caller
from tests.limits.stated import with_settings
from tests.local.client import fetch
from tests.sockets import listen
from tests.tournaments.club import Club

from .scene import Scene


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


@pytest.fixture
def closed(api):
    return with_settings(api.services, sign_ups=False)


def test_the_site_says_whom_it_admits(api, closed):
    watched = with_settings(api.services, sign_ups=False, spectators=True)
    assert [site.get("/site").ok()["members_only"] for site in (api, closed, watched)] == [False, True, False]


def test_a_stranger_cannot_tell_which_tables_and_players_exist(api, closed, ada, bob):
    table = api.start(ada, bob)
    paths = [f"/tables/{table['id']}", "/tables/none", f"/players/{ada.id}", "/players/none"]
    assert len({closed.get(path).text for path in paths}) == 1


def test_a_stranger_s_socket_from_before_the_site_closed_hears_nothing(api, closed, ada, bob):
    table = api.start(ada, bob)
    socket, unused = listen(api, api, f"table:{table['id']}"), api.post("/live").ok()["url"]
    closed.holder(ada.token).move(table).ok()
    assert (socket.take(), socket.is_open) == ([], False)
    with pytest.raises(ApiError):
        closed.services.sockets.connect(closed.services, unused)


@pytest.mark.parametrize("crowd", [0, TOLD_AT_ONCE], ids=["told at once", "told by a job"])
def test_a_table_token_s_socket_hears_of_its_table_alone(api, closed, providers, crowd):
    scene = Scene(api, providers, "playing")
    other = api.start(scene.bob, scene.cy)
    ada, bob, link = (closed.holder(each.token) for each in (scene.ada, scene.bob, scene.caller("table")))
    topics = ["lobby", f"table:{other['id']}", f"player:{bob.id}"]
    *_, member = [listen(closed, ada, *topics) for _ in range(crowd + 1)]
    socket = listen(closed, link, *topics)
    listen(closed, bob)
    bob.open_table(ME, OPEN, listed=True, clock=BLITZ)
    bob.move(other).ok()
    closed.run_due()
    assert ({update["type"] for update in member.take()}, socket.take()) == ({"lobby", "player", "table"}, [])
    ada.move(scene.table).ok()
    assert [update["table_id"] for update in socket.take()] == [scene.table["id"]]


def test_a_pass_shows_its_own_table_without_making_a_token(api, closed, ada, bob):
    table, other = api.start(ada, bob), api.start(ada, bob)
    before = load_player(api.services, ada.id)
    passes, write = make_passes(api.services, before, [table["id"]])
    api.services.store.write([write])
    body = {"pass": passes[table["id"]]}
    shown = closed.do(table, "sessions/preview", body).ok()
    assert (shown["player_id"], shown["table"]["id"], shown["table"]["you"]) == (ada.id, table["id"], None)
    assert load_player(api.services, ada.id) == before
    assert closed.do(other, "sessions/preview", body).status == 401
    ada.delete("/sessions").ok()
    assert closed.do(table, "sessions/preview", body).status == 401


def test_a_table_token_follows_its_table_to_the_rematch(api, closed, providers):
    scene = Scene(api, providers, "finished")
    link = Caller(closed.gateway, scene.caller("table").token)
    rematch = scene.bob.do(scene.table, "rematch").ok()
    assert link.look(rematch)["invited"]


@pytest.mark.parametrize("spectators", [False, True])
def test_previews_name_nobody_and_robots_get_nothing_unless_spectators_may_read(api, spectators):
    club, zelda = Club(api, 0, name="Zelda’s cup"), api.guest("Zelda")
    table = api.start(zelda, api.guest())
    paths = [f"/t/{table['id']}", f"/review/{table['id']}", f"/p/{zelda.id}", club.path]
    with serving(with_settings(api.services, sign_ups=False, spectators=spectators).services) as url:
        pages = [fetch(url, "GET", path).body.decode() for path in paths]
        front, robots = (fetch(url, "GET", path).body.decode() for path in ("/", "/robots.txt"))
    assert ["Zelda" in page for page in pages] == [spectators] * 4
    assert ("/pictures/" in pages[0]) == spectators
    assert (robots == "User-agent: *\nDisallow: /\n") != spectators
    assert "This site is for its members" in front
    assert "sign-up" not in front.lower()
