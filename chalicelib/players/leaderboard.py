"""A leaderboard for each game. Its entries are derived from the players, and updated whenever a player is saved."""

from __future__ import annotations

from collections.abc import Iterator

from ..store import Item, Key
from .model import Player

_CEILING = 100_000


def leaderboard_partition(game: str) -> str:
    return f"LEADERBOARD#{game}"


def standings(player: Player) -> Iterator[Item]:
    """A player's leaderboard entries. Provisional ratings sort last, so that one lucky game does not top the list."""
    if player.gone or player.banned:
        return
    for game, rating in player.ratings.items():
        place = f"{int(rating.provisional)}#{_CEILING - rating.shown:06}#{player.id}"
        who = {"player_id": player.id, "name": player.name, "bot": player.bot}
        figures = {"rating": rating.shown, "provisional": rating.provisional, "games": rating.games}
        yield Item(Key(leaderboard_partition(game), place), who | figures)
