"""A move whose fate is in doubt, as a player meets it. The outbox's own cases are in outbox.test.ts."""

import json
import re
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from chalicelib.local.embedded import open_services
from chalicelib.local.server import listen, serving
from chalicelib.settings import Settings

from .helpers import QUICK_ENGINE, Api, Visitor

IN_DOUBT = "Your move is not confirmed"
ANOTHER_STANDS = "Another had been made for that turn, and it stands"
both_games = pytest.mark.parametrize("game", ["kings-court", "court"])


class Scene:
    """Ada at her first move, over a connection that a test can break."""

    def __init__(self, visit, api, game, site="", against=None, terms=None, **options):
        self.api, self.game = api, game
        if against:
            self.ada = api.guest()
            self.id = api.table(self.ada, against, game=game)["id"]
        else:
            self.ada, self.bo, self.id = api.match(game=game, **terms or {})
        legal = api.view(self.id, self.ada)["legal_moves"]
        self.move, self.other = legal[:2] if game == "court" else ("b4-c4", "c1xc3")
        self.visitor = visit("offline.html" if site else f"/t/{self.id}", self.ada, **options)
        self.page, self.status = self.visitor.page, self.visitor.status
        if site:
            self.page.goto(f"{site}/t/{self.id}")
        self.visitor.expect_errors("net::ERR_", "409")
        self.page.context.route("**/api/**", self._carry)
        self.moves = self.others = "pass"
        self.hung = []
        expect(self.status).to_contain_text("Your move")

    def _carry(self, route):
        way = self.moves if route.request.url.endswith("/moves") else self.others
        if way == "pass":
            route.continue_()
        elif way == "hang":
            self.hung.append(route)
        else:
            if way == "lose the reply":
                self.api("POST", f"/tables/{self.id}/moves", self.ada, route.request.post_data_json)
            route.abort()

    def connect(self, moves="pass", others="pass"):
        self.moves, self.others = moves, others

    def hang_up(self):
        for route in self.hung:
            route.abort()

    def play(self, move=None):
        if self.game == "court":
            self.page.locator(f'[data-card="{move or self.move}"]').click()
            self.page.get_by_role("button", name=re.compile("^Take ")).click()
        else:
            self.visitor.play(move or self.move)

    def play_into_doubt(self, moves="fail", others="pass"):
        self.connect(moves, others)
        self.play()
        expect(self.status).to_contain_text(IN_DOUBT)

    def standing(self):
        """Ada's moves, as the server has them."""
        table = self.api.view(self.id, self.ada)
        shown = [entry["move"] for entry in table["history"] if entry["seat"] == table["you"]]
        return shown + ([table["state"]["picked"]] if table["state"].get("picked") else [])

    def stored(self):
        return self.page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('kingscourt.move.'))")

    def is_played(self):
        self.visitor.was_told("Your move was played")
        assert self.standing() == [self.move]
        assert self.stored() == []


@both_games
def test_a_move_whose_reply_was_lost_is_in_doubt_and_then_found_played(visit, api, game):
    scene = Scene(visit, api, game)
    scene.play_into_doubt("lose the reply", "fail")
    expect(scene.status).to_contain_text("It may have arrived")
    scene.visitor.check_accessibility()
    scene.connect(moves="fail")  # so only the table can tell
    scene.is_played()
    expect(scene.status).to_contain_text("Waiting for Bo")


def test_a_move_that_was_stopped_too_late_stands_and_the_page_says_so(visit, api):
    scene = Scene(visit, api, "kings-court")
    scene.play_into_doubt("lose the reply", "fail")
    scene.visitor.button("Stop").click()
    expect(scene.status).to_contain_text("If it did arrive, it stands")
    scene.visitor.sees("c4", "empty")
    scene.connect()
    scene.visitor.wake()
    expect(scene.status).to_contain_text("Your move had already arrived, so it stands")
    scene.visitor.button("OK").click()
    expect(scene.status).not_to_contain_text("arrived")
    assert scene.stored() == []


