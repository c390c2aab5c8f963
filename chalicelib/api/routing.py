"""Declaring a route. Its handler's signature and docstring are the one description of it, for code and OpenAPI alike.

A handler takes a `Request`, and may take `query` and `body`, each annotated with a model. It returns
a model, text, or None.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, TypeVar, get_type_hints

from ..registry import feature_module, modules_named

PREFIX = "/api/v1"

RouteHandler = TypeVar("RouteHandler", bound=Callable[..., Any])


class Access(Enum):
    """Who may call a route. On a members-only site, every route that is not `public` needs a token besides."""

    OPEN = auto()  # a token is ignored
    OPTIONAL = auto()  # a token, if there is one, must be good
    TABLE = auto()  # any token that is good at this table
    SEATED = auto()  # like TABLE, and the caller must have a seat there
    PLAYER = auto()  # a session or an API token
    ACCOUNT = auto()  # a session
    OPERATOR = auto()  # a session of an account whose address the settings name


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    access: Access
    status: int
    errors: tuple[str, ...]  # its error codes, beyond those that follow from its access and input
    idempotency_key: bool
    etag: bool
    any_table: bool  # a token that is good at one table counts here, though the path names none
    handler: Callable[..., Any]
    media_type: str = "text/plain"  # of a reply that is text
    is_visit: bool = True  # a call counts as the player's visit, which costs a write once a day
    public: bool = False  # it tells a stranger of no player, table or tournament, so a members-only site answers it too

    @cached_property
    def types(self) -> dict[str, Any]:
        """The types of `query`, `body` and `return`, as far as the handler has them."""
        return get_type_hints(self.handler)


_declared: dict[str, list[Route]] = defaultdict(list)  # by their handlers' module


def routes_in(*names: str) -> list[Route]:
    """The routes of some modules, each named as in "play.routes.tables"."""
    return [each for name in names for each in _declared[feature_module(name).__name__]]


class _EveryRoute:
    """All routes. Their modules are imported at the first iteration, which a poll or a move on Lambda never needs."""

    def __iter__(self) -> Iterator[Route]:
        return (each for module in modules_named("routes") for each in _declared[module.__name__])


ROUTES: Iterable[Route] = _EveryRoute()


def route(
    signature: str,
    access: Access,
    *,
    status: int = 200,
    errors: tuple[str, ...] = (),
    idempotency_key: bool = False,
    etag: bool = False,
    any_table: bool = False,
    media_type: str = "text/plain",
    is_visit: bool = True,
    public: bool = False,
) -> Callable[[RouteHandler], RouteHandler]:
    """Register a handler under a signature such as "GET /tables/{table_id}"."""
    method, path = signature.split()

    def register(handler: RouteHandler) -> RouteHandler:
        declared = Route(
            method,
            path,
            access,
            status,
            errors,
            idempotency_key,
            etag,
            any_table,
            handler,
            media_type,
            is_visit,
            public,
        )
        _declared[handler.__module__].append(declared)
        return handler

    return register
