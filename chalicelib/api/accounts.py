"""What the routes about an account share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress

from ..errors import ApiError
from ..players.model import Player
from ..players.storage import RefreshSeats, change_player
from ..store import StoreUnavailableError, Write
from ..tables.seating.refresh import refresh_tables
from ..tournaments.refresh import refresh_entries
from .models.players import ApiToken, WebhookInfo
from .request import Request


def catch_up(request: Request, player: Player) -> None:
    """Refresh the first of the player's tables and tournaments now, to be in step with the reply. Jobs do them all.

    Running those here would not do, since a worker may have claimed them already.
    """
    with suppress(StoreUnavailableError):
        refresh_tables(request.services, player.id, RefreshSeats())
        refresh_entries(request.services, player.id, None)


def change_caller(request: Request, action: Callable[[Player], Sequence[Write] | None]) -> Player:
    """Every change to an account comes here. The token is checked again, so that no request outlives its end."""

    def change(latest: Player) -> Sequence[Write] | None:
        if request.credential not in latest.credentials:
            raise ApiError("unauthorized", "This token is not valid. Sign in again.")
        return action(latest)

    player = change_player(request.services, request.player.id, change)
    if player.gone or player.snapshot != request.player.snapshot:
        catch_up(request, player)
    return player


def api_tokens(player: Player) -> list[ApiToken]:
    held = (credential for credential in player.credentials if credential.kind == "api")
    return [
        ApiToken(id=each.id, name=each.name or "", llm=each.spends_llm_keys, created_at=each.created_at)
        for each in held
    ]


def webhook_info(player: Player) -> WebhookInfo | None:
    if (webhook := player.webhook) is None:
        return None
    since, reason = (webhook.failure.since, webhook.failure.reason) if webhook.failure else (None, None)
    return WebhookInfo(
        url=webhook.url, created_at=webhook.created_at, active=webhook.active, failing_since=since, reason=reason
    )
