"""Tournaments, from the form to the podium."""

import csv
import re
from datetime import UTC, datetime, timedelta

import segno
from playwright.sync_api import expect

from .helpers import DESKTOP
from .test_hostile_text import LINE, NAME, shows_as_text

DARK_SQUARES = """(code, side) => Array.from({length: side}, (_, y) => Array.from({length: side},
    (_, x) => Number(code.querySelector("path").isPointInFill(new DOMPoint(x + 0.5, y + 0.5)))))"""


def region(visitor, name):
    return visitor.page.get_by_role("region", name=name, exact=True)


def tournament(api, organiser, players, **settings):
    made = api(
        "POST",
        "/tournaments",
        organiser,
        {"name": "Cup", "game": "kings-court", "format": "round_robin", "seconds_per_move": 86_400} | settings,
    )
    for player in players:
        api("POST", f"/tournaments/{made['id']}/players", player, {"invite": made["invite"]})
    return f"/tournaments/{made['id']}"


def test_an_evening_of_four(visit, api):
    ada = visit("/tournaments")
    ada.link("New tournament").click()
    ada.page.get_by_label("Its name").fill("Club evening")
    ada.page.get_by_label("Your name").fill("Ada")
    ada.page.get_by_label("10+5").check()
    ada.page.get_by_label("Break between rounds").select_option(label="None")
    ada.check_accessibility()
    ada.button("Open the tournament").click()
    link = ada.page.get_by_label("Invite link").input_value()
    path = re.search(r"/tournaments/\w+", link)[0]
    expect(ada.button("Start the tournament")).to_be_disabled()
    ada.button("QR code").click()
    matrix = [list(row) for row in segno.make_qr(link, error="m").matrix]
    assert ada.page.get_by_role("img", name="QR code").evaluate(DARK_SQUARES, len(matrix)) == matrix
    ada.confirm("Close")

    people = {"Ada": ada}
    for name in ("Bo", "Cy", "Di"):
        people[name] = visitor = visit(link[link.index(path) :], sockets=name != "Di")
        visitor.page.get_by_label("Your name").fill(name)
        visitor.button("Join").click()
        expect(region(visitor, "You")).to_contain_text("You are in")
    screen = visit(f"{path}?projector", viewport=DESKTOP)
    ada.check_accessibility()
    ada.button("Start the tournament").click()
    ada.confirm("Start")

    for number in (1, 2, 3):
        expect(screen.page.get_by_text(f"Round {number} of 3")).to_be_visible()
        view = api("GET", path)
        names = {line["player_id"]: line["name"] for line in view["standings"]}
        for game in view["schedule"][-1]["games"]:
            black, white = (people[names[player_id]] for player_id in game["players"])
            for visitor in (black, white):
                visitor.page.wait_for_url(f"**/t/{game['table_id']}")
            if number == 1:
                board = screen.page.locator(f".tournament-boards a[href$='{game['table_id']}']")
                black.play("b4-c4")
                expect(board.locator(".to-move")).to_contain_text(names[game["players"][1]])
            loser = people[max(names[player_id] for player_id in game["players"])]
            loser.button("Resign").click()
            loser.confirm("Resign")

    for visitor in people.values():
        visitor.page.wait_for_url(f"**{path}")
    for visitor in (ada, screen):
        expect(visitor.page.get_by_role("list", name="Podium").get_by_role("link")).to_have_text(["Ada", "Bo", "Cy"])
    expect(region(people["Di"], "You")).to_have_text("You finished 4th, with 0 points")
    expect(region(screen, "Cross-table").get_by_role("row").nth(2).get_by_role("cell")).to_have_text(
        ["2", "0", "", "1", "1", "2"]
    )
    ada.check_accessibility()
    for control, check in [
        (
            ada.button("Standings as CSV"),
            lambda text: [row[1] for row in csv.reader(text.splitlines())][1:] == [*people],
        ),
        (ada.button("All games"), lambda text: text.count('[Event "Club evening"]') == 6),
    ]:
        with ada.page.expect_download() as download:
            control.click()
        assert check(download.value.path().read_text(encoding="utf-8"))
    ada.page.get_by_role("list", name="Podium").get_by_role("link", name="Ada").click()
    expect(ada.page.get_by_role("link", name="Club evening")).to_contain_text("1st")


