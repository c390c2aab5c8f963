"""Who is looking at a table: a socket of theirs that keeps them online also follows it."""

from __future__ import annotations

from collections.abc import Iterable

from ...context import Context
from .connection import load_connections
from .listeners import listeners_of, own_topic, table_topic
from .presence import ONLINE_FOR


def is_looking(ctx: Context, player_id: str, table_ids: Iterable[str]) -> bool:
    """Whether the player is looking at any of the tables. It reads the player's few sockets, not the tables' many."""
    if ctx.sockets is None:
        return False
    store, now, topics = ctx.sockets.store, ctx.clock(), set(map(table_topic, table_ids))
    own = [listener.socket_id for listener in listeners_of(store, own_topic(player_id), now)]
    connections = load_connections(store, own) if own else []
    return any(now - each.heard_at < ONLINE_FOR and not topics.isdisjoint(each.topics) for each in connections)
