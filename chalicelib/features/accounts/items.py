"""The kinds of stored item for signing in and deleting an account."""

from __future__ import annotations

from ...kinds import DELETE, NOTHING_TO_REPAIR, ItemKind, PartOf, Personal
from ...players.items import PLAYER
from .sign_in_codes import Tickets

KINDS = (
    ItemKind(
        "PLAYER#id",
        "PASSES#batch",
        "Hashes of the table links in one mail; expires",
        model=None,
        personal=Personal(export="No", deletion=DELETE, sign_in=DELETE),
        repair=PartOf(PLAYER),
    ),
    ItemKind(
        "ADDRESS#hash",
        "SIGN-IN",
        "An address's open sign-in codes, hashed; expires",
        model=Tickets,
        personal=Personal(export="No", deletion="Deleted with the address", sign_in="Expires"),
        repair=NOTHING_TO_REPAIR,
    ),
    ItemKind(
        "VACUUM",
        "subject",
        "Asks `serve` to rebuild the SQLite file after an erasure; expires",
        model=None,
        personal=None,
        repair=NOTHING_TO_REPAIR,
    ),
)
