"""Checking an address that a caller wants the server to post to."""

from __future__ import annotations

from ...errors import ApiError
from ...settings import Settings
from .targets import parse_target


def require_target(settings: Settings, field: str, url: str) -> None:
    try:
        parse_target(url, allow_private=settings.allow_private_webhooks)
    except ValueError as error:
        raise ApiError("bad_request", f"{field}: {error}.") from None
