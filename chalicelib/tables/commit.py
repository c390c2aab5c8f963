"""The one way in which a change to a table is saved, with all that follows from it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from ..store.effects import Effect, commit
from ..store.retry import retry_on_conflict
from . import history
from .change import Change, TableContext
from .llm_schedule import question_models
from .model import Table
from .schedule import job_writes, note_engine_turn, set_alarm
from .storage import load_table, remember
from .timeouts import expire
from .views.listings import listing_writes

# Changes the table that it is given, and returns whatever else belongs with the change.
Action = Callable[[Table], Sequence[Effect] | None]


def change_table(ctx: TableContext, table: Table, action: Action, *, attended: bool = False) -> Change:
    """Apply `action` to a copy of the table and save that, or nothing if the action raises or changes nothing.

    After a lost race the table is read again and the action runs again. `attended` promises that
    the caller will make any engine move that the change calls for.
    """
    loaded = [table]

    def attempt() -> Change:
        before = loaded.pop() if loaded else load_table(ctx, table.id)
        change = Change(before, before.clone())
        expire(ctx, change.after)
        extra = action(change.after) or []
        if extra or change.events or change.after != before:
            commit(ctx.store, [*effects_of(ctx, change, attended=attended), *extra])
        return change

    return retry_on_conflict(attempt)


def effects_of(ctx: TableContext, change: Change, *, attended: bool = False) -> list[Effect]:
    """Saving a table: itself, its history, its places in lists, its jobs, and what the subscribers make of it."""
    before, after = change
    subscribed = [effect for subscriber in ctx.subscribers for effect in subscriber(ctx, change)]
    after.events = []
    note_engine_turn(after, ctx.clock(), attended=attended and is_attended(after))
    question_models(after, ctx.clock())
    set_alarm(after)
    pages = history.spill(after)
    return [
        after.put(),
        *pages,
        *listing_writes(before, after),
        *job_writes(before, after),
        partial(remember, after),
        *subscribed,
    ]


def is_attended(table: Table) -> bool:
    """Whether a person is still in the game. Computers alone play in the background."""
    return any(seat.person and seat.out is None for seat in table.seats)
