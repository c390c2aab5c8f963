"""The real site's pages, as a browser without scripts, a search engine and a chat app get them."""

import json
import re
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree as ET

import png
import pytest

from chalicelib.games import GAMES
from chalicelib.local.server import serving
from chalicelib.pages.addresses import route_of
from chalicelib.pages.release import FOR_EVER
from chalicelib.store import StoreUnavailableError
from infra.site import this_release
from tests.harness import ME, OPEN, Api
from tests.tournaments.club import Club

from .client import fetch

PUBLIC = "https://court.example"
ENTRY = '<script type="module" src="/assets/main-'
HOSTILE = '"><script>\\1</title>'


@pytest.fixture
def url(local_services):
    settings = local_services.settings.model_copy(update={"public_url": PUBLIC})
    with serving(replace(local_services, settings=settings)) as address:
        yield address


@pytest.fixture
def api(local_services):
    return Api(local_services)


def text(url, path, status=200):
    answer = fetch(url, "GET", path)
    assert answer.status == status, path
    return answer.body.decode()


def preview(url, path):
    tags = re.findall(r'<meta property="og:(\w+)" content="([^"<>]*)">', text(url, path))
    return {name: unescape(content) for name, content in tags}


def test_every_page_in_the_sitemap_is_the_site_and_an_unknown_one_is_too_but_404(url):
    assert f"Sitemap: {PUBLIC}/sitemap.xml" in text(url, "/robots.txt")
    paths = [entry[0].text.removeprefix(PUBLIC) for entry in ET.fromstring(text(url, "/sitemap.xml"))]
    assert {"/", "/rules/court", "/rules/kings-court", "/lobby", "/api"} <= set(paths)
    assert "/account" not in paths
    assert all(ENTRY in text(url, path) for path in [*paths, "/lobby/", "/account", "/t/gone", "/p/gone/"])
    assert all(ENTRY in text(url, path, 404) for path in ("/nowhere", "/t/", "/t/a/b", "/rules/chess"))


def test_a_page_takes_its_code_from_files_that_never_change(url):
    named = re.findall(r'"(/[^"]+\.(?:js|css|wasm))"', text(url, "/") + text(url, "/analysis"))
    assert {*named} <= {*json.loads(text(url, "/files.json"))}
    assert {fetch(url, "GET", file).headers["Cache-Control"] for file in named} == {FOR_EVER}
    assert fetch(url, "GET", "/assets/main-00000000.js").status == 404


def test_every_game_has_a_view_to_preload():
    assert route_of("/t/ID", this_release().shell.routes).views.keys() == GAMES.keys()


def test_the_rules_have_a_preview_of_the_kind_that_chat_apps_draw(url):
    shown = preview(url, "/rules/court")
    assert (shown["type"], shown["title"]) == ("website", "The rules of Court")
    assert shown["description"].startswith("A card draft")
    assert '<meta name="twitter:card" content="summary">' in text(url, "/rules/court")


@pytest.mark.parametrize("path", ["/", *(f"/rules/{game}" for game in GAMES)])
def test_a_page_without_scripts_needs_nothing_that_it_cannot_have(url, path):
    [readable] = re.findall(r"<main>\s*<noscript>(.*)</noscript>", text(url, path), re.DOTALL)
    assert "<h1" in readable
    assert not re.search(r"<button| style=", readable)
    assert all(fetch(url, "GET", file).status == 200 for file in re.findall(r'(?:src|href)="(/[^"]*)"', readable))


def test_a_tables_link_shows_its_players_and_its_board_and_no_secret(url, api):
    ada, bob = api.guest(HOSTILE), api.guest("Bob")
    table = ada.open_table(ME | {"color": "black"}, OPEN)
    path = f"/t/{table['id']}"
    assert preview(url, path)["title"] == f"Play Kings Court with {HOSTILE}"
    assert table["invite"] not in text(url, path)
    assert "<script>" not in text(url, path)
    bob.do(table, "seats", {"invite": table["invite"]}).ok()
    ada.move(table, "b4-c4").ok()
    bob.do(table, "resign").ok()
    shown = preview(url, path)
    assert (shown["title"], shown["url"]) == (f"Kings Court: {HOSTILE} v Bob", PUBLIC + path)
    assert shown["description"] == f"{HOSTILE} won. Bob resigned."
    picture = fetch(url, "GET", shown["image"].removeprefix(PUBLIC))
    width, _, rows, _ = png.Reader(bytes=picture.body).asRGB()
    rank = list(rows)[width * 9 // 16]  # the fourth
    left, entered = (sum(rank[3 * x : 3 * x + 3]) for x in (width * 3 // 16, width * 5 // 16))
    assert entered < 200 < left


def test_a_tournaments_link_shows_its_name_and_its_winner_and_no_secret(url, api):
    club = Club(api, 2, name=HOSTILE)
    assert preview(url, club.path)["title"] == HOSTILE
    assert not any(secret in text(url, club.path) for secret in (club.invite, "<script>"))
    club.start().play_out()
    assert preview(url, club.path)["description"] == "A Kings Court round robin, organised by Olga. Won by Player 0."
    assert all(ENTRY in text(url, f"/tournaments/{name}") for name in ("new", "gone"))


def test_every_kind_of_page_bears_the_sites_own_name(local_services, ada):
    settings = local_services.settings.model_copy(update={"site_name": "Club <1>"})
    with serving(replace(local_services, settings=settings)) as url:
        for path in ("/", "/lobby", "/rules/court", f"/p/{ada.id}", "/t/gone", "/nowhere", "/offline.html"):
            assert "Club &lt;1&gt;</title>" in fetch(url, "GET", path).body.decode(), path
        assert fetch(url, "GET", "/manifest.json").json["name"] == "Club <1>"


def test_a_table_of_court_and_a_profile_have_names_and_a_picture(url, api, ada, bob):
    table = api.start(ada, bob, game="court")
    for path, title in ((f"/t/{table['id']}", "Court: Ada v Bob"), (f"/p/{ada.id}", "Ada")):
        shown = preview(url, path)
        assert shown["title"] == title
        assert fetch(url, "GET", shown["image"].removeprefix(PUBLIC)).headers["Content-Type"] == "image/png"
    ada.delete("/me").ok()
    assert preview(url, f"/p/{ada.id}") == {}


@pytest.mark.parametrize("name", ["kings-court/9-8.png", "court/8.png", "chess/8.png", "kings-court/", "%ff"])
def test_a_picture_of_nothing_is_404(url, name):
    assert fetch(url, "GET", f"/pictures/{name}").status == 404


def test_a_page_comes_without_its_preview_while_the_store_is_down(url, sqlite_store, monkeypatch):
    def fail(_keys):
        raise StoreUnavailableError

    monkeypatch.setattr(sqlite_store, "get", fail)
    assert ENTRY in text(url, "/t/any")
