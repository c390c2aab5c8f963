"""What each error code means, and which codes a route can answer."""

from __future__ import annotations

from http import HTTPStatus

from ...errors import STATUSES
from ...rules.game import Json
from ..problems import Problem
from ..routing import Access, Route

# Each code's meaning, and a `detail` that could come with it.
MEANINGS = {
    "bad_request": ("The JSON is malformed, or a field is bad: `detail` names it.", "turn: field required."),
    "unauthorized": ("The token is missing, wrong or revoked.", "This token is not valid. Sign in again."),
    "forbidden": ("This caller, or this kind of token, may not do that.", "You are not seated at this table."),
    "not_found": ("What the path names does not exist.", "There is no such table."),
    "method_not_allowed": ("The path does not take this method. `Allow` lists those it does.", "This route takes GET."),
    "not_your_turn": ("Another seat is to move.", "It is not your turn."),
    "stale_turn": ("`turn` is not the table's. Get the table again.", "The game has moved on."),
    "table_waiting": ("Play has not started.", "The game has not started."),
    "table_full": ("No seat is open.", "Every seat is taken."),
    "table_playing": ("The game is under way.", "The game has started."),
    "table_finished": ("The game is over.", "The game is over."),
    "not_possible": ("Things do not stand so that this can be done: `detail` says why.", "No draw is on offer."),
    "too_large": ("The body is too large.", "The request's body is over 16,384 bytes."),
    "invalid_move": ("The move cannot be read.", "'z9' is not a move"),
    "illegal_move": ("The rules forbid the move.", "c3 is your last disc in the court, so it cannot leave"),
    "ambiguous_move": ("The text fits several moves. Give the whole route.", "c3xc7 fits more than one route"),
    "invalid_position": ("The position cannot be read or played from.", "The game is already over in this position"),
    "invalid_record": ("The record cannot be read whole: `detail` quotes the move.", "Move 3, 'c3-c5', is illegal"),
    "rate_limited": ("A limit is reached. Wait for `Retry-After` seconds.", "That is too many. Try again later."),
    "internal_error": ("A fault in the server, which it has logged.", "Something went wrong on the server."),
    "unavailable": (
        "The server cannot answer just now. Send the request again after `Retry-After` seconds.",
        "The server cannot reach its storage. Try again shortly.",
    ),
}


def codes_of(route: Route) -> list[str]:
    """The codes that a route declares, and those that follow from its access and its input."""
    reads_token = route.access is not Access.OPEN or not route.public
    implied = {
        "bad_request": True,  # any route refuses a query that it does not know
        "unauthorized": reads_token,
        "forbidden": reads_token,  # a banned player is refused by any route that reads a token
        "not_found": "{" in route.path,
        "too_large": route.method != "GET",
        "rate_limited": True,
        "internal_error": True,
        "unavailable": True,
    }
    return sorted((code for code in STATUSES if implied.get(code) or code in route.errors), key=STATUSES.__getitem__)


def examples() -> Json:
    """A problem of each code, under the code's name."""
    return {code: _example(code, status) for code, status in sorted(STATUSES.items(), key=lambda pair: pair[1])}


def _example(code: str, status: int) -> Json:
    title = HTTPStatus(status).phrase
    meaning, detail = MEANINGS.get(code, (title, title))
    return {"summary": meaning, "value": Problem(title=title, status=status, code=code, detail=detail).model_dump()}
