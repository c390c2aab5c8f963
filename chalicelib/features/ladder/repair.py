"""Counting a player's results against the engine again from their tables.

A game that counts also writes the player's progress. So if that item is unchanged when the new count is saved, no game
has been missed.
"""

from __future__ import annotations

from collections.abc import Iterator

from ...jobs.services import Services
from ...players.items import PLAYER
from ...players.model import Player
from ...repair.report import Fix
from ...repair.steps import RepairStep, Stage
from ...store import Item
from ..guest_expiry.jobs import tables_of
from .counting import add_game
from .progress import Progress, load_progress


def repair_progress(ctx: Services, item: Item) -> Iterator[Fix]:
    player = Player.from_item(item)
    if player.gone:
        return
    held = load_progress(ctx, player.id)
    counted = Progress(player_id=player.id, version=held.version)
    for table in tables_of(ctx, player):
        if table.counted_for == player.id:
            add_game(ctx, counted, table)
    if _results(counted) != _results(held):
        yield Fix("Results against the engine counted again", [counted.put(), player.unchanged()])


def _results(progress: Progress) -> dict[str, tuple[int, int, int]]:
    return {game: (tally.wins, tally.losses, tally.draws) for game, tally in progress.games.items()}


STEPS = (RepairStep(Stage.PLAYERS, PLAYER, repair_progress),)
