"""For operators: reports, players and chat. Every change is logged."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress

from ....api.models import Page, PageQuery
from ....api.paging import index_in, read_page, to_cursor
from ....api.request import Request
from ....api.routing import Access, route
from ....errors import ApiError
from ....players.names import NAMES, name_prefix, named_in
from ....players.storage import RefreshSeats, load_heirs
from ....store import StoreUnavailableError
from ...chat import lines as chat
from ...chat.models import ChatQuery
from ...seating.refresh import refresh_tables
from .. import actions
from ..log import KEPT_FOR, LOG, LogEntry, Operator
from ..models import (
    KnownPlayer,
    LoggedDeed,
    PlayerChanges,
    ReportChanges,
    ReportInfo,
    ReportsQuery,
    SearchQuery,
    WrittenLine,
)
from ..reports import PlayerReport, Status, reports_partition, set_status
from ..search import id_meant_by


def _known(request: Request, ids: Iterable[str | None]) -> dict[str | None, KnownPlayer]:
    players = load_heirs(request.services, filter(None, ids))
    return {player_id: KnownPlayer.of(player) for player_id, player in players.items()}


def _shown(request: Request, reports: Sequence[PlayerReport], status: Status) -> list[ReportInfo]:
    known = _known(request, (each for report in reports for each in (report.reporter_id, report.player_id)))
    return [
        ReportInfo(
            **report.model_dump(), status=status, reporter=known[report.reporter_id], player=known[report.player_id]
        )
        for report in reports
    ]


@route("GET /operator/reports", Access.OPERATOR)
def list_reports(request: Request, query: ReportsQuery) -> Page[ReportInfo]:
    """List the reports that are open, or those that are closed, latest first."""
    items, more = read_page(request.services.store, [reports_partition(query.status)], "", query)
    reports, since = (PlayerReport.model_validate(item.data) for item in items), request.services.clock() - KEPT_FOR
    return Page(items=_shown(request, [report for report in reports if report.at > since], query.status), next=more)


@route("PATCH /operator/reports/{report_id}", Access.OPERATOR)
def change_report(request: Request, body: ReportChanges) -> ReportInfo:
    """Close a report, or open it again."""
    report = set_status(request.services, Operator(request.player.id), request.path_id("report_id"), body.status)
    return _shown(request, [report], body.status)[0]


@route("GET /operator/players", Access.OPERATOR)
def search_players(request: Request, query: SearchQuery) -> Page[KnownPlayer]:
    """Find players. A page can be short though more follow, and a name that fits twice can be on two pages."""
    services, text = request.services, query.q.strip()
    if exact := _known(request, [id_meant_by(services, text)]):
        return Page(items=list(exact.values()), next=None)
    if not (prefix := name_prefix(text)):
        return Page(items=[], next=None)
    entries, more = read_page(services.store, [NAMES], prefix, query)
    ids = dict.fromkeys(map(named_in, entries))
    known = _known(request, ids)
    return Page(items=[known[player_id] for player_id in ids], next=more)


@route("PATCH /operator/players/{player_id}", Access.OPERATOR, errors=("not_possible",))
def change_player(request: Request, body: PlayerChanges) -> KnownPlayer:
    """Rename a player, ban them, or lift their ban.

    A ban resigns their games, and hides their name and their chat until it is lifted.
    """
    services, operator = request.services, Operator(request.player.id)
    player = actions.change_standing(
        services, operator, request.path_id("player_id"), name=body.name, banned=body.banned
    )
    with suppress(StoreUnavailableError):  # if this fails, the job still updates every table
        refresh_tables(services, player.id, RefreshSeats())
    return KnownPlayer.of(player)


@route("GET /operator/tables/{table_id}/chat", Access.OPERATOR)
def read_any_chat(request: Request, query: ChatQuery) -> Page[WrittenLine]:
    """List any table's chat with its writers, oldest first."""
    table = request.table
    lines = chat.read_lines(request.services, table, after=max(query.after, index_in(query)), limit=query.limit)
    known = _known(request, (chat.writer_of(table, line) for line in lines))
    items = [
        WrittenLine(n=line.n, at=line.at, text=line.text, writer=known.get(chat.writer_of(table, line)))
        for line in lines
    ]
    return Page(items=items, next=to_cursor(lines[-1].n) if lines and lines[-1].n < table.chat.count else None)


@route("DELETE /operator/tables/{table_id}/chat/{line}", Access.OPERATOR, status=204)
def remove_line(request: Request) -> None:
    """Remove a line of chat for good. It keeps its number, and reads `[removed]`."""
    number = request.path_id("line")
    if not number.isdigit():
        raise ApiError("not_found", "There is no such line.")
    actions.remove_line(request.services, Operator(request.player.id), request.table, int(number))


@route("GET /operator/log", Access.OPERATOR)
def read_log(request: Request, query: PageQuery) -> Page[LoggedDeed]:
    """List what operators have done, here or on the command line, latest first."""
    items, more = read_page(request.services.store, [LOG], "", query)
    since = request.services.clock() - KEPT_FOR
    entries = [entry for item in items if (entry := LogEntry.model_validate(item.data)).at > since]
    known = _known(request, (each for entry in entries for each in (entry.operator_id, entry.player_id)))
    deeds = [
        LoggedDeed(**entry.model_dump(), operator=known.get(entry.operator_id), player=known.get(entry.player_id))
        for entry in entries
    ]
    return Page(items=deeds, next=more)
