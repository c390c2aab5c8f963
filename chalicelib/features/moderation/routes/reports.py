"""Reporting a player to the site's operator."""

from __future__ import annotations

from ....api.request import Request
from ....api.routing import Access, route
from ....errors import ApiError
from ....players.storage import load_player
from ....tables.access import link_reaches
from ....tables.storage import load_table
from ..models import NewReport, SentReport
from ..reports import file_report


@route(
    "POST /reports",
    Access.TABLE,
    status=201,
    errors=("not_found", "not_possible", "rate_limited"),
    idempotency_key=True,
    any_table=True,
)
def report_player(request: Request, body: NewReport) -> SentReport:
    """Report a player's name, or with a table their chat, to the operator. The player is not told who did."""
    services = request.services
    table = load_table(services, body.table_id) if body.table_id else None
    if request.link_to and not (table and link_reaches(table, request.link_to)):
        raise ApiError("forbidden", "This link lets you report at its own table only. Sign in to do more.")
    player = load_player(services, body.player_id)
    return SentReport.of(file_report(services, request.player.id, player, table, body.reason, request.receipt(body)))
