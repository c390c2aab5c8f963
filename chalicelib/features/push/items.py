"""The kind of stored item that holds the site's push key."""

from __future__ import annotations

from ...kinds import NOTHING_TO_REPAIR, ItemKind
from .site_key import StoredKey

KINDS = (
    ItemKind(
        "SITE", "PUSH-KEY", "The site's key for push, sealed", model=StoredKey, personal=None, repair=NOTHING_TO_REPAIR
    ),
)
