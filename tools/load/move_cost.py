"""The server's CPU for a move and for an unchanged poll, beside an earlier commit's.

Both are the real `serve` on SQLite, and take turns at the same requests, so that they meet the same machine.
"""

from __future__ import annotations

import json
import subprocess
import sys
import tarfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from random import Random

from .figure import Figure, ratio
from .server import ROOT, Connection, Json, Server, server_process

FIRST_RELEASE = "3d4e28d"
CHECKOUTS = ROOT / ".venv/commits"
MOVES_A_ROUND, MOVES_A_TURN, POLLS_A_MOVE = 100, 10, 3
MOST = {"a move with its GET": 1 / 2, "a 304": 2 / 3}
GAMES = ("kings-court", "court")


def beside(folder: Path, commit: str, rounds: int) -> Iterator[Figure]:
    with ExitStack() as stack:
        sites = [
            Site(stack.enter_context(server_process(folder / name, (sys.executable, str(root / "run")))))
            for name, root in (("then", checkout(commit)), ("now", ROOT))
        ]
        for game in GAMES:
            for seed in range(rounds + 1):
                # The first round builds the models. zip makes the two take turns.
                for _ in zip(*(site.play(game, Random(seed), counted=seed > 0) for site in sites), strict=True):
                    pass
            for what, most in MOST.items():
                then, now = (1000 * site.seconds[game, what] / site.counts[game, what] for site in sites)
                yield ratio(f"CPU for {what} in {game}, to that at {commit}", then, now, most, "ms")


def checkout(commit: str) -> Path:
    """It is kept, since its own `./run` takes a minute to install what it needs."""
    name = subprocess.check_output(["git", "rev-parse", "--verify", f"{commit}^{{commit}}"], cwd=ROOT, text=True)
    folder = CHECKOUTS / name.strip()
    if not (folder / "run").exists():
        with tarfile.open(fileobj=BytesIO(subprocess.check_output(["git", "archive", commit], cwd=ROOT))) as archive:
            archive.extractall(folder, filter="data")
    return folder


def cpu_seconds(pid: int) -> float:
    """User and system time of all a process's threads, to the nanosecond. Linux alone."""
    return time.clock_gettime(~pid << 3 | 2)  # the clock that clock_getcpuclockid(3) gives


class Site:
    """Two guests who play random moves, with a day for each."""

    def __init__(self, server: Server) -> None:
        self._pid, self._http = server.process.pid, Connection(server.url)
        self._tokens = [self._http.guest() for _ in range(2)]
        self.seconds: dict[tuple[str, str], float] = defaultdict(float)
        self.counts: Counter[tuple[str, str]] = Counter()

    def play(self, game: str, rng: Random, *, counted: bool) -> Iterator[None]:
        """A round of moves, each after a GET and some polls. That GET is the first since the last move."""
        moves = polls = 0.0
        table = self._open(game)
        for made in range(MOVES_A_ROUND):
            if made % MOVES_A_TURN == 0:
                yield
            token, look = self._tokens[table["to_move"][0]], f"GET /tables/{table['id']}"
            began = cpu_seconds(self._pid)
            seen = self._http.send(token, look)
            polled = self._poll(token, look, seen.headers["ETag"])
            view = json.loads(seen.body)
            move = {"move": rng.choice(view["legal_moves"]), "turn": view["turn"]}
            table = self._http.call(token, f"POST /tables/{table['id']}/moves", move)
            moves, polls = moves + cpu_seconds(self._pid) - began - polled, polls + polled
            if table["status"] == "finished":
                table = self._open(game)
        if counted:
            for what, seconds, count in zip(MOST, (moves, polls), (1, POLLS_A_MOVE), strict=True):
                self.seconds[game, what] += seconds
                self.counts[game, what] += count * MOVES_A_ROUND

    def _poll(self, token: str, line: str, etag: str) -> float:
        began = cpu_seconds(self._pid)
        if {self._http.send(token, line, If_None_Match=etag).status for _ in range(POLLS_A_MOVE)} != {304}:
            raise RuntimeError("an unchanged table was sent again")
        return cpu_seconds(self._pid) - began

    def _open(self, game: str) -> Json:
        me = {"kind": "me", "color": "black"} if game == "kings-court" else {"kind": "me"}
        asked = {"game": game, "seats": [me, {"kind": "open"}], "seconds_per_move": 86_400}
        table = self._http.call(self._tokens[0], "POST /tables", asked)
        joined: Json = self._http.call(
            self._tokens[1], f"POST /tables/{table['id']}/seats", {"invite": table["invite"]}
        )
        return joined
