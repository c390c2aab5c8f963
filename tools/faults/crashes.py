"""The real server under load, killed or left with no room on its disk. Each check returns what went wrong."""

from __future__ import annotations

import resource
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from chalicelib.context import Context
from chalicelib.local.folders import DATABASE
from chalicelib.store.sqlite import SqliteStore
from tools.load.busy import MIDDLE_GAME
from tools.load.crowd import Crowd, wait_until
from tools.load.server import Connection, Json, Server, server_process

from .invariants import check_table
from .ledger import Claims, Move

PICKED_UP_SECONDS = 60
ROOM_LEFT = 50_000  # bytes, so that the disk fills in the middle of a write

Filler = Callable[[Server, Path], AbstractContextManager[None]]


class Outcome(NamedTuple):
    summary: str
    violations: list[str]


def kill_under_load(folder: Path, *, tables: int, kills: int) -> Outcome:
    with ExitStack() as running:
        crowd = Crowd(running.enter_context(server_process(folder)).url, tables)
        with crowd.playing():
            for _ in range(kills):
                crowd.wait_for_moves(2)
                crowd.url = None
                running.close()
                crowd.url = running.enter_context(server_process(folder)).url
            crowd.wait_for_moves(2)
    summary = f"{kills} kills with {tables} tables in play cut off {crowd.setbacks['no answer']:,} requests"
    return _audit(folder, crowd, summary)


def abandon_engine_work(folder: Path) -> Outcome:
    """Kill the server in the middle of a request's search and of a job's, and time both moves from that moment."""
    engine: Json = {"kind": "engine", "color": "black"}
    with server_process(folder) as server, closing(Connection(server.url)) as http:
        token = http.guest()
        for other in ({"kind": "engine"}, {"kind": "me"}):
            asked = {"game": "kings-court", "seats": [engine, other], "position": MIDDLE_GAME}
            waiting = threading.Thread(target=_send_and_forget, args=[server.url, token, asked], daemon=True)
            waiting.start()
        wait_until(lambda: len(http.call(token, "GET /me/tables")["items"]) == 2, "both tables")
        time.sleep(0.5)
        before = {table["id"]: table["turn"] for table in http.call(token, "GET /me/tables")["items"]}
    killed, waits = time.monotonic(), dict[str, float]()
    with server_process(folder) as server, closing(Connection(server.url)) as http:

        def all_have_moved() -> bool:
            for table in http.call(token, "GET /me/tables")["items"]:
                if table["turn"] > before[table["id"]]:
                    waits.setdefault("a job" if table["you"] is None else "a request", time.monotonic() - killed)
            return len(waits) == 2

        wait_until(all_have_moved, "the engine's moves")
    summary = "; ".join(f"a search abandoned by {who} was made up after {took:.0f} s" for who, took in waits.items())
    return Outcome(
        summary, [f"that is over {PICKED_UP_SECONDS} s" for took in waits.values() if took > PICKED_UP_SECONDS]
    )


def _send_and_forget(url: str, token: str, table: Json) -> None:
    with closing(Connection(url)) as http, suppress(ConnectionError):
        http.send(token, "POST /tables", table)


def fill_disk(folder: Path, *, tables: int, fill: Filler) -> Outcome:
    """Fill the server's disk. Writes must answer 503 and reads go on; with room again, play must resume by itself."""
    with server_process(folder) as server, closing(Connection(server.url)) as http:
        crowd = Crowd(server.url, tables)
        with crowd.playing():
            crowd.wait_for_moves(1)
            with fill(server, folder):
                wait_until(lambda: crowd.errors or crowd.setbacks["503"] >= 5 * tables, "writes to be refused")
                for table_id in list(crowd.moves):
                    http.call(None, f"GET /tables/{table_id}")
            crowd.wait_for_moves(2)
    crowd.errors += ["the server dropped a connection"] if crowd.setbacks["no answer"] else []
    return _audit(folder, crowd, f"a full disk refused {crowd.setbacks['503']:,} requests with 503 and Retry-After")


@contextmanager
def by_limit(server: Server, folder: Path) -> Iterator[None]:
    """Fill the disk by limiting the size of the server's files. It needs Linux, but no file system of its own."""
    size = (folder / f"{DATABASE}-wal").stat().st_size
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    # SQLite starts its log again from the top at about 4 MB, and would then never meet a higher limit.
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (min(size + ROOM_LEFT, 2**21), before[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def by_ballast(_server: Server, folder: Path) -> Iterator[None]:
    """Really fill the file system, which must be a small one."""
    ballast, free = folder / "ballast", shutil.disk_usage(folder).free
    with suppress(OSError):  # the server is taking room too
        ballast.write_bytes(bytes(max(free - ROOM_LEFT, 0)))
    yield
    ballast.unlink()


def _audit(folder: Path, crowd: Crowd, summary: str) -> Outcome:
    violations = list(crowd.errors)
    with closing(sqlite3.connect(folder / DATABASE)) as file:
        violations += (verdict for [verdict] in file.execute("PRAGMA integrity_check") if verdict != "ok")
    with closing(SqliteStore(folder / DATABASE)) as store:
        for table_id, made in crowd.moves.items():
            moves = {Move(*move) for move in made}
            violations += check_table(Context(store=store), table_id, Claims(sent=moves, acknowledged=moves))
    return Outcome(f"{summary}; {sum(crowd.played):,} moves were acknowledged", violations)
