"""A busy server: many tables, polls beside a search, and more searches than cores."""

from __future__ import annotations

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path
from statistics import median
from threading import Semaphore
from typing import Any
from unittest.mock import patch

from chalicelib.games.manifest import Manifest
from chalicelib.jobs.services import Services
from chalicelib.local.server import serving
from chalicelib.settings import Settings
from chalicelib.store.sqlite import SqliteStore

from .crowd import ME, OPEN, Crowd, wait_until
from .figure import Figure, ratio
from .server import Connection, Json, server_process

# Out of the opening book, and far from decided, so that a search takes all of its time.
MIDDLE_GAME = "wb1bw2b/bww1bww1/wbw1wbb1/bw5w/wb3b2/bw3b1w/wbwbw2b/bwbwbwbw b 3"
POLL_PAUSE = 0.005
BUSY_POLLS, MOST_PERIODS = 60, 10  # for each round, since Court's engine often stops early
SETTLING = 0.05  # for a move to be saved and its reply's search to begin


def many_tables(folder: Path, tables: int, moves: int) -> Iterator[Figure]:
    with server_process(folder) as server:
        crowd, began = Crowd(server.url, tables, {"kind": "engine", "think_ms": 10}), time.monotonic()
        with crowd.playing():
            crowd.wait_for_moves(moves)
    failures = [*crowd.errors, *crowd.setbacks.elements()]
    detail = f"{sum(crowd.played):,} moves in {time.monotonic() - began:.0f} s"
    yield Figure(f"errors with {tables} tables in play", len(failures), 0, ", ".join([detail, *failures[:3]]))


def polls(folder: Path, rounds: int, think_ms: int) -> Iterator[Figure]:
    """Idle and busy periods take turns, so that a change in the machine's own load falls on both."""
    with server_process(folder) as server, closing(Connection(server.url)) as http, ThreadPoolExecutor() as pool:
        token = http.guest()
        table = http.call(token, "POST /tables", {"game": "kings-court", "seats": [ME, OPEN]})
        http.call(http.guest(), f"POST /tables/{table['id']}/seats", {"invite": table["invite"]})
        line = f"GET /tables/{table['id']}"
        etag = http.send(token, line).headers["ETag"]

        def poll() -> float:
            time.sleep(POLL_PAUSE)
            began = time.perf_counter()
            if http.send(token, line, If_None_Match=etag).status != 304:
                raise RuntimeError("a poll was not answered with 304")
            return (time.perf_counter() - began) * 1000

        for games in (["kings-court"], ["court"], ["kings-court", "court"]):
            idle, busy = list[float](), list[float]()
            for period in range(MOST_PERIODS * rounds):
                if period >= rounds and len(busy) >= BUSY_POLLS * rounds:
                    break
                idle += (poll() for _ in range(100))
                searches = [pool.submit(_make_engine_think, server.url, game, think_ms) for game in games]
                time.sleep(SETTLING)
                while (took := poll()) and not any(search.done() for search in searches):
                    busy.append(took)
                for search in searches:
                    search.result()
            name = f"a poll while the engine thinks at {' and '.join(games)}, over {len(busy)} polls"
            yield ratio(name, median(idle), median(busy), 2, "ms")


def _make_engine_think(url: str, game: str, think_ms: int) -> Json:
    """Open a table at which the engine is to move, which it does before the reply."""
    seats: list[Json] = [{"kind": "engine", "think_ms": think_ms}, ME]
    asked: Json = {"game": game, "seats": seats}
    if game == "kings-court":
        seats[0]["color"], asked["position"] = "black", MIDDLE_GAME
    with closing(Connection(url)) as http:
        table: Json = http.call(http.guest(), "POST /tables", asked)
        wait_until(lambda: 0 not in http.call(None, f"GET /tables/{table['id']}")["to_move"], "the engine's move")
    return table


def queued_searches(folder: Path, searches: int, think_ms: int) -> Iterator[Figure]:
    """All are asked for at once, of a server with one core for them. Each must be made, in a request or a job."""
    spans: list[tuple[float, float]] = []
    choose_move = Manifest.choose_move

    def timed(*arguments: Any, **options: Any) -> str:
        began = time.monotonic()
        move = choose_move(*arguments, **options)
        spans.append((began, time.monotonic()))
        return move

    games = [("kings-court", "court")[number % 2] for number in range(searches)]
    with closing(SqliteStore(folder / "queue")) as store, patch.object(Manifest, "choose_move", timed):
        services = Services(store=store, settings=Settings(rate_limits=False), searches=Semaphore(1))
        with serving(services) as url, ThreadPoolExecutor(searches) as pool:
            for game in games[:2]:
                _make_engine_think(url, game, 10)  # which loads its kernel
            spans.clear()
            for search in wait([pool.submit(_make_engine_think, url, game, think_ms) for game in games]).done:
                search.result()
    at_once = max(sum(began <= moment < ended for began, ended in spans) for moment, _ in spans)
    yield Figure("searches at once on one core", at_once, 1, f"{len(spans)} made for {searches} asked for")
    yield ratio(
        "the longest of them to its limit", think_ms, max(end - start for start, end in spans) * 1000, 1.1, "ms"
    )
