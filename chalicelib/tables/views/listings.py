"""Writing lists of tables. Each entry is an item derived from its table, whose sort key is its place in the list."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ...players.model import player_partition
from ...rules.game import Json
from ...store import Delete, Item, Key, Put, Write
from ...store.ranges import latest_first, soonest_first
from ..endings import ended_by
from ..model import Table
from .outline import caller_fields
from .rows import Row

# Prefixes in a player's partition. Those under ALL sort in the order that the player's list shows them.
ALL = "LIST#"
UNFINISHED = "LIST#A"
MY_TURN = "LIST#A0#"
POINTERS = "LIST#A0#!#"  # entries with no row (see lists.py). They sort first, so every first page has them
ASKING = "LIST#A1#"
OTHERS = "LIST#A2#"
FINISHED = "LIST#F#"
MEMBER = "MEMBER#"  # one for each of the player's tables. Its key never changes, so a walk misses none


def lobby_partition(game: str) -> str:
    return f"LOBBY#{game}"


def watch_partition(game: str) -> str:
    return f"WATCH#{game}"


def listings(table: Table) -> list[Item]:
    return [Item(key, data()) for key, data in _entries(table).items()]


def listing_writes(before: Table | None, after: Table) -> list[Write]:
    """The writes that turn a table's old list entries into its new ones.

    An old row is built for comparison only if it could still be right.
    """
    moved_on = before is not None and (before.turn, before.to_move) != (after.turn, after.to_move)
    old, new = _entries(before) if before else {}, {key: data() for key, data in _entries(after).items()}
    return [
        *(Delete(key) for key in old if key not in new),
        *(
            Put(Item(key, data))
            for key, data in new.items()
            if key not in old or (moved_on and data) or old[key]() != data
        ),
    ]


def _entries(table: Table) -> dict[Key, Callable[[], Json]]:
    entries: dict[Key, Callable[[], Json]] = {}
    rows = _Rows(table)
    if table.listed and table.has_open_seat and not table.host_away:
        entries[Key(lobby_partition(table.game), f"{latest_first(table.created_at)}#{table.id}")] = partial(
            rows.of, None
        )
    if table.listed and table.status == "playing" and table.started_at:
        entries[Key(watch_partition(table.game), f"{latest_first(table.started_at)}#{table.id}")] = dict
    members = table.member_ids
    # Whoever declined is named at the table, so a new name or a deletion must reach it.
    for player_id in sorted(members | {seat.declined_by.id for seat in table.seats if seat.declined_by}):
        partition = player_partition(player_id)
        entries[Key(partition, MEMBER + table.id)] = dict
        if player_id in members and not ended_by(table, "cancelled"):
            pointer = table.status == "playing" and table.terms.fast_bank
            key = Key(partition, POINTERS + table.id if pointer else place(table, player_id))
            entries[key] = dict if pointer else partial(rows.of, player_id)
    return entries


def place(table: Table, player_id: str) -> str:
    """The table's sort key in this player's list."""
    since, seat = table.changed_at, table.seat_of(player_id)
    if table.status == "finished":
        return f"{FINISHED}{latest_first(since)}#{table.id}"
    if seat in table.awaited:
        return f"{MY_TURN}{soonest_first(table.deadline_of(seat))}#{soonest_first(since)}#{table.id}"
    asking = table.seats_asking(player_id) or table.has_paused_model(player_id)
    return f"{ASKING if asking else OTHERS}{latest_first(since)}#{table.id}"


class _Rows:
    """One table's rows, as they are stored. What they share is worked out once, and only if a row is asked for."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._shared: Json | None = None

    def of(self, player_id: str | None) -> Json:
        if any(seat.llm for seat in self._table.seats):  # the owner of a key sees more of its model's seat
            return Row.of(self._table, player_id).dump()
        self._shared = self._shared or Row.of(self._table, None).dump()
        own = caller_fields(self._table, player_id)
        return self._shared | {name: value for name, value in own.items() if value is not None}
