"""`kingscourt check`: trying a running site from outside, as a player would."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import click
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from ..api.routing import PREFIX

PATIENCE = 30  # seconds
NAME = "Site check"
MIDDLE_GAME = "wbwbwbwb/bw1w1wbw/wb1bw1wb/b1w2w1w/wb1wb1wb/b1b3bw/wb1b1bwb/bwbwbwbw b 0"
THINK_MS = 2500
SLOWEST_REPLY = 4.0  # seconds: the engine's 2.5, and the way there and back
FEWEST_NODES = 500_000  # a second


class WrongError(Exception):
    """A step of the check failed. The message says what is wrong, and what may mend it."""


class SlowError(WrongError):
    """A step of the check worked, but too slowly."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise WrongError(otherwise)


class SiteCheck:
    """The steps of checking one site. Each step returns a line about what it found, or raises WrongError."""

    def __init__(self, url: str, token: str | None) -> None:
        self._url, self._token, self._is_guest = url, token, token is None
        self._table: dict[str, Any] = {}

    def pages(self) -> str:
        front, headers = self._fetch("/")
        script = re.search(r'src="(/assets/main-[^"]*\.js)"', front.decode(errors="replace"))
        if script is None:
            raise WrongError("The front page is not this site's.")
        require("Content-Security-Policy" in headers, "Pages have no Content-Security-Policy. Does a proxy drop it?")
        require("javascript" in self._fetch(script[1])[1]["Content-Type"], "Scripts do not come as JavaScript.")
        require(b"<h1" in self._fetch("/rules/kings-court")[0], "The rules cannot be read without scripts.")
        return "the front page, its script and the rules"

    def address(self) -> str:
        found = re.search(r"<loc>(.*?)/</loc>", self._fetch("/sitemap.xml")[0].decode(errors="replace"))
        own = found[1] if found else "nothing"
        advice = "Use that address, or set KINGSCOURT_PUBLIC_URL (on AWS, --domain)."
        require(own == self._url, f"Links in mail and previews lead to {own}. {advice}")
        return f"links lead to {own}"

    def health(self) -> str:
        compiled = self._call("GET", "/health")["engine"] == "compiled"
        require(compiled, "The engine is not compiled, so it is far weaker. Install again where there is a C compiler.")
        return "it reaches its storage, and its engine is compiled"

    def game(self) -> str:
        self._token = self._token or self._call("POST", "/players", {"name": NAME})["token"]
        seats = [{"kind": "me", "color": "black"}, {"kind": "engine", "level": 1}]
        self._table = self._call("POST", "/tables", {"game": "kings-court", "seats": seats})
        self._move()
        return "a move, and the engine's reply"

    def socket(self) -> str:
        require(self._table, "It needs the game.")
        url = self._call("POST", "/live")["url"]
        host = urlsplit(url).netloc
        require(host == urlsplit(self._url).netloc, f"Sockets are at {host}, which a browser here refuses. It polls.")
        try:
            with connect(url, open_timeout=PATIENCE) as socket:
                socket.send(json.dumps({"type": "follow", "topics": []}))
                _hear(socket, "following")
                self._move()
                _hear(socket, "table")
        except (OSError, WebSocketException) as error:
            advice = "Browsers poll, so moves come late. Does the proxy pass the Upgrade header on /ws?"
            raise WrongError(f"No word of a move came by socket ({type(error).__name__}). {advice}") from None
        return "it told of a move"

    def preview(self) -> str:
        require(self._table, "It needs the game.")
        page = self._fetch(f"/t/{self._table['id']}")[0].decode(errors="replace")
        if (picture := re.search(r'"og:image" content="https?://[^/]+([^"]+)"', page)) is None:
            raise WrongError("A link to a table has no preview.")
        require(self._fetch(picture[1])[0].startswith(b"\x89PNG"), "A preview's picture does not arrive as a PNG.")
        if self._call("GET", "/site").get("members_only"):
            robots = self._fetch("/robots.txt")[0].decode(errors="replace").splitlines()
            require("Disallow: /" in robots, "The site is for its members, but robots.txt lets search engines in.")
            return "a table's link says only that the site is for its members"
        return "a table's link, with its picture"

    def engine(self) -> str:
        began = time.monotonic()
        found = self._call("POST", "/games/kings-court/analysis", {"position": MIDDLE_GAME, "think_ms": THINK_MS})
        seconds, speed = time.monotonic() - began, found["nodes"] * 1000 / THINK_MS
        words = f"{speed:,.0f} positions a second, and an answer in {seconds:.1f} s"
        if seconds > SLOWEST_REPLY or speed < FEWEST_NODES:
            raise SlowError(f"{words}. The upper levels want a whole core: on AWS, --memory 1769.")
        return words

    def clear_up(self) -> None:
        if self._table:
            with suppress(WrongError):
                self._call("POST", f"/tables/{self._table['id']}/resign")
        if self._token and self._is_guest:
            self._call("DELETE", "/me")

    def _move(self) -> None:
        path, turn = f"/tables/{self._table['id']}", self._table["turn"]
        self._table = self._call("POST", f"{path}/moves", {"move": self._table["legal_moves"][0], "turn": turn})
        until = time.monotonic() + PATIENCE
        while self._table["turn"] < turn + 2:
            require(time.monotonic() < until, "The engine did not reply. The site's log may say why.")
            time.sleep(0.5)
            self._table = self._call("GET", path)

    def _call(self, method: str, path: str, body: object = None) -> Any:
        headers = {"Content-Type": "application/json"}
        if self._token:
            headers["Authorization"] = f"Bearer {self._token}"
        sent = None if body is None else json.dumps(body).encode()
        return json.loads(self._fetch(PREFIX + path, method, sent, headers)[0] or "null")

    def _fetch(
        self, path: str, method: str = "GET", body: bytes | None = None, headers: dict[str, str] | None = None
    ) -> tuple[bytes, Any]:
        request = Request(self._url + path, body, method=method)  # noqa: S310 - `check_site` allows only HTTP
        for name, value in {"User-Agent": "KingsCourt-Check", **(headers or {})}.items():
            request.add_unredirected_header(name, value)
        try:
            with urlopen(request, timeout=PATIENCE) as reply:  # noqa: S310
                return reply.read(), reply.headers
        except HTTPError as error:
            detail = ""
            with error, suppress(ValueError, LookupError, TypeError):
                detail = json.load(error)["detail"]
            advice = " Give a player's API token with --token." if (path[-8:], error.code) == ("/players", 403) else ""
            raise WrongError(f"{method} {path} answered {error.code}. {detail}{advice}") from None
        except (OSError, HTTPException) as error:
            raise WrongError(f"{method} {path} got no answer: {getattr(error, 'reason', error)}") from None


def _hear(socket: ClientConnection, kind: str) -> None:
    while json.loads(socket.recv(PATIENCE))["type"] != kind:
        pass


def check_site(url: str, token: str | None) -> bool:
    """Check a site and print a line for each step. Returns whether nothing is wrong."""
    if not (found := re.fullmatch(r"(https?://[\w.:\[\]-]+)/?", url.strip().lower())):
        raise click.BadParameter("give the site's address alone, such as https://play.example.com", param_hint="URL")
    check = SiteCheck(found[1], token)
    steps = (check.pages, check.address, check.health, check.game, check.socket, check.preview, check.engine)
    try:
        return all([_report(step) for step in steps])  # noqa: C419 - each is tried
    finally:
        with suppress(WrongError):
            check.clear_up()


def _report(step: Callable[[], str]) -> bool:
    try:
        verdict, words = "ok", step()
    except WrongError as error:
        verdict, words = "slow" if isinstance(error, SlowError) else "WRONG", str(error)
    except (ValueError, LookupError, TypeError):
        verdict, words = "WRONG", "The answer is not this site's. Does /api/ reach it?"
    click.echo(f"{verdict:<6}{step.__name__:<9}{words}")
    return verdict != "WRONG"
