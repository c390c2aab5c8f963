"""Removing list entries that their source no longer calls for, and items whose table, tournament or player is lost."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from ..context import Context
from ..features.guest_expiry.jobs import EraseTable
from ..features.tournaments.lists import list_entries
from ..features.tournaments.model import Tournament, tournament_key
from ..players.model import Player, player_key
from ..store import Check, Delete, Expect, Item, Key, Write
from ..store.backup import Scannable
from ..tables.model import table_key
from ..tables.storage import table_in
from . import players, tables
from .jobs import waiting_tasks
from .kinds import id_in, kind_of, parent_key
from .report import UNREADABLE, Fix

READ_AT_ONCE = 100

# For each kind of derived item, the key of its source.
_SOURCES: dict[str, Callable[[Item], Key]] = {
    **dict.fromkeys(
        ("LOBBY", "WATCH", "POOL/WAITING", "PLAYER/LIST", "PLAYER/MEMBER", "PLAYER/SEEKING"),
        lambda item: table_key(id_in(item.key.sort)),
    ),
    **dict.fromkeys(
        ("TOURNAMENTS", "PLAYER/ENTRY", "PLAYER/PODIUM"), lambda item: tournament_key(id_in(item.key.sort))
    ),
    **dict.fromkeys(("LEADERBOARD", "NAMES", "BOTS"), lambda item: player_key(id_in(item.key.sort))),
    "ADDRESS/OWNER": lambda item: player_key(item.data["player_id"]),
}
_ENTRIES: dict[str, Callable[[Item], Iterable[Item]]] = {
    "TABLE": lambda item: tables.list_entries(table_in(item)),
    "TOURNAMENT": lambda item: list_entries(Tournament.from_item(item)),
    "PLAYER": lambda item: players.list_entries(Player.from_item(item)),
}


def find(store: Scannable) -> Iterator[Item]:
    """The items that look like strays. Their sources are read in batches, since most of a store is such items."""
    dependent = ((item, key) for item in store.scan() if (key := _source_key(item)))
    while batch := list(islice(dependent, READ_AT_ONCE)):
        sources = store.get([key for _item, key in batch])
        for (item, _key), source in zip(batch, sources, strict=True):
            with suppress(*UNREADABLE):  # an earlier stage has reported the source, or a later one will
                if _is_stray(item, source):
                    yield item


def remove(ctx: Context, item: Item) -> Iterator[Fix]:
    if (key := _source_key(item)) is None:
        return
    [source] = ctx.store.get([key])
    if _is_stray(item, source) and not (source is None and _is_being_erased(ctx, item)):
        writes: list[Write] = [Delete(item.key, item.version), Check(key, source.version if source else Expect.ABSENT)]
        loss = None if source else f"{key.sort.capitalize()} {id_in(key.partition)} is missing."
        yield Fix("List entries removed" if kind_of(item.key) in _SOURCES else "Leftover items removed", writes, loss)


def _is_being_erased(ctx: Context, item: Item) -> bool:
    is_of_table = kind_of(item.key).startswith("TABLE/")
    return is_of_table and any(waiting_tasks(ctx, EraseTable, id_in(item.key.partition)))


def _source_key(item: Item) -> Key | None:
    kind = kind_of(item.key)
    if kind in _SOURCES:
        return _SOURCES[kind](item)
    if kind == "POOL/LATEST":
        return table_key(item.data["table"]) if item.data else None
    parent = parent_key(item.key)
    return None if parent == item.key else parent


def _is_stray(item: Item, source: Item | None) -> bool:
    if source is None:
        return True
    return kind_of(item.key) in _SOURCES and all(entry.key != item.key for entry in _ENTRIES[source.key.sort](source))
