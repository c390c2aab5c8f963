"""Who is online: a socket of theirs was heard from lately, and is not known to be closed."""

from __future__ import annotations

import math
from collections.abc import Iterable
from datetime import datetime, timedelta

from ...context import Context
from ...players.model import player_partition
from ...players.storage import load_players
from ...store import Item, Key

ONLINE_FOR = timedelta(seconds=150)  # clients ping every 60


def presence_key(player_id: str) -> Key:
    return Key(player_partition(player_id), "ONLINE")


def presence(player_id: str, heard_at: datetime) -> Item:
    return Item(presence_key(player_id), {}, expires=math.ceil((heard_at + ONLINE_FOR).timestamp()))


def is_present(item: Item | None, now: datetime) -> bool:
    return item is not None and (item.expires or 0) > now.timestamp()


def online_among(ctx: Context, player_ids: Iterable[str]) -> set[str]:
    """The players who are online, including those who hide it. Use `shown_online` for anything that others see."""
    ids, now = sorted(set(player_ids)), ctx.clock()
    if ctx.sockets is None or not ids:
        return set()
    items = ctx.sockets.store.get(list(map(presence_key, ids)))
    return {player_id for player_id, item in zip(ids, items, strict=True) if is_present(item, now)}


def shown_online(ctx: Context, player_ids: Iterable[str]) -> list[str]:
    players = load_players(ctx, online_among(ctx, player_ids)).values()
    return [player.id for player in players if player.show_online and not (player.gone or player.banned)]
