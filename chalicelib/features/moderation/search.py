"""Finding a player by an exact reference: an id, the URL of a profile, or a mail address."""

from __future__ import annotations

import re
from contextlib import suppress

from ...context import Context
from ...players.addresses import normal_address, owner_key

_ID = re.compile(r"(?:^|/p/)([A-Za-z0-9]{16})(?:$|[/?#])")


def id_meant_by(ctx: Context, text: str) -> str | None:
    if match := _ID.search(text):
        return match[1]
    with suppress(ValueError):
        [owner] = ctx.store.get([owner_key(normal_address(text))])
        return str(owner.data["player_id"]) if owner else None
    return None
