"""Finding, joining and following tournaments."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from ....api.models import Page, PageQuery
from ....api.paging import index_in, read_page, read_sifted_page, to_cursor
from ....api.request import Request
from ....api.routing import Access, route
from ....errors import ApiError
from ....limits import Rate, charge, spend
from ....players.model import player_partition
from ....players.storage import load_player
from ....store import Write
from ....tables.timeouts import as_it_stands
from ....tables.views.replies import TableSummary
from ....tables.views.rows import summarise
from ...profiles.visibility import shown_podiums
from .. import entries, lists
from ..exports import standings_csv, tables_of, write_records
from ..model import Round, Tournament
from ..replies import TournamentSummary, TournamentView
from ..request_models import BoardsQuery, Entry, RoundQuery
from ..storage import change_tournament, load_rounds, load_schedule, load_tournament, open_results
from ..views import show_standings, view_tournament

ENTRIES = Rate("entries", 100, timedelta(days=1), "You have joined too many tournaments today.")
DOWNLOADS = Rate(
    "tournament-records", 200, timedelta(hours=1), "Your network has downloaded too many tournaments' games."
)
MOST_RECORDS = 200  # in one reply


def requested(request: Request) -> Tournament:
    return load_tournament(request.services, request.path_id("tournament_id"))


def show(request: Request, tournament: Tournament) -> TournamentView:
    """The caller's view. It is tagged before the rounds are read, so an unchanged poll does not pay for them."""
    store = request.services.store
    results = open_results(store, tournament)
    if request.route.etag:
        request.tag({"version": tournament.version, "results": len(results), "caller": request.player_id})
    return view_tournament(tournament, load_schedule(store, tournament, results), request.player_id)


def _page(request: Request, partition: str, prefix: str, query: PageQuery) -> Page[TournamentSummary]:
    store = request.services.store
    found, more = read_page(store, [partition], prefix, query)
    return Page(items=lists.load_summaries(store, list(map(lists.tournament_id_in, found))), next=more)


@route("GET /tournaments", Access.OPEN)
def list_tournaments(request: Request, query: PageQuery) -> Page[TournamentSummary]:
    """List the public tournaments. First those that wait, soonest first; then those in play, and the finished."""
    return _page(request, lists.PUBLIC, "", query)


@route("GET /me/tournaments", Access.PLAYER)
def list_my_tournaments(request: Request, query: PageQuery) -> Page[TournamentSummary]:
    """List the tournaments that you play in or organise, newest first."""
    return _page(request, player_partition(request.player.id), lists.ENTRIES, query)


@route("GET /players/{player_id}/podiums", Access.OPTIONAL)
def list_podiums(request: Request, query: PageQuery) -> Page[TournamentSummary]:
    """List the tournaments in which a player came first, second or third, newest first.

    An unlisted tournament is shown only to its players and its organiser. A page can be short though more follow.
    """
    store, player = request.services.store, load_player(request.services, request.path_id("player_id"))
    show = partial(shown_podiums, store, request.player_id)
    return read_sifted_page(store, player_partition(player.id), lists.PODIUMS, query, show)


@route("GET /tournaments/{tournament_id}", Access.OPTIONAL, etag=True)
def get_tournament(request: Request) -> TournamentView:
    """See a tournament, with its standings and the rounds begun so far."""
    return show(request, requested(request))


@route("POST /tournaments/{tournament_id}/players", Access.PLAYER, errors=("not_possible", "rate_limited"))
def join_tournament(request: Request, body: Entry) -> TournamentView:
    """Enter a tournament, or come back to one. A Swiss takes late entries, and a missed round scores nothing.

    Your games are ordinary tables that start by themselves, and you hear of them as of any other.
    """
    ctx = request.services

    def join(tournament: Tournament) -> list[Write]:
        player = load_player(ctx, request.player.id)
        if player.banned:
            raise ApiError("forbidden", "The site's operator has banned this account.")
        if not entries.join(tournament, player, body.invite):
            return []
        return [player.unchanged(), *charge(ctx, ENTRIES, player.id)]  # so that no change to them goes unnoticed

    return show(request, change_tournament(ctx, request.path_id("tournament_id"), join))


@route("POST /tournaments/{tournament_id}/withdraw", Access.PLAYER)
def withdraw_from_tournament(request: Request) -> TournamentView:
    """Be paired no more. Your results stand, and a game under way goes on."""
    ctx, player_id = request.services, request.player.id
    return show(
        request, change_tournament(ctx, request.path_id("tournament_id"), lambda it: entries.withdraw(it, player_id))
    )


@route("GET /tournaments/{tournament_id}/tables", Access.OPEN, etag=True)
def list_tournament_tables(request: Request, query: BoardsQuery) -> Page[TableSummary]:
    """List a round's tables, by board. Without `round`, the latest round's."""
    ctx, tournament = request.services, requested(request)
    rounds = _rounds(request, tournament, query.round or tournament.begun or None)
    table_ids = [pairing.table_id for one in rounds for pairing in one.pairings if pairing.table_id]
    start = index_in(query)
    stop = start + query.limit
    tables = [summarise(as_it_stands(ctx, table), None) for table in tables_of(ctx.store, table_ids[start:stop])]
    page = Page(items=tables, next=to_cursor(stop) if stop < len(table_ids) else None)
    request.tag(page)
    return page


@route("GET /tournaments/{tournament_id}/standings.csv", Access.OPEN, media_type="text/csv")
def get_standings_csv(request: Request) -> str:
    """Download the standings for a spreadsheet. A name that it would take for a formula gets an apostrophe first."""
    tournament = requested(request)
    request.reply_headers["Content-Disposition"] = 'attachment; filename="standings.csv"'
    return standings_csv(show_standings(tournament, load_schedule(request.services.store, tournament)))


@route("GET /tournaments/{tournament_id}/records", Access.OPEN, errors=("not_possible", "rate_limited"))
def get_tournament_records(request: Request, query: RoundQuery) -> str:
    """Export the games as text: all of them, or one round's. More than 200 must be asked for round by round."""
    tournament = requested(request)
    rounds = _rounds(request, tournament, query.round)
    if sum(len(one.pairings) for one in rounds) > MOST_RECORDS:
        raise ApiError("not_possible", f"There are over {MOST_RECORDS} games. Ask for one round at a time.")
    spend(request.services, DOWNLOADS, request.address)
    return write_records(request.services.store, tournament, rounds)


def _rounds(request: Request, tournament: Tournament, number: int | None) -> Sequence[Round]:
    """The round with this number, or all rounds if it is None."""
    if number and number > tournament.begun:
        raise ApiError("not_found", "That round has not begun.")
    return load_rounds(request.services.store, tournament, number or 1, number or tournament.begun)
