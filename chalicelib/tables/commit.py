"""The one way in which a change to a table is saved, with all that follows from it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from ..store.effects import Effect, commit
from ..store.retry import retry_on_conflict
from . import history
from .change import Change, TableContext
from .model import Table
from .schedule import keep_deadline_job, set_alarm
from .storage import load_table, remember
from .timeouts import expire
from .views.listings import listing_writes

# An action changes the table that it is given, and returns any other effects to save with the change.
Action = Callable[[Table], Sequence[Effect] | None]


def change_table(ctx: TableContext, table: Table, action: Action) -> Change:
    """Apply `action` to a copy of the table and save that, or nothing if the action raises or changes nothing.

    After a lost race the table is read again and the action runs again.
    """
    loaded = [table]

    def attempt() -> Change:
        before = loaded.pop() if loaded else load_table(ctx, table.id)
        change = Change(before, before.clone())
        expire(ctx, change.after)
        extra = action(change.after) or []
        if extra or change.events or change.after != before:
            commit(ctx.store, [*effects_of(ctx, change), *extra])
        return change

    return retry_on_conflict(attempt)


def effects_of(ctx: TableContext, change: Change) -> list[Effect]:
    """The effects that save a table: its item, history, list entries and deadline job, and what the subscribers add."""
    before, after = change
    subscribed = [effect for subscriber in ctx.subscribers for effect in subscriber(ctx, change)]
    after.events = []
    set_alarm(after)
    pages = history.spill(after)
    return [
        after.put(),
        *pages,
        *listing_writes(before, after),
        *keep_deadline_job(ctx, change),
        partial(remember, after),
        *subscribed,
    ]