def test_an_organiser_runs_a_league_whose_names_stay_text(visit, api):
    hostile, bo, cy = (api.guest(name) for name in (NAME, "Bo", "Cy"))
    path = tournament(api, hostile, [hostile, bo, cy], name=NAME, format="swiss", rounds=9, listed=True, holidays=False)
    organiser = visit(path, hostile)
    page = organiser.page

    def fill_in(opener, verb, **fields):
        organiser.button(opener).click()
        for label, value in fields.items():
            page.get_by_role("dialog").get_by_role("combobox", name=label).select_option(**value)
        assert organiser.fits()
        organiser.confirm(verb)
        expect(page.get_by_role("dialog")).to_have_count(0)

    shows_as_text(organiser, "No holidays")
    organiser.button("Post a notice").click()
    page.get_by_role("textbox", name="Notice").fill(LINE)
    organiser.confirm("Post")
    shows_as_text(organiser, LINE)
    fill_in("Add the engine", "Add", Level={"label": "Level 1"})
    fill_in("Start the tournament", "Start")
    shows_as_text(organiser, "Round 1 of 3")
    organiser.button("Pause before the next round").click()
    shows_as_text(organiser, "2 games to finish, then a pause")
    organiser.check_accessibility()
    fill_in("Settle a game", "Settle", Game={"label": f"{NAME} v Cy"}, Result={"label": f"{NAME} wins"})
    fill_in("Remove a player", "Remove", Player={"label": "Bo"})
    shows_as_text(organiser, "Paused by the organiser")
    organiser.button("Resume").click()

    organiser.link("Play Engine, level 1").click()
    expect(organiser.button("Resign")).to_be_visible()
    expect(organiser.button("Offer a draw")).to_be_visible()
    expect(organiser.button("Hint")).to_have_count(0)
    organiser.link("Tournament standings").click()
    fill_in("Cancel it", "Cancel the tournament")
    shows_as_text(organiser, "The organiser cancelled this tournament.")

    won = tournament(api, hostile, [hostile, bo], name=NAME, listed=True)
    [table_id] = api("POST", f"{won}/start", hostile)["schedule"][0]["tables"]
    api("POST", f"/tables/{table_id}/resign", bo)
    page.goto(won)
    shows_as_text(organiser, within=".podium")
    page.goto("/tournaments")
    shows_as_text(organiser, f"Won by {NAME}")
    organiser.check_accessibility()


def test_a_lost_reply_opens_no_second_tournament_and_a_name_being_typed_survives_a_newcomer(visit, api):
    olga = api.guest("Olga")
    organiser = visit("/tournaments/new", olga)
    organiser.expect_errors("ERR_FAILED")
    organiser.page.route("**/api/v1/tournaments", lambda route: (route.fetch(), route.abort()), times=1)
    organiser.page.get_by_label("Its name").fill("Cup")
    organiser.button("Open the tournament").click()
    expect(organiser.page.get_by_role("alert")).to_contain_text("cannot be reached")
    organiser.button("Open the tournament").click()
    link = organiser.page.get_by_label("Invite link").input_value()
    [made] = api("GET", "/me/tournaments", olga)["items"]

    newcomer = visit(link[link.index("/tournaments/") :])
    newcomer.page.get_by_label("Your name").fill("Bo")
    api("POST", f"/tournaments/{made['id']}/players", api.guest("Cy"), {"invite": link.partition("=")[2]})
    expect(region(newcomer, "Standings")).to_contain_text("Cy")
    newcomer.button("Join").click()
    expect(region(organiser, "Standings")).to_contain_text("Bo")
    newcomer.page.reload()
    newcomer.button("Withdraw").click()
    expect(region(organiser, "Standings")).not_to_contain_text("Bo")


def test_a_start_time_names_its_zone_and_an_open_dialog_follows_the_server(visit, api):
    olga, bo = api.guest("Olga"), api.guest("Bo")
    start = (datetime.now(UTC) + timedelta(days=2)).replace(hour=12, minute=0, second=0, microsecond=0)
    path = tournament(api, olga, [olga, bo], starts_at=start.isoformat())
    organiser = visit("/tournaments", olga, timezone_id="Asia/Tokyo")
    page = organiser.page
    expect(page.get_by_role("link", name="Cup")).to_contain_text("21:00 GMT+9")
    page.get_by_role("link", name="Cup").click()
    expect(page.locator(".tournament-stage")).to_contain_text("21:00 GMT+9")

    organiser.button("Settings").click()
    expect(page.get_by_role("dialog")).to_contain_text("your own time zone, Asia/Tokyo")
    page.get_by_label("Start by itself at").fill(f"{start:%Y-%m-%d}T22:30")
    api("PATCH", path, olga, {"name": "Shield"})
    expect(page.get_by_label("Its name")).to_have_value("Shield")
    organiser.confirm("Save")
    expect(page.locator(".tournament-stage")).to_contain_text("22:30 GMT+9")
    assert datetime.fromisoformat(api("GET", path)["starts_at"]) == start + timedelta(minutes=90)

    organiser.button("Start the tournament").click()
    api("POST", f"{path}/start", olga)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_after_a_fast_game_a_player_may_stay_and_is_still_taken_to_the_next(visit, api):
    ada, bo = api.guest("Ada"), api.guest("Bo")
    path = tournament(api, ada, [ada, bo], seconds_per_move=300, double=True, break_seconds=0)
    [first] = api("POST", f"{path}/start", ada)["schedule"][0]["tables"]
    api("PATCH", path, ada, {"paused": True})
    player = visit(path, bo)
    player.page.wait_for_url(f"**/t/{first}")
    expect(player.link("Tournament standings")).to_be_visible()
    api("POST", f"/tables/{first}/resign", ada)
    player.button("Stay here").click()
    expect(player.link("Back to the standings")).to_be_focused()
    api("PATCH", path, ada, {"paused": False})
    player.page.wait_for_url(lambda url: "/t/" in url and first not in url)
