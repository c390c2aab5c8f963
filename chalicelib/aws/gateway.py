"""The way in from API Gateway, which has one route for every path.

API Gateway throttles each of its routes apart, so with dozens its limit would hardly bound the bill. It would also
answer an unknown path with a 403 that quotes the caller's token.
"""

from __future__ import annotations

from functools import cached_property
from typing import Any, cast

from chalice.app import Chalice

from ..api import create_app
from ..api.problems import problem_response
from ..api.router import NO_SUCH_ROUTE, Router
from ..api.routing import PREFIX, routes_in
from ..jobs.services import Services

EVERY_PATH = "/{proxy+}"
PLAY = ("play.routes.tables", "play.routes.play")  # the modules of the routes that a game in progress needs


class BehindOneRoute(Chalice):
    """A Chalice app that does its own routing, and rewrites each event as if API Gateway had matched the route."""

    def __call__(self, event: Any, context: Any) -> dict[str, Any]:
        request = event["requestContext"]
        if request["resourcePath"] != EVERY_PATH:
            return super().__call__(event, context)
        if (found := self._router.find(f"/{event['pathParameters']['proxy']}")) is None:
            return problem_response(NO_SUCH_ROUTE).to_dict()
        route, parameters = found
        routed = {"requestContext": request | {"resourcePath": route}, "pathParameters": parameters}
        return super().__call__(event | routed, context)

    @cached_property
    def _router(self) -> Router:
        return Router(self.routes)


class PlayFirst(BehindOneRoute):
    """A Chalice app that starts with only the routes of play. The rest load on first use, to keep a cold move short."""

    services: Services
    loaded: set[tuple[str, str]]  # methods and paths

    @classmethod
    def create(cls, services: Services) -> Chalice:
        routes = routes_in(*PLAY)
        app = cast("PlayFirst", create_app(services, cls, routes))
        app.services, app.loaded = services, {(route.method, PREFIX + route.path) for route in routes}
        return app

    def __call__(self, event: Any, context: Any) -> dict[str, Any]:
        path = f"/{event['pathParameters']['proxy']}"
        if not f"{path}/".startswith("/api/"):
            from .pages import answer_page

            return answer_page(self.services, event)
        found = self._router.find(path)
        if found and (event["requestContext"]["httpMethod"], found[0]) in self.loaded:
            return super().__call__(event, context)
        return self._whole(event, context)

    @cached_property
    def _whole(self) -> Chalice:
        return create_app(self.services, BehindOneRoute)
