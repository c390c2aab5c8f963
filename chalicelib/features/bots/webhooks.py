"""Events for programs, signed as Standard Webhooks."""

from __future__ import annotations

import base64
import json
import secrets
from datetime import datetime, timedelta

from ...context import Context
from ...players.contact import Failure, Webhook
from ...players.model import Player
from ...players.storage import change_player
from ...players.vault import UnreadableSecretError, Vault
from ...store.due import Job
from ..notifications.targets import DeliveryError, addresses_of, parse_target, post
from .subscribers import WebhookEvent

PURPOSE = "webhook"
LASTING, LASTING_COUNT = timedelta(days=1), 10  # a webhook is switched off after failing this long and often


def new_webhook(vault: Vault, player_id: str, url: str, now: datetime) -> tuple[Webhook, str]:
    """The webhook to store, and its secret."""
    secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
    return Webhook(url=url, secret=vault.seal(secret, player_id=player_id, purpose=PURPOSE), created_at=now), secret


def deliver(ctx: Context, vault: Vault, webhook: Webhook, job: Job) -> None:
    """Post a job's event, with the same id and body at every attempt. Raises DeliveryError."""
    from standardwebhooks import Webhook as Signer

    allow_private = ctx.settings.allow_private_webhooks
    try:
        target = parse_target(webhook.url, allow_private=allow_private)
        secret = vault.open(webhook.secret, player_id=job.subject, purpose=PURPOSE)
    except ValueError as error:
        raise DeliveryError(f"The URL {error}.", gone=True) from None
    except UnreadableSecretError:
        raise DeliveryError("The server can no longer read the signing secret.", gone=True) from None
    event, event_id, now = WebhookEvent.of(job), f"msg_{job.id}", ctx.clock()
    at, data = event.at.replace("+00:00", "Z"), {"table_id": event.table, "turn": event.turn}
    body = json.dumps({"type": event.type, "timestamp": at, "data": data})
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "KingsCourt-Webhooks",
        "webhook-id": event_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(secret).sign(event_id, now, body),
    }
    status = post(target, addresses_of(target, allow_private=allow_private), headers, body.encode())
    if not 200 <= status < 300:
        advice = " Redirects are not followed." if 300 <= status < 400 else ""
        raise DeliveryError(f"The receiver answered {status}.{advice}", gone=status == 410)


def note_outcome(ctx: Context, player_id: str, used: Webhook, error: DeliveryError | None) -> None:
    """Record how a delivery went, for the owner to see. A webhook that is gone or keeps failing is switched off."""

    def note(player: Player) -> None:
        webhook, now = player.webhook, ctx.clock()
        if webhook is None or webhook.secret != used.secret or not webhook.active:
            return
        if error is None:
            webhook.failure = None
            return
        webhook.failure = Failure.after(webhook.failure, now, str(error), slow=error.slow)
        webhook.active = not (error.gone or webhook.failure.has_lasted(LASTING, LASTING_COUNT))

    if error or used.failure:
        change_player(ctx, player_id, note)
