"""This document."""

from __future__ import annotations

import threading
from functools import cache
from typing import Any

from pydantic import ConfigDict, RootModel

from ....api.request import Request
from ....api.routing import Access, route
from ....view import etag_of

_building = threading.Lock()


class OpenApiDocument(RootModel[dict[str, Any]]):
    """An OpenAPI 3.1 document."""

    model_config = ConfigDict(defer_build=True)


@route("GET /openapi.json", Access.OPEN, etag=True, public=True)
def get_openapi(request: Request) -> OpenApiDocument:
    """Get the description of this API, as OpenAPI 3.1."""
    with _building:  # or a crowd of first requests would each build it
        reply, facts = _described()
    request.tag(facts)
    return reply


@cache
def _described() -> tuple[OpenApiDocument, dict[str, str]]:
    from ....api.openapi import document

    reply = OpenApiDocument(document())
    return reply, {"document": etag_of(reply)}
