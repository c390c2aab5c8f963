"""The kind of stored item that holds results against the engine.

A guest's item is not merged at sign-in, because each game is counted for the account when its table is handed over.
"""

from __future__ import annotations

from ...kinds import DELETE, AccountField, ItemKind, PartOf, Personal
from ...players.items import PLAYER
from ..profiles.models import show_progress
from .progress import Progress

KINDS = (
    ItemKind(
        "PLAYER#id",
        "PROGRESS",
        "The player's results against the engine",
        model=Progress,
        personal=Personal(export=AccountField("progress", show_progress), deletion=DELETE, sign_in=DELETE),
        repair=PartOf(PLAYER),
    ),
)
