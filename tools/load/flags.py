"""How late a flag falls when nobody is looking."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path
from statistics import median

from websockets.sync.client import connect

from .crowd import ME, OPEN
from .figure import Figure
from .server import Connection, server_process

SHORTEST_BANK = {"initial_seconds": 30, "increment_seconds": 0}
SPREAD_SECONDS = 5.0  # over which the deadlines lie, so that they meet the sweep at every phase
PATIENCE_SECONDS = 60


def late_flags(folder: Path, tables: int) -> Iterator[Figure]:
    """From each deadline to its update's arrival at the opponent's socket. No request is made meanwhile."""
    with server_process(folder) as server, closing(Connection(server.url)) as http:
        loser, winner = http.guest(), http.guest()
        deadlines = {}
        for _ in range(tables):
            table_id, deadlines[table_id] = _start_clock(http, loser, winner)
            time.sleep(SPREAD_SECONDS / tables)
        late: dict[str, float] = {}
        with connect(http.call(winner, "POST /live")["url"], proxy=None, ping_interval=None) as socket:
            while len(late) < tables:
                table_id = json.loads(socket.recv(PATIENCE_SECONDS))["table_id"]
                late.setdefault(table_id, time.time() - deadlines[table_id])
        results = [http.call(None, f"GET /tables/{table_id}")["result"] for table_id in late]
    if min(late.values()) < 0 or any(result != {"winners": [1], "reason": "timeout"} for result in results):
        raise RuntimeError("an update came that was not of a fallen flag")
    detail = f"the median is {median(late.values()):.2f}"
    yield Figure(f"seconds by which the latest of {tables} flags fell late", max(late.values()), 2, detail, timed=True)


def _start_clock(http: Connection, black: str, white: str) -> tuple[str, float]:
    """A table at which both have made their first move, and when Black's bank runs out."""
    asked = {"game": "kings-court", "seats": [ME | {"color": "black"}, OPEN], "clock": SHORTEST_BANK}
    table = http.call(black, "POST /tables", asked)
    path = f"/tables/{table['id']}"
    http.call(white, f"POST {path}/seats", {"invite": table["invite"]})
    for turn, token in enumerate((black, white)):
        move = http.call(token, f"GET {path}")["legal_moves"][0]
        table = http.call(token, f"POST {path}/moves", {"move": move, "turn": turn})
    return table["id"], datetime.fromisoformat(table["deadline"]).timestamp()