def test_the_engine_is_thinking_once_the_table_shows_that_the_move_arrived(visit, api):
    scene = Scene(visit, api, "kings-court", against=QUICK_ENGINE, sockets=False)
    table = api.view(scene.id, scene.ada)
    history = [{"turn": 0, "seat": 0, "move": scene.move}]
    scene.connect(moves="hang")
    scene.play()
    scene.visitor.answer_with(
        table | {"turn": 1, "to_move": [1], "legal_moves": [], "history": history, "history_count": 1}
    )
    expect(scene.status).to_contain_text("Engine is thinking")
    assert scene.stored() == []
    scene.hang_up()


def test_a_move_made_while_the_server_is_down_is_played_when_it_is_back(visit, tmp_path, providers):
    settings = Settings(**providers.settings)
    with ExitStack() as stack:
        site = stack.enter_context(serving(open_services(tmp_path, settings, stack)))
        scene = Scene(visit, Api(site), "court", site)
    scene.play_into_doubt("pass")
    with ExitStack() as stack:
        stack.enter_context(serving(open_services(tmp_path, settings, stack), listen(port=urlsplit(site).port)))
        scene.is_played()
        expect(scene.status).to_contain_text("Waiting for Bo")
        expect(scene.page.get_by_text("No connection")).to_have_count(0)


def test_an_unsent_move_survives_a_reload_and_goes_on_from_another_page(visit, api):
    scene = Scene(visit, api, "kings-court")
    scene.play_into_doubt()
    scene.page.reload()
    expect(scene.status).to_contain_text(IN_DOUBT)
    scene.visitor.sees("c4", "black")
    scene.visitor.go("/learn")
    scene.visitor.was_told("not confirmed yet")
    assert scene.standing() == []
    scene.connect()
    scene.is_played()


def test_a_move_that_version_0_2_0_left_unsent_goes_from_any_page(visit, api):
    ada, _, table_id = api.match()
    unsent = json.dumps({"move": "b4-c4", "turn": 0, "at": round(1000 * (time.time() - 60)), "isListed": True})
    visitor = visit("offline.html", ada)
    visitor.page.evaluate("([key, move]) => localStorage[key] = move", [f"kingscourt.move.{table_id}.0", unsent])
    visitor.page.goto("/learn")
    visitor.was_told("Your move was played")
    assert api.moves(table_id) == ["b4-c4"]


def test_two_tabs_share_one_unsent_move(visit, api):
    scene = Scene(visit, api, "kings-court")
    second = Visitor(scene.page.context.new_page())
    second.page.goto(f"/t/{scene.id}")
    scene.play_into_doubt()
    second.sees("c4", "black")
    second.button("Stop").click()
    scene.visitor.sees("c4", "empty")
    scene.play(scene.other)
    second.sees("c3", "black")
    scene.page.close()
    scene.connect()
    expect(second.status).to_contain_text("Waiting for Bo")
    assert scene.standing() == [scene.other]


def test_when_another_tabs_move_wins_the_tab_that_lost_says_so(visit, api):
    scene = Scene(visit, api, "kings-court")
    scene.connect(moves="hang")
    scene.play()
    second = scene.page.context.new_page()
    second.goto("/offline.html")
    # As a tab does that moves in the same instant, before it has heard of the first move.
    rival = json.dumps({"move": scene.other, "turn": 0, "at": round(1000 * time.time()), "isListed": True})
    second.evaluate("([key, move]) => localStorage[key] = move", [f"kingscourt.move.{scene.id}.0", rival])
    scene.visitor.sees("c3", "black")
    api.move(scene.id, scene.ada, scene.other)
    expect(scene.status).to_contain_text(ANOTHER_STANDS)
    scene.visitor.sees("c4", "empty")
    scene.hang_up()


