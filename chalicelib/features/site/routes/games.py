"""The games themselves, away from any table."""

from __future__ import annotations

from pydantic import Field

from ....api.models import Page, PageQuery
from ....api.paging import page_of
from ....api.request import Request
from ....api.routing import Access, route
from ....games import GAMES
from ....view import View


class GameInfo(View):
    id: str
    title: str
    seat_counts: list[int]
    colors: list[str]
    top_level: int = Field(
        description="The engine's levels run from 1 to this, which is full strength. 0: it has none."
    )
    allows_draws: bool
    allows_takebacks: bool


@route("GET /games", Access.OPEN, public=True)
def list_games(_request: Request, query: PageQuery) -> Page[GameInfo]:
    """List the games."""
    games = [
        GameInfo(
            id=game.rules.id,
            title=game.rules.title,
            seat_counts=list(game.rules.seat_counts),
            colors=list(game.rules.colors),
            top_level=game.top_level,
            allows_draws=game.rules.allows_draws,
            allows_takebacks=game.rules.allows_takebacks,
        )
        for game in GAMES.values()
    ]
    return page_of(games, query)
