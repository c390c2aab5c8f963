import gzip
import re
import shutil
from types import SimpleNamespace
from unittest.mock import patch

import brotli
import pytest

from chalicelib.api.headers import SECURITY_HEADERS
from chalicelib.local import site as served
from chalicelib.local.earlier_assets import RELEASES_KEPT
from chalicelib.local.folders import SITE
from chalicelib.local.server import serving
from chalicelib.pages.release import CONTENT_TYPES
from tests.harness import Api

from .builds import write_build
from .client import connect, fetch, send

SCRIPT = b"export const court = [];\n" * 200


def test_the_front_page_is_served_with_the_security_headers(url):
    page = fetch(url, "GET", "/?from=mail")
    assert (page.status, b"<title>Kings Court</title>" in page.body) == (200, True)
    assert page.headers["Content-Type"] == "text/html; charset=utf-8"
    for answer in (page, fetch(url, "GET", "/nothing"), fetch(url, "GET", "/api/v1/health")):
        assert {name: answer.headers[name] for name in SECURITY_HEADERS} == SECURITY_HEADERS
    assert "unsafe" not in page.headers["Content-Security-Policy"].replace("'wasm-unsafe-eval'", "")


def test_a_file_is_sent_again_only_when_it_has_changed(url, site):
    first = fetch(url, "GET", "/")
    assert first.headers["Cache-Control"] == "no-cache"
    known = {"If-None-Match": first.headers["ETag"]}
    assert fetch(url, "GET", "/", headers=known).status == 304
    write_build(site, "new")
    assert b"main-new.js" in fetch(url, "GET", "/", headers=known).body


def preloads(url, path):
    head = fetch(url, "GET", path).body.decode().partition("</head>")[0]
    return re.findall(r'<link rel="(?:module)?preload"[^>]* href="/assets/(\w+)-', head)


def test_a_page_preloads_all_that_its_first_screen_imports_and_a_table_its_games_view(url, local_services):
    api = Api(local_services)
    table = api.start(api.guest("Ada"), api.guest("Bob"), game="court")
    assert preloads(url, "/analysis") == ["shared", "analysis", "panel", "board", "kernel"]
    assert preloads(url, f"/t/{table['id']}") == ["shared", "table", "view"]
    assert preloads(url, "/t/gone") == ["shared", "table"]
    assert preloads(url, "/") == ["shared"]  # the rest depends on the fragment


def test_a_tab_keeps_its_assets_through_the_next_few_upgrades(local_services, site, tmp_path):
    def status_after_upgrade(release):
        write_build(site, release)
        with serving(local_services, site=site, archive=tmp_path / "archive") as url:
            return fetch(url, "GET", "/assets/table-r0.js").status

    statuses = [status_after_upgrade(f"r{number}") for number in range(RELEASES_KEPT + 1)]
    assert statuses == [200] * RELEASES_KEPT + [404]


def test_the_site_is_served_where_earlier_assets_cannot_be_kept(local_services, site):
    with serving(local_services, site=site, archive=site / "routes.json") as url:
        assert "immutable" in fetch(url, "GET", "/assets/main-first.js").headers["Cache-Control"]


def test_with_no_build_the_api_works_and_pages_say_so_until_there_is_one(local_services, tmp_path):
    with serving(local_services, site=tmp_path / "dist") as url:
        page = fetch(url, "GET", "/")
        assert (page.status, b"`./run` builds the site" in page.body) == (503, True)
        assert fetch(url, "GET", "/api/v1/health").status == 200
        write_build(tmp_path / "dist")
        assert fetch(url, "GET", "/").status == 200
        shutil.rmtree(tmp_path / "dist")  # as a build begins by doing
        assert fetch(url, "GET", "/").status == 200


def test_a_flood_of_pages_does_not_scan_the_folder_each_time(monkeypatch, request):
    now = [0]
    monkeypatch.setattr(served, "time", SimpleNamespace(monotonic=lambda: now[0]))
    with patch.object(served, "site_files", wraps=served.site_files) as scan:
        url = request.getfixturevalue("url")
        assert {fetch(url, "GET", "/").status for _ in range(served.SCANS_A_MINUTE + 5)} == {200}
        assert scan.call_count == served.SCANS_A_MINUTE
        now[0] += 60
        fetch(url, "GET", "/")
        assert scan.call_count == served.SCANS_A_MINUTE + 1


@pytest.mark.parametrize(
    ("accepted", "coding"),
    [
        ("gzip, deflate, br", "br"),
        ("gzip, deflate", "gzip"),
        ("br;q=0, GZIP;q=0.5", "gzip"),
        ("gzip;q=0", None),
        ("gzip;q=0.0", None),
        ("", None),
    ],
)
def test_a_script_is_compressed_for_those_who_accept_it(url, site, accepted, coding):
    (site / "böard one.js").write_bytes(SCRIPT)
    fetch(url, "GET", "/")  # opening a page picks new files up
    answer = fetch(url, "GET", "/b%C3%B6ard%20one.js", headers={"Accept-Encoding": accepted})
    assert answer.headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert answer.headers["Vary"] == "Accept-Encoding"
    assert answer.headers["Content-Encoding"] == coding
    assert {"br": brotli.decompress, "gzip": gzip.decompress, None: bytes}[coding](answer.body) == SCRIPT


def test_head_gives_the_headers_alone_and_pages_cannot_be_posted_to(url):
    with connect(url) as connection:
        assert send(connection, "HEAD", "/").headers["Content-Length"] == str(len(fetch(url, "GET", "/").body))
        assert send(connection, "POST", "/", "text").status == 405


def test_nothing_outside_the_site_or_hidden_in_it_is_served(url, site):
    secret = site.parent / "secret.txt"
    for file in (secret, site / ".hidden.txt", site / "notes.py"):
        file.write_text("secret")
    (site / "link.txt").symlink_to(secret)
    (site / "folder.js").mkdir()
    fetch(url, "GET", "/")
    escapes = ["/../secret.txt", "/%2e%2e/secret.txt", "/..%2fsecret.txt", "/..\\secret.txt", f"/{secret}", "/link.txt"]
    oddities = ["/.hidden.txt", "/notes.py", "/folder.js", "/%00.js", "/%ff.js", f"/{'x' * 5000}.js", "/index.html/x"]
    assert dict.fromkeys(escapes + oddities, 404) == {
        path: fetch(url, "GET", path).status for path in escapes + oddities
    }


def test_every_file_of_the_real_site_has_a_content_type():
    suffixes = {file.suffix for file in SITE.rglob("[!.]*") if file.is_file()}
    assert ".js" in suffixes
    assert suffixes <= CONTENT_TYPES.keys()
