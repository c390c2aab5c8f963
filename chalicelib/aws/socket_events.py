"""What the sockets' function does when API Gateway tells of an opening, a message or a closing."""

from __future__ import annotations

import logging
from typing import Any

from .. import logs
from ..context import Context
from ..errors import STATUSES, ApiError
from ..features.live import conversation
from ..sockets import Sockets
from ..store import ConflictError, StoreUnavailableError

log = logging.getLogger(__name__)


def answer(ctx: Context, sockets: Sockets, event: dict[str, Any]) -> dict[str, int]:
    """The status lets a socket in, or refuses it. Nothing is raised, since Lambda would log the error's own words."""
    request = event["requestContext"]
    socket_id, happened = request["connectionId"], request["eventType"]
    logs.request_id.set(request["requestId"])
    try:
        if happened == "CONNECT":
            conversation.opened(ctx, sockets, socket_id, (event.get("queryStringParameters") or {}).get("ticket", ""))
        elif happened == "MESSAGE":
            conversation.heard(ctx, sockets, socket_id, event.get("body") or "")
        else:
            conversation.closed(ctx, sockets, socket_id)
    except ApiError as refusal:
        return {"statusCode": STATUSES[refusal.code]}
    except (StoreUnavailableError, ConflictError) as error:
        log.warning("a socket's %s could not use the store: %s", happened, error)
        status = STATUSES["unavailable"]
    except Exception:
        log.exception("a socket's %s failed", happened)
        status = STATUSES["internal_error"]
    else:
        return {"statusCode": 200}
    if happened == "MESSAGE":
        sockets.close(socket_id)  # or its client would wait for an answer, and believe that it follows what it does not
    return {"statusCode": status}
