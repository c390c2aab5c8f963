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
    """Handle one event.

    The status accepts or refuses a socket. Nothing is raised, since Lambda would log its message.
    """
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
        sockets.close(socket_id)  # or the client would wait for an answer, and think that its `follow` had worked
    return {"statusCode": status}
