"""The kinds of stored item that hold tables and the lists of them."""

from __future__ import annotations

from dataclasses import replace

from ..kinds import FOLLOWS_SOURCE, WITH_TABLES, DerivedFrom, ItemKind, PartOf, Personal
from .history import MovesPage
from .model import Table
from .views.listings import listings
from .views.rows import Row

TABLE = ItemKind(
    "TABLE#id",
    "TABLE",
    "Seats and their plans, the clock, the first and current state, and the latest moves",
    model=Table,
    personal=Personal(
        export="As a summary and a record",
        deletion="`refresh_seats` empties their seats",
        sign_in="`refresh_seats` hands their seats over",
    ),
    repair="Made to agree with its history, chat, rematch and tournament",
)
LIST_ROW = ItemKind(
    "PLAYER#id",
    "LIST#place#table",
    "A table's row in the player's list. It is empty for a game with a fast bank",
    model=Row,
    personal=FOLLOWS_SOURCE,
    repair=DerivedFrom(TABLE, listings),
)
KINDS = (
    TABLE,
    ItemKind("TABLE#id", "MOVES#page", "32 older moves", model=MovesPage, personal=None, repair=PartOf(TABLE)),
    LIST_ROW,
    ItemKind(
        "PLAYER#id",
        "MEMBER#table",
        "Marks a table that the player sits at, hosts or declined",
        model=None,
        personal=replace(FOLLOWS_SOURCE, export=WITH_TABLES),
        repair=DerivedFrom(TABLE, listings),
    ),
    ItemKind(
        "LOBBY#game",
        "place#table",
        "A listed table's row in the lobby",
        model=Row,
        personal=FOLLOWS_SOURCE,
        repair=DerivedFrom(TABLE, listings),
    ),
    ItemKind(
        "WATCH#game",
        "place#table",
        "Marks a listed game in progress",
        model=None,
        personal=None,
        repair=DerivedFrom(TABLE, listings),
    ),
)