def test_an_old_move_goes_as_soon_as_any_request_succeeds(visit, api):
    scene = Scene(visit, api, "kings-court")
    clock = scene.page.clock
    clock.install(time=0)
    clock.pause_at(3600)
    scene.play_into_doubt("fail", "fail")
    clock.fast_forward("59:00")  # by now its own tries are 30 s apart
    clock.run_for(1000)
    scene.connect()
    with scene.page.expect_request_finished(lambda request: request.url.endswith("/record")):
        scene.visitor.button("Record").click()
    expect(scene.page.get_by_role("dialog")).to_be_visible()
    clock.run_for(1000)
    scene.is_played()


def test_a_pick_is_sent_only_as_the_player_who_made_it(visit, api):
    scene, senders = Scene(visit, api, "court", sockets=False), set()
    scene.play_into_doubt()

    def return_as(player):
        scene.page.goto("/offline.html")
        scene.page.evaluate("(player) => localStorage['kingscourt.identity'] = JSON.stringify(player)", player)
        scene.connect()
        scene.page.goto(f"/t/{scene.id}")

    scene.page.on("request", lambda sent: sent.url.endswith("/moves") and senders.add(sent.headers["authorization"]))
    scene.page.clock.install()
    return_as(scene.bo)
    expect(scene.status.get_by_role("heading")).to_have_text("Your move")
    for _ in range(2):
        with scene.page.expect_response(f"**/tables/{scene.id}"):
            scene.page.clock.fast_forward(3000)
    return_as(scene.ada)
    scene.is_played()
    assert senders == {f"Bearer {scene.ada['token']}"}


def test_a_move_in_a_borrowed_seat_waits_for_that_seat_and_says_so(visit, api, verify, mail):
    lu = verify(api.guest("Lu"))
    seats = [{"kind": "me", "color": "white"}, {"kind": "player", "player_id": lu["id"]}]
    table_id = api("POST", "/tables", api.guest("Bo"), {"game": "kings-court", "seats": seats})["id"]
    link = mail("Invitation").find(r"(#/t/\S+)")
    api("POST", f"/tables/{table_id}/seats", lu)
    visitor = visit(link, api.guest("Cy"))
    visitor.expect_errors("net::ERR_")
    visitor.page.route("**/moves", lambda route: route.abort())
    visitor.button("Continue as Lu").click()
    visitor.play("b4-c4")
    expect(visitor.status).to_contain_text(IN_DOUBT)
    visitor.go("/learn")
    visitor.was_told("It waits until you take that seat again")
    visitor.page.goto(f"/t/{table_id}")
    expect(visitor.button("Continue as Lu")).to_be_visible()
    visitor.page.unroute_all()
    assert api.moves(table_id) == []
    visitor.button("Continue as Lu").click()
    expect(visitor.status).to_contain_text("Waiting for Bo")
    assert api.moves(table_id) == ["b4-c4"]


@both_games
def test_under_a_fast_clock_no_notice_moves_the_board_or_the_hand(visit, api, game):
    scene = Scene(visit, api, game, terms={"seconds_per_move": 1800}, viewport={"width": 360, "height": 560})
    surface = scene.page.locator(".board, .court-cards").first
    scene.page.evaluate("document.fonts.ready")
    place = surface.bounding_box()
    api("POST", f"/tables/{scene.id}/chat", scene.bo, {"text": "Hurry"})
    expect(scene.visitor.button("1 new message")).to_be_visible()
    assert surface.bounding_box() == pytest.approx(place, abs=0.5)
    if game == "kings-court":
        api("POST", f"/tables/{scene.id}/draw", scene.bo, {"action": "offer"})
        expect(scene.visitor.button("Decline")).to_be_in_viewport(ratio=1)
        assert surface.bounding_box() == pytest.approx(place, abs=0.5)
        scene.visitor.check_small_screens()
    scene.play_into_doubt("fail", "fail")
    expect(scene.page.get_by_text("No connection")).to_be_visible()
    assert surface.bounding_box() == pytest.approx(place, abs=0.5)
    expect(scene.visitor.button("Stop")).to_be_in_viewport(ratio=1)
    scene.visitor.check_small_screens()
