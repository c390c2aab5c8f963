"""The engine's review of a finished game."""

from __future__ import annotations

from ...api.request import Request
from ...api.routing import Access, route
from ...engine.judge import Verdict
from ...store.retry import retry_on_conflict
from ...tables import history
from ...tables.views.outline import seat_name
from ..engine_seats.engine_time import charge_network, require_engine_time
from ..study.models import Score
from . import reviewing as review
from .models import Review, ReviewedMove

NOT_REVIEWABLE = ("table_waiting", "table_playing", "not_possible")


@route("GET /tables/{table_id}/review", Access.OPTIONAL, errors=NOT_REVIEWABLE, etag=True)
def get_review(request: Request) -> Review:
    """See the engine's review of a finished Kings Court game, as far as it has come."""
    review.require_reviewable(request.table)
    return _show(request, review.load_review(request.services, request.table.id))


@route("POST /tables/{table_id}/review", Access.TABLE, errors=(*NOT_REVIEWABLE, "rate_limited"))
def start_review(request: Request) -> Review:
    """Have the engine review a finished Kings Court game.

    It works in the background: poll until `status` is `done`. A game is reviewed once, whoever asks and however often.
    """
    services, table = request.services, request.table
    review.require_reviewable(table)

    def start() -> review.StoredReview:
        found = review.load_review(services, table.id)
        if found is None:
            require_engine_time(services, request.player.id)
            found = review.StoredReview(table_id=table.id)
            charges = charge_network(services, review.think_ms(table) * (history.length(table) + 1))
            services.store.write([*review.review_writes(services, found, table, request.player.id), *charges])
        return found

    return _show(request, retry_on_conflict(start))


def _show(request: Request, stored: review.StoredReview | None) -> Review:
    # Tagged by what it is made from, since making it replays the game.
    judged = len(stored.verdicts) if stored else None
    request.tag({"table": request.table.id, "judged": judged, "names": list(map(seat_name, request.table.seats))})
    view = Review(
        status="not_started", move_count=history.length(request.table), start=None, moves=[], turning_point=None
    )
    if stored:
        view.status = "done" if review.is_done(stored, request.table) else "running"
        view.start = _score(stored.verdicts[0]) if stored.verdicts else None
        view.moves = list(map(_move, review.reviewed_moves(request.services, stored, request.table)))
        view.turning_point = review.turning_point(stored, request.table)
    return view


def _move(reviewed: review.Reviewed) -> ReviewedMove:
    move, before, after, mark = reviewed
    judgement, fault = mark or (None, None)
    return ReviewedMove(move=move, score=_score(after), best_move=before.best_move, judgement=judgement, fault=fault)


def _score(verdict: Verdict) -> Score:
    return Score(win_chance=verdict.chance / 1000, win_in=verdict.win_in)
