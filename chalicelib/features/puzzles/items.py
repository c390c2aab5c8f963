"""The kind of stored item that holds a player's puzzle results."""

from __future__ import annotations

from ...kinds import DELETE, AccountField, ItemKind, Merge, PartOf, Personal
from ...players.items import PLAYER
from .models import PuzzleData
from .solving import Solving, load_solving, take_over_solving

KINDS = (
    ItemKind(
        "PLAYER#id",
        "PUZZLES",
        "The player's puzzle rating, the puzzles tried, and the days of streaks",
        model=Solving,
        personal=Personal(
            export=AccountField("puzzles", lambda ctx, player_id: PuzzleData.of(load_solving(ctx, player_id))),
            deletion=DELETE,
            sign_in=Merge(take_over_solving),
        ),
        repair=PartOf(PLAYER),
    ),
)
