"""The jobs that post a table's events to webhooks. Each job's subject is one player."""

from __future__ import annotations

from collections.abc import Iterator

from ...store import Write
from ...store.due import Task
from ...tables.change import Change, TableContext
from ..notifications import audience


class WebhookEvent(Task):
    kind = "webhook"
    type: str
    table: str
    turn: int
    at: str


def post_to_webhooks(ctx: TableContext, change: Change) -> Iterator[Write]:
    table = change.after
    for topic, player in audience.news(change, "webhook"):
        at = table.created_at if topic == "invited" else table.changed_at
        at = ctx.clock() if topic == "declined" else at  # declining does not set `changed_at`
        event = WebhookEvent(type=topic, table=table.id, turn=table.turn, at=at.isoformat())
        yield event.job(player.id, ctx.clock()).put()


SUBSCRIBERS = (post_to_webhooks,)
