"""Answering a request with a table, as its caller may see it."""

from __future__ import annotations

from ..tables.model import Table
from ..tables.views.replies import TableView
from ..tables.views.table import facts_of, view_table
from .request import Request


def show(request: Request, table: Table) -> TableView:
    """The caller's view of a table. The ETag is checked first, so an unchanged poll does not build the view."""
    facts = facts_of(table, request.player_id)
    request.tag(facts)
    return view_table(request.services.store, table, facts)
