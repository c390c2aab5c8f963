"""The job that delivers an event to a webhook."""

from __future__ import annotations

from ...jobs.handler import RetryLaterError, drop, handles
from ...jobs.services import Services
from ...players.storage import load_players
from ...store.due import Job
from ...tables.storage import load_table
from ..notifications.targets import DeliveryError, rest_left
from .subscribers import WebhookEvent
from .webhooks import deliver, note_outcome


@handles(WebhookEvent, give_up=drop)
def _deliver(services: Services, job: Job) -> None:
    player = load_players(services, [job.subject]).get(job.subject)
    if player is None or player.webhook is None or not player.webhook.active:
        return
    if job.attempts > 1 and _is_overtaken(services, job):
        return
    if rest := rest_left(player.webhook.failure, services.clock()):
        raise RetryLaterError(rest, count=False)
    try:
        deliver(services, services.vault, player.webhook, job)
    except DeliveryError as error:
        note_outcome(services, player.id, player.webhook, error)
        raise RetryLaterError from None
    note_outcome(services, player.id, player.webhook, None)


def _is_overtaken(services: Services, job: Job) -> bool:
    """Whether the event is out of date, because its turn has been played or its invitation answered."""
    event = WebhookEvent.of(job)
    table = load_table(services, event.table)
    if event.type == "turn":
        return table.turn != event.turn or table.seat_of(job.subject) not in table.awaited
    return event.type == "invited" and not table.seats_asking(job.subject)
