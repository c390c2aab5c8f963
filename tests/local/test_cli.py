"""The command, run as a person would run it."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest

from chalicelib import engine
from chalicelib.context import utc_now
from chalicelib.jobs.services import Services
from chalicelib.local import serve
from chalicelib.local.folders import DATABASE
from chalicelib.local.server import listen, serving
from chalicelib.store.sqlite import SqliteStore

from .client import KINGSCOURT, ROOT, call, environment, eventually, fetch, guest, server_process

MIDDLE_GAME = "wb1bw2b/bww1bww1/wbw1wbb1/bw5w/wb3b2/bw3b1w/wbwbw2b/bwbwbwbw b 3"  # in no book, and far from decided


def kingscourt(*arguments, stdin="", **settings):
    command, env = [*KINGSCOURT, *map(str, arguments)], environment(**settings)
    return subprocess.run(
        command, cwd=ROOT, env=env, input=stdin, capture_output=True, text=True, timeout=30, check=False
    )


def complaint(result):
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    return result.stderr


def table_with_engine(url, token, think_ms, **options):
    seats = [{"kind": "me", "color": "black"}, {"kind": "engine", "think_ms": think_ms}]
    return call(url, "POST", "/tables", {"game": "kings-court", "seats": seats, **options}, token)


def play(url, token, table):
    move = {"move": table["legal_moves"][0], "turn": table["turn"]}
    return call(url, "POST", f"/tables/{table['id']}/moves", move, token)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_serve_prints_its_address_and_stops_cleanly(tmp_path, stop):
    with server_process(tmp_path / "new" / "data") as (process, url):
        assert fetch(url, "GET", "/").status == 200
        guest(url)
        process.send_signal(stop)
        assert process.wait(10) == 0
    assert (tmp_path / "new" / "data" / DATABASE).exists()
    assert not list(tmp_path.rglob("*-wal"))


def test_a_printed_sign_in_link_leads_to_the_running_site(tmp_path):
    with server_process(tmp_path) as (_, url):
        printed = kingscourt("sign-in-link", "ada@example.com", "--data", tmp_path).stdout.strip()
        session = call(url, "POST", "/sessions", {"code": printed.removeprefix(f"{url}/#/sign-in?code=")})
        assert call(url, "GET", "/me", None, session["token"])["email"] == "ada@example.com"


def test_an_acknowledged_move_survives_kill_9(tmp_path):
    with server_process(tmp_path) as (process, url):
        token = guest(url)
        table = play(url, token, table_with_engine(url, token, think_ms=10))
        process.kill()
    with server_process(tmp_path) as (_, url):
        assert call(url, "GET", f"/tables/{table['id']}", token=token) == table
        assert play(url, token, table)["turn"] == 4


def test_if_the_server_dies_while_the_engine_thinks_its_move_is_made_later(tmp_path):
    with server_process(tmp_path) as (process, url), ThreadPoolExecutor() as pool:
        token = guest(url)
        table = table_with_engine(url, token, think_ms=1500, position=MIDDLE_GAME)
        path = f"/tables/{table['id']}"
        unanswered = pool.submit(play, url, token, table)
        eventually(lambda: call(url, "GET", path)["turn"] == 1)
        process.kill()
        assert isinstance(unanswered.exception(), ConnectionError)
    ahead = timedelta(0)
    with closing(SqliteStore(tmp_path / DATABASE)) as store:
        services = Services(store=store, clock=lambda: utc_now() + ahead)
        with serving(services) as url:
            assert call(url, "GET", path)["to_move"] == [1]
            ahead = timedelta(seconds=20)
            eventually(lambda: call(url, "GET", path)["turn"] == 2)
            assert [entry["seat"] for entry in call(url, "GET", path)["history"]] == [0, 1]


def test_a_busy_port_is_explained(tmp_path):
    with listen() as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in complaint(kingscourt("serve", "--port", port, "--data", tmp_path))


def test_a_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot keep games in" in complaint(kingscourt("serve", "--port", 0, "--data", tmp_path / "file" / "data"))


def test_a_bad_setting_is_named(tmp_path):
    result = kingscourt("serve", "--port", 0, "--data", tmp_path, KINGSCOURT_PUBLIC_URL="example")
    assert "KINGSCOURT_PUBLIC_URL" in complaint(result)


@pytest.mark.parametrize("backend", ["compiled", "python"])
def test_start_up_says_so_if_the_python_search_plays(monkeypatch, capsys, tmp_path, backend):
    monkeypatch.setattr(engine, "backend", lambda: backend)
    serve._announce("http://127.0.0.1:8000", tmp_path)
    assert ("Python search" in capsys.readouterr().err) == (backend == "python")


def test_the_engine_command_speaks_ugi():
    assert kingscourt("engine", stdin="ugi\nisready\nquit\n").stdout.splitlines()[-2:] == ["ugiok", "readyok"]


def test_the_engine_command_loads_nothing_of_the_server():
    code = "import sys, chalicelib.local.cli, chalicelib.engine.kings_court.ugi; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"chalice", "pydantic", "uvicorn", "sqlite3"} & set(loaded)
