"""What a move, a list and the sweep cost as the data grows."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from threading import current_thread

from chalicelib.features.chat import lines as chat
from chalicelib.features.seating.opening import new_table, open_table
from chalicelib.games import GAMES
from chalicelib.jobs.services import Services
from chalicelib.local.server import serving
from chalicelib.players.storage import create_guest
from chalicelib.settings import Settings
from chalicelib.store import Item, Key, Put, Store, Write
from chalicelib.store.base import MOST_ITEM_BYTES
from chalicelib.store.due import due_jobs
from chalicelib.store.encoding import encode
from chalicelib.store.sqlite import SqliteStore
from chalicelib.tables import history
from chalicelib.tables.clock import Terms
from chalicelib.tables.commit import change_table
from chalicelib.tables.model import Table
from chalicelib.tables.moves import play_move
from chalicelib.tables.seat import Seat
from chalicelib.tables.storage import load_table

from .figure import Figure, ratio
from .longest import MOST_MOVES, longest_game
from .server import Connection

MOST_GROWTH = 1.5
EARLY, LATE, CHAT_LINES = 400, 4000, 1000
MOVES_MEASURED = 2 * history.PAGE  # so that both stretches write as many pages of history
PAGE, FEW = 10, 24  # entries in a page; tables of each sort in the smaller store, which fill it


@dataclass
class Metered:
    """A store that counts the bytes which pass, but for those of the server's own sweep."""

    store: Store
    read: list[Item] = field(default_factory=list)
    written: list[Item] = field(default_factory=list)

    def get(self, keys: Sequence[Key]) -> list[Item | None]:
        items = self.store.get(keys)
        self.read += filter(None, items)
        return items

    def range(self, partition: str, prefix: str = "", *, after: str | None = None, limit: int) -> list[Item]:
        items = self.store.range(partition, prefix, after=after, limit=limit)
        if current_thread().name != "sweep":
            self.read += items
        return items

    def write(self, writes: Sequence[Write]) -> None:
        self.store.write(writes)
        self.written += (write.item for write in writes if isinstance(write, Put))


def _size(item: Item) -> int:
    return len("".join([*item.key, encode([Put(item)])[item.key]]).encode())


@dataclass
class Cost:
    """Of one thing, done many times."""

    ms: list[float] = field(default_factory=list)
    read: int = 0
    written: int = 0

    def add(self, store: Metered, action: Callable[[], object]) -> None:
        store.read, store.written, began = [], [], time.perf_counter()
        action()
        self.ms.append((time.perf_counter() - began) * 1000)
        self.read += sum(map(_size, store.read))
        self.written += sum(map(_size, store.written))


def _compare(name: str, small: Cost, large: Cost) -> Iterator[Figure]:
    times = len(small.ms)
    yield ratio(f"{name}, in time", median(small.ms), median(large.ms), MOST_GROWTH, "ms")
    yield ratio(f"{name}, in bytes read", small.read / times, large.read / times, MOST_GROWTH, "bytes")
    if small.written:
        yield ratio(f"{name}, in bytes written", small.written / times, large.written / times, MOST_GROWTH, "bytes")


class Site:
    """A server and two players. Its data is made by the product's own functions, which is quicker than requests."""

    def __init__(self, path: Path, stack: ExitStack) -> None:
        self.file = stack.enter_context(closing(SqliteStore(path)))
        self.store = Metered(self.file)
        self.services = Services(store=self.file, settings=Settings(rate_limits=False), rng=Random(1))
        self.players, self.tokens = zip(*(create_guest(self.services, name) for name in ("Ada", "Bob")), strict=True)
        url = stack.enter_context(serving(replace(self.services, store=self.store)))
        self.http = stack.enter_context(closing(Connection(url)))

    def open_table(self, game: str, *, listed: bool = False) -> Table:
        ada, bob = self.players
        first = Seat(kind="player", snapshot=ada.snapshot, color="black" if game == "kings-court" else None)
        seats = [first, Seat(kind="open") if listed else Seat(kind="player", snapshot=bob.snapshot)]
        draft = new_table(self.services, ada, game, seats, Terms(seconds_per_move=86_400), listed=listed)
        return open_table(self.services, lambda: draft, ada, None)

    def play_up_to(self, table: Table, moves: Sequence[str], turn: int) -> Table:
        def play_a_page(latest: Table) -> None:
            for move in moves[latest.turn : min(turn, latest.turn + history.PAGE)]:
                play_move(latest, latest.turn % 2, move, self.services.clock())

        table = load_table(self.services, table.id)
        while table.turn < turn:
            table = change_table(self.services, table, play_a_page).after
        return table

    def send_move(self, table: Table, moves: Sequence[str], turn: int) -> None:
        self.http.call(self.tokens[turn % 2], f"POST /tables/{table.id}/moves", {"move": moves[turn], "turn": turn})


def long_game(folder: Path) -> Iterator[Figure]:
    moves = longest_game(Random(1))
    with ExitStack() as stack:
        site, costs = Site(folder / "long-game", stack), {EARLY: Cost(), LATE: Cost()}
        tables = {turn: site.play_up_to(site.open_table("kings-court"), moves, turn) for turn in costs}
        for _ in range(CHAT_LINES):
            chat.say(
                site.services, load_table(site.services, tables[LATE].id), site.players[0].id, "Well played! " * 8, None
            )
        for step in range(MOVES_MEASURED):
            for turn, cost in costs.items():
                cost.add(site.store, partial(site.send_move, tables[turn], moves, turn + step))
        yield from _compare(
            f"a move at turn {LATE:,} with {CHAT_LINES:,} chat lines, to one at {EARLY}", *costs.values()
        )

        table = site.play_up_to(tables[LATE], moves, len(moves) - 1)
        site.send_move(table, moves, table.turn)
        record = site.http.send(None, f"GET /tables/{table.id}/record").body
        replayed = site.http.call(None, "POST /games/kings-court/replay", record)
        if replayed["moves"] != moves or site.http.call(None, f"GET /tables/{table.id}")["status"] != "finished":
            raise RuntimeError("the longest game did not end, or its record does not hold its moves")
        detail = f"{len(moves):,} moves of a possible {MOST_MOVES:,}; its record of {len(record):,} bytes reads back"
        yield Figure(
            "the longest game's largest item, in bytes", max(map(_size, site.file.scan())), MOST_ITEM_BYTES, detail
        )


def lists(folder: Path, growth: int, times: int) -> Iterator[Figure]:
    """Each store has tables in the lobby, and as many in play, each with its deadline's job. All are one player's."""
    with ExitStack() as stack:
        sites = [Site(folder / name, stack) for name in ("small", "large")]
        for site, tables in zip(sites, (FEW, FEW * growth), strict=True):
            for number in range(tables):
                for listed in (True, False):
                    site.open_table(sorted(GAMES)[number % len(GAMES)], listed=listed)
        actions: dict[str, Callable[[Site], object]] = {
            "a page of tables": lambda site: site.http.call(site.tokens[0], f"GET /me/tables?limit={PAGE}"),
            "the lobby": lambda site: site.http.call(None, f"GET /tables?limit={PAGE}"),
            "the sweep": lambda site: due_jobs(site.store, site.services.clock()),
        }
        for name, action in actions.items():
            costs = [Cost(), Cost()]
            for _ in range(times):
                for site, cost in zip(sites, costs, strict=True):
                    cost.add(site.store, partial(action, site))
            yield from _compare(f"{name} with {growth} times the data", *costs)
