"""The kind of stored item that holds a review."""

from __future__ import annotations

from ...kinds import ItemKind, PartOf
from ...tables.items import TABLE
from .reviewing import StoredReview

REVIEW = ItemKind(
    "TABLE#id", "REVIEW", "The engine's review of the game", model=StoredReview, personal=None, repair=PartOf(TABLE)
)
KINDS = (REVIEW,)
