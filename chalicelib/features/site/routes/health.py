"""Whether the server is well."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from .... import engine
from ....api.request import Request
from ....api.routing import Access, route
from ....store import Key
from ....view import View


class Health(View):
    status: Literal["ok"]
    engine: str = Field(description="`compiled`, or `python` where the kernel could not be built.")


@route("GET /health", Access.OPEN, public=True)
def get_health(request: Request) -> Health:
    """Check that the server can reach its storage."""
    request.services.store.get([Key("HEALTH", "HEALTH")])
    return Health(status="ok", engine=engine.backend())
