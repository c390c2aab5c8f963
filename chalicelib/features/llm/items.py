"""The kind of stored item that queues calls to language models."""

from __future__ import annotations

from ...kinds import DELETE, ItemKind, PartOf, Personal
from ...players.items import PLAYER
from .call_queue import CallQueue

KINDS = (
    ItemKind(
        "PLAYER#id",
        "CALLS",
        "On AWS, the player's running and queued calls to models; expires",
        model=CallQueue,
        personal=Personal(export="No", deletion=DELETE, sign_in=DELETE),
        repair=PartOf(PLAYER),
    ),
)
