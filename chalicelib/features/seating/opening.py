"""Opening a table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

from ...context import Context
from ...games import GAMES
from ...players.model import Player
from ...players.receipts import Receipt
from ...store.effects import commit
from ...store.retry import retry_on_conflict
from ...tables.change import Change, TableContext
from ...tables.clock import Terms
from ...tables.commit import effects_of
from ...tables.events import Invited
from ...tables.model import Table
from ...tables.seat import Seat
from ...tables.storage import load_table
from ..engine_seats.moves import promise_reply, reply_to
from .quotas import charge_new_table
from .seats import gather


def new_table(
    ctx: Context,
    host: Player,
    game: str,
    seats: Sequence[Seat],
    terms: Terms,
    *,
    listed: bool = False,
    position: str | None = None,
) -> Table:
    """A table that is not saved yet. Colours and cards are drawn now, and nobody sees them until play starts."""
    rules, now = GAMES[game].rules, ctx.clock()
    start = rules.dump(rules.start([seat.color for seat in seats], position, ctx.rng))
    table = Table(
        id=ctx.new_id(),
        game=game,
        host_id=host.id,
        invite=ctx.new_id(),
        seats=list(seats),
        seconds_per_move=terms.seconds_per_move,
        bank=terms.bank,
        listed=listed,
        position=position,
        created_at=now,
        changed_at=now,
        start=start,
        state=start,
    )
    for number, seat in enumerate(seats):
        if not seat.ready:
            table.emit(Invited(number))
    return table


def open_table(ctx: TableContext, make_draft: Callable[[], Table], host: Player, receipt: Receipt | None) -> Table:
    """Save a new table, or return the one that an earlier request with this receipt made.

    The receipt comes before `make_draft`, which may refuse now what it allowed then.
    """
    make_draft = cache(make_draft)  # every attempt writes the same id

    def attempt() -> Change:
        if receipt and (table_id := receipt.earlier_result(ctx)):
            table = load_table(ctx, table_id)
            return Change(table, table)
        draft = make_draft()
        change = Change(None, draft.clone())
        checks = [*gather(ctx, change.after, host.id), *charge_new_table(ctx, draft, host.id)]
        promise_reply(ctx, change.after)
        proof = [receipt.put(ctx, draft.id)] if receipt else []
        commit(ctx.store, [*effects_of(ctx, change), *checks, *proof])
        return change

    return reply_to(ctx, retry_on_conflict(attempt))
