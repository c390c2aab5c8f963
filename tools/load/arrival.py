"""From a tap in one Chromium to the move starting in another: by sockets, and with sockets blocked, by polling."""

from __future__ import annotations

import json
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from tools.setup.programs import BROWSERS

from .crowd import ME, OPEN
from .figure import Figure, ratio
from .server import Connection, Json, server_process

SETTLING = 0.4  # seconds, for the last move's slide to end
# The seconds between polls in steady play, and after a long wait. Taps are spread over as long, to meet every phase.
QUICKEST_POLL, SLOWEST_POLL = 1.0, 30.0
FLAGS = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]

NO_SOCKETS = "window.WebSocket = class { constructor() { throw new Error('Blocked'); } };"
# A move starts with the first frame of a disc's slide. Both pages read the machine's clock.
STOPWATCH = """
addEventListener("pointerup", (tap) => (window.tappedAt = Date.now() - performance.now() + tap.timeStamp), true);
const animate = Element.prototype.animate;
Element.prototype.animate = function (...slide) {
    if (this.closest(".board") && window.onSlide) requestAnimationFrame(() => onSlide(Date.now()));
    return animate.apply(this, slide);
};"""
AWAIT_SLIDE = """() => {
    window.slid = new Promise((resolve, reject) => {
        window.onSlide = resolve;
        setTimeout(() => reject(new Error("The move was never shown.")), 120_000);
    });
}"""


def arrivals(folder: Path, moves: int, idle_minutes: float, pairs: int) -> Iterator[Figure]:
    """The two kinds of pair move in turns. Each of `pairs` more of each kind makes one move after the idle wait."""
    rng = Random(1)
    with server_process(folder) as server, closing(Connection(server.url)) as http, sync_playwright() as playwright:
        path = os.environ.get("KINGSCOURT_CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
        browsers = [playwright.chromium.launch(executable_path=path, args=FLAGS) for _ in range(2)]
        steady = [Pair(http, browsers, sockets=sockets) for sockets in (False, True)]
        for pair in steady * moves:
            time.sleep(SETTLING + (0 if pair.sockets else rng.uniform(0, QUICKEST_POLL)))
            pair.tap()
            pair.note_arrival()
        yield _figure(f"in steady play, over {moves} moves", steady)
        if idle_minutes:
            idle = [Pair(http, browsers, sockets=sockets) for sockets in (False, True) * pairs]
            time.sleep(60 * idle_minutes)
            http.close()  # the server will have ended it
            for pair in idle:
                pair.tap()
                time.sleep(SLOWEST_POLL / len(idle))
            for pair in idle:
                pair.note_arrival()
            yield _figure(f"after {idle_minutes:g} idle minutes, over {pairs} pairs", idle)


def _figure(when: str, pairs: list[Pair]) -> Figure:
    polled, pushed = ([ms for pair in pairs if pair.sockets is kind for ms in pair.took] for kind in (False, True))
    return ratio(f"a move's arrival by socket, to that by polling, {when}", median(polled), median(pushed), 0.1, "ms")


class Pair:
    """Two phones at a table with no clock. Each has made a move, so that nothing is measured on its first use."""

    def __init__(self, http: Connection, browsers: list[Browser], *, sockets: bool) -> None:
        self.sockets, self._http, self._mover = sockets, http, 0
        self.took: list[float] = []  # milliseconds
        players = [http.call(None, "POST /players", {"name": name}) for name in ("Ada", "Bo")]
        self._tokens = [player["token"] for player in players]
        asked = {"game": "kings-court", "seats": [ME | {"color": "black"}, OPEN]}
        table = http.call(self._tokens[0], "POST /tables", asked)
        self._id = http.call(self._tokens[1], f"POST /tables/{table['id']}/seats", {"invite": table["invite"]})["id"]
        self._pages = [self._open(browser, player) for browser, player in zip(browsers, players, strict=True)]
        for _ in self._pages:
            self.tap()
            self.note_arrival()
        self.took.clear()

    def tap(self) -> None:
        """The shortest move that its last tap sends, since no longer one begins with it."""
        legal = self._http.call(self._tokens[self._mover], f"GET /tables/{self._id}")["legal_moves"]
        final = (move for move in legal if not any(other != move and other.startswith(move) for other in legal))
        first, *rest = re.findall("[a-h][1-8]", min(final, key=len))
        page = self._pages[self._mover]
        page.locator(f"[data-square={first}][data-movable]").tap()
        self._pages[1 - self._mover].evaluate(AWAIT_SLIDE)
        for square in rest:
            page.locator(f"[data-square={square}]").tap()

    def note_arrival(self) -> None:
        slid = self._pages[1 - self._mover].evaluate("slid")
        self.took.append(slid - self._pages[self._mover].evaluate("tappedAt"))
        if self.took[-1] <= 0:
            raise RuntimeError("a disc slid before the tap that moved it")
        self._mover = 1 - self._mover

    def _open(self, browser: Browser, player: Json) -> Page:
        page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True)
        signed_in = f'localStorage["kingscourt.identity"] ??= {json.dumps(json.dumps(player))};'
        page.add_init_script(signed_in + STOPWATCH + ("" if self.sockets else NO_SOCKETS))
        page.goto(f"{self._http.url}/t/{self._id}")
        page.locator(".board").wait_for()
        return page
