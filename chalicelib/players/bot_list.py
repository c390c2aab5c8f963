"""The list of bot accounts. Its entries are derived from the players, and updated whenever a player is saved."""

from __future__ import annotations

from ..store import Item, Key
from .model import Player

BOTS = "BOTS"


def bot_entries(player: Player) -> list[Item]:
    return [Item(Key(BOTS, player.id), {})] if player.bot and not (player.gone or player.banned) else []
