"""The kind of stored item that keeps a player from being mailed twice."""

from __future__ import annotations

from ...kinds import DELETE, ItemKind, PartOf, Personal
from ...players.items import PLAYER
from .mailbox import Mailbox

KINDS = (
    ItemKind(
        "PLAYER#id",
        "MAILBOX",
        "When the player was last mailed, and about what",
        model=Mailbox,
        personal=Personal(export="No", deletion=DELETE, sign_in=DELETE),
        repair=PartOf(PLAYER),
    ),
)
