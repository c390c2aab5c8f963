"""The kinds of stored item for reports and the operator's work."""

from __future__ import annotations

from ...context import Context
from ...kinds import DELETE, MOVE, NOTHING_TO_REPAIR, AccountField, Eraser, ItemKind, PartOf, Personal
from ...players.items import PLAYER
from .erasure import erase_from_log, erase_from_reports
from .log import LogEntry
from .models import MOST_EXPORTED, SentReport
from .reports import PlayerReport, latest_made_by


def _sent_reports(ctx: Context, player_id: str) -> list[SentReport]:
    return list(map(SentReport.of, latest_made_by(ctx, player_id, MOST_EXPORTED)))


OWN_REPORT = ItemKind(
    "PLAYER#id",
    "REPORT#id",
    "The reporter's copy of a report; expires",
    model=PlayerReport,
    personal=Personal(export=AccountField("reports", _sent_reports), deletion=DELETE, sign_in=MOVE),
    repair=PartOf(PLAYER),
)
REPORT = ItemKind(
    "REPORTS#status",
    "id",
    "A report, open or closed; expires",
    model=PlayerReport,
    personal=Personal(
        export="The reporter's copy",
        deletion=Eraser("The name and reason are erased once it is closed", erase_from_reports),
        sign_in="Shown under the account",
    ),
    repair="Opened if it is both open and closed, or neither",
)
LOG_ENTRY = ItemKind(
    "MODERATION",
    "time#id",
    "Something that an operator did; expires",
    model=LogEntry,
    personal=Personal(
        export="No", deletion=Eraser("The quote is erased", erase_from_log), sign_in="Shown under the account"
    ),
    repair="A deleted player's words are erased",
)
KINDS = (
    OWN_REPORT,
    REPORT,
    LOG_ENTRY,
    ItemKind(
        "SITE", "ABOUT", "The operator's text for the About page", model=None, personal=None, repair=NOTHING_TO_REPAIR
    ),
)
