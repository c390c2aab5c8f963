"""Running a tournament. Whoever opens one is its organiser."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from pydantic import Field

from ....api.request import Request
from ....api.routing import Access, route
from ....errors import ApiError
from ....limits import Rate, charge, spend
from ....store import StoreUnavailableError, Write
from ....store.effects import Effect
from ....tables.commit import change_table
from ....view import View
from ...engine_seats.engine_time import require_engine_time
from ...seating.quotas import COMPUTER_TABLES
from .. import entries, organising
from ..adjudication import settle
from ..model import MOST_PLAYERS, Tournament
from ..replies import TournamentView
from ..request_models import Adjudication, NewEngine, NewTournament, QrText, TournamentChanges
from ..rounds import advance
from ..storage import Action, change_tournament
from .tournaments import requested, show

# Each change can send an update to hundreds.
ORGANISING = Rate("organising", 600, timedelta(hours=1), "You have made too many changes to tournaments this hour.")
QR_CODES = Rate("qr-codes", 120, timedelta(hours=1), "You have asked for too many QR codes this hour.")
REFUSALS = ("not_possible", "rate_limited")


class QrCode(View):
    rows: list[str] = Field(description="A `1` for each dark square, with no margin.", examples=[["1111111010"]])


def _require_organiser(request: Request, tournament: Tournament) -> None:
    if tournament.organiser_id != request.player.id:
        raise ApiError("forbidden", "Only the tournament's organiser can do that.")


def _organise(request: Request, action: Action) -> TournamentView:
    """Apply an organiser's action. A job does what follows from it.

    In a small tournament this request takes those steps too, so that the reply shows them.
    """
    ctx = request.services

    def change(tournament: Tournament) -> Sequence[Effect]:
        _require_organiser(request, tournament)
        before, extra = tournament.clone(), action(tournament) or []
        return [*extra, *charge(ctx, ORGANISING, request.player.id)] if tournament != before else []

    tournament = change_tournament(ctx, request.path_id("tournament_id"), change)
    small = len(tournament.entrants) <= MOST_PLAYERS["round_robin"] and not tournament.all_at_once
    if small and tournament.alarm and tournament.alarm <= ctx.clock():
        with suppress(StoreUnavailableError):
            advance(ctx, tournament.id)
        tournament = requested(request)
    return show(request, tournament)


@route("POST /tournaments", Access.PLAYER, status=201, errors=REFUSALS, idempotency_key=True)
def create_tournament(request: Request, body: NewTournament) -> TournamentView:
    """Open a tournament, as its organiser. To play in it, join it too."""
    ctx, organiser = request.services, request.player

    def draft() -> Tournament:
        now = ctx.clock()
        tournament = Tournament(
            **body.model_dump(exclude={"clock", "starts_at", "notice"}),
            id=ctx.new_id(),
            bank=body.terms.bank,
            invite=ctx.new_id(),
            organiser_id=organiser.id,
            organiser_name=organiser.name,
            notice=body.notice or None,
            created_at=now,
            changed_at=now,
        )
        organising.set_start(tournament, body.starts_at, now)
        return tournament

    return show(request, organising.open_tournament(ctx, draft, organiser, request.receipt(body)))


@route("PATCH /tournaments/{tournament_id}", Access.PLAYER, errors=REFUSALS)
def change_tournament_settings(request: Request, body: TournamentChanges) -> TournamentView:
    """Post a notice, pause or resume, or change a setting. The game, format, clock and holidays stay as announced."""
    return _organise(request, lambda tournament: _apply(tournament, body, request.services.clock()))


def _apply(tournament: Tournament, changes: TournamentChanges, now: datetime) -> None:
    for name, value in changes.model_dump(include={"name", "listed"}, exclude_none=True).items():
        setattr(tournament, name, value)
    if "notice" in changes.model_fields_set:
        tournament.notice = changes.notice or None
    if changes.break_seconds is not None:
        organising.set_break(tournament, changes.break_seconds, now)
    if changes.paused is not None:
        organising.set_paused(tournament, now, paused=changes.paused)
    if changes.rounds is not None and changes.rounds != tournament.rounds:
        organising.set_rounds(tournament, changes.rounds)
    if "starts_at" in changes.model_fields_set and changes.starts_at != tournament.starts_at:
        if tournament.status != "waiting":
            raise ApiError("not_possible", "The tournament has started, so its time cannot change.")
        organising.set_start(tournament, changes.starts_at, now)


@route("POST /tournaments/{tournament_id}/start", Access.PLAYER, errors=REFUSALS)
def start_tournament(request: Request) -> TournamentView:
    """Start now. The first round is in `schedule` within moments, and each later one when the last has ended."""
    return _organise(request, lambda tournament: organising.start(tournament, request.services.clock()))


@route("POST /tournaments/{tournament_id}/cancel", Access.PLAYER, errors=REFUSALS)
def cancel_tournament(request: Request) -> TournamentView:
    """Cancel a tournament. Its games under way end with no result, and nobody wins it."""
    return _organise(request, lambda tournament: organising.cancel(tournament, "organiser", request.services.clock()))


@route("POST /tournaments/{tournament_id}/engines", Access.PLAYER, errors=REFUSALS)
def add_tournament_engine(request: Request, body: NewEngine) -> TournamentView:
    """Enter the built-in engine at a level. Its time counts against yours."""
    ctx = request.services

    def add(tournament: Tournament) -> list[Write]:
        others = sum(entrant.level is not None for entrant in tournament.entrants)
        if not entries.add_engine(tournament, body.level):
            return []
        require_engine_time(ctx, request.player.id, for_game=True)
        return charge(ctx, COMPUTER_TABLES, request.address, others * (1 + tournament.double)) if others else []

    return _organise(request, add)


@route("DELETE /tournaments/{tournament_id}/players/{player_id}", Access.PLAYER, errors=REFUSALS)
def remove_tournament_player(request: Request) -> TournamentView:
    """Remove a player for good. They lose their games under way and are ranked last; their opponents' points stand."""
    player_id = request.path_id("player_id")
    return _organise(request, lambda tournament: entries.remove(tournament, player_id, request.services.clock()))


@route("PUT /tournaments/{tournament_id}/results/{table_id}", Access.PLAYER, errors=("table_finished",))
def settle_tournament_game(request: Request, body: Adjudication) -> TournamentView:
    """Settle a game that has stalled. It is not rated."""
    ctx, tournament, fixture = request.services, requested(request), request.table.fixture
    if fixture is None or fixture.tournament_id != tournament.id:
        raise ApiError("not_found", "That table is not part of this tournament.")
    _require_organiser(request, tournament)
    change_table(ctx, request.table, lambda table: settle(table, body.result, ctx.clock()))
    return show(request, requested(request))


@route("POST /qr-codes", Access.PLAYER, errors=("rate_limited",))
def make_qr_code(request: Request, body: QrText) -> QrCode:
    """Make a QR code of an invite's link, to show to a room. Nothing is kept of it."""
    import segno

    spend(request.services, QR_CODES, request.player.id)
    return QrCode(rows=["".join(map(str, row)) for row in segno.make_qr(body.text, error="m").matrix])
