"""Whose site this is, and reporting a player to its operator."""

from __future__ import annotations

from pydantic import Field

from ...errors import ApiError
from ...moderation.about import read_about
from ...moderation.reports import file_report
from ...players.storage import load_player
from ...tables.seating.rematch import link_reaches
from ...tables.storage import load_table
from ...view import View
from ..models.moderation import NewReport, SentReport
from ..request import Request
from ..routing import Access, route


class SiteInfo(View):
    name: str = Field(examples=["Kings Court"])
    contact: str | None = Field(description="Whom to write to: a mail address, a page, or a few words.")
    about: str = Field(description="The operator's own text for the About page, if any.", examples=[""])
    sign_ups: bool = Field(description="If not, there are no new guests, and a new account needs an invitation.")
    members_only: bool = Field(description="Reading about players, tables and tournaments needs a member's token.")
    mail: bool = Field(description="The site sends mail. If not, a player signs in by a link from the operator.")
    on_aws: bool = Field(description="Amazon Web Services holds the data.")


@route("GET /site", Access.OPEN, public=True)
def get_site(request: Request) -> SiteInfo:
    """See the site's name, its contact, whom it admits, and whether it sends mail."""
    services, settings = request.services, request.services.settings
    return SiteInfo(
        name=settings.site_name,
        contact=settings.contact,
        about=read_about(services),
        sign_ups=settings.sign_ups,
        members_only=settings.members_only,
        mail=services.mailer is not None,
        on_aws=services.on_aws,
    )


@route(
    "POST /reports",
    Access.TABLE,
    status=201,
    errors=("not_found", "not_possible", "rate_limited"),
    idempotency_key=True,
    any_table=True,
)
def report_player(request: Request, body: NewReport) -> SentReport:
    """Report a player's name, or with a table their chat, to the operator. The player is not told who did."""
    services = request.services
    table = load_table(services, body.table_id) if body.table_id else None
    if request.link_to and not (table and link_reaches(table, request.link_to)):
        raise ApiError("forbidden", "This link lets you report at its own table only. Sign in to do more.")
    player = load_player(services, body.player_id)
    return SentReport.of(file_report(services, request.player.id, player, table, body.reason, request.receipt(body)))
