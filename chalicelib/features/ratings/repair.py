"""Counting a player's ratings again from their tables.

A game that counts also writes the player's own item. So if that item is unchanged when the new count is saved, no game
has been missed.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ...jobs.services import Services
from ...players.items import PLAYER
from ...players.model import Player
from ...players.ratings import Rating, rate
from ...players.storage import player_writes
from ...repair.report import Fix
from ...repair.steps import RepairStep, Stage
from ...store import Item
from ...tables.model import Table
from ..guest_expiry.jobs import tables_of
from .changes import finishing_places


def repair_ratings(ctx: Services, item: Item) -> Iterator[Fix]:
    """A rating counts exactly the games whose tables show a change to it. A table that awaits its change adds it."""
    player = Player.from_item(item)
    if player.gone:
        return
    games, moved, latest = Counter[str](), Counter[str](), dict[str, tuple[int, Table, int]]()
    for table in tables_of(ctx, player):
        for number, seat in enumerate(table.seats):
            if seat.player_id == player.id and seat.rating and seat.rating_change is not None:
                games[table.game] += 1
                moved[table.game] += seat.rating_change
                if table.game not in latest or seat.rating.games >= latest[table.game][0]:
                    latest[table.game] = seat.rating.games, table, number
    ratings = {}
    for game, (_games, table, number) in latest.items():
        held, shown = player.ratings.get(game, Rating()), Rating().shown + moved[game]
        if (held.games, held.shown) != (games[game], shown):
            last = rate([seat.rating or Rating() for seat in table.seats], finishing_places(table))[number]
            held = Rating(mu=last.mu + shown - last.shown, sigma=last.sigma, games=games[game], met=held.met)
        ratings[game] = held
    if ratings != player.ratings:
        after = player.model_copy(update={"ratings": ratings})
        yield Fix("Ratings counted again", player_writes(player, after, ctx.clock()))


STEPS = (RepairStep(Stage.PLAYERS, PLAYER, repair_ratings),)
