"""The kinds of stored item for chat."""

from __future__ import annotations

from ...kinds import MOVE, WITH_TABLES, Eraser, ItemKind, PartOf, Personal
from ...players.items import PLAYER
from ...tables.items import TABLE
from .lines import StoredLine, start_erasing_early_chat

CHAT_LINE = ItemKind(
    "TABLE#id",
    "CHAT#n",
    "A line of chat",
    model=StoredLine,
    personal=Personal(
        export="Their own lines, with the table", deletion="`erase_chat` erases the text", sign_in="Follows the seat"
    ),
    repair=PartOf(TABLE),
)
KINDS = (
    CHAT_LINE,
    ItemKind(
        "PLAYER#id",
        "CHATTED#table",
        "Marks a table at which the player wrote before play began, and which they may have left",
        model=None,
        personal=Personal(
            export=WITH_TABLES,
            deletion=Eraser("Deleted, and the lines are erased", start_erasing_early_chat),
            sign_in=MOVE,
        ),
        repair=PartOf(PLAYER),
    ),
)
