"""The updates that a change to a table sends.

To give no secret away, an update goes only to those for whom the table now looks different.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial

from ...context import Context
from ...sockets import Sockets
from ...store.effects import Effect
from ...tables.change import Change, TableContext
from ...tables.views.table import facts_of
from ...view import etag_of
from .delivery import Announce, announce, announce_lobby, deliver, encode_message, small_audience
from .listeners import listeners_of, own_topic, table_topic


def send_updates(ctx: TableContext, change: Change) -> Iterator[Effect]:
    if ctx.sockets:
        yield partial(_send_table_updates, ctx, ctx.sockets, change)
        if _changes_lobby(change):
            yield partial(announce_lobby, ctx)


def announce_review(ctx: Context, table_id: str) -> None:
    announce(ctx, table_topic(table_id), encode_message(type="review", table_id=table_id))


def _changes_lobby(change: Change) -> bool:
    before, after = change
    if not after.listed or before is None:
        return after.listed
    return before.status != after.status or (after.status == "waiting" and _update(change, None) is not None)


def _send_table_updates(ctx: Context, sockets: Sockets, change: Change) -> None:
    before, after = change
    members, topic = after.member_ids | (before.member_ids if before else set()), table_topic(after.id)
    own = [each for member in sorted(members) for each in listeners_of(sockets.store, own_topic(member), ctx.clock())]
    watching = small_audience(ctx, sockets, topic) if before else []
    if not own and watching == []:
        return
    update_for, messages = cache(partial(_update, change)), {}
    for listener in (*(each for each in own if each.player_at(after)), *(watching or ())):
        viewer = listener.player_at(after)
        may_hear = viewer or listener.may_hear(topic, ctx.settings)
        if may_hear and (update := update_for(viewer if viewer in members else None)):
            messages[listener] = update
    deliver(ctx, sockets, messages)
    if watching is None and (update := update_for(None)):
        ctx.store.write([Announce(message=update, told=" ".join(sorted(members))).job(topic, ctx.clock()).put()])


def _update(change: Change, viewer: str | None) -> str | None:
    """The update for a viewer, or None if their view is unchanged.

    Its ETag spares a client that has the view a request.
    """
    before, after = change
    facts = facts_of(after, viewer)
    if before and before.turn == after.turn and facts_of(before, viewer) == facts:
        return None
    return encode_message(type="table", table_id=after.id, turn=after.turn, etag=etag_of(facts))
