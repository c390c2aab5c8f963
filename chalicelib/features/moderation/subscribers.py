"""Counting the games that start and finish, for the operator's daily totals."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...store.effects import Effect
from ...tables.change import Change, TableContext
from ...tables.events import Finished, Started
from ...tables.model import UNPLAYED
from ...totals import Increment, add_to_totals


def count_games(ctx: TableContext, change: Change) -> Iterator[Effect]:
    for event in change.events:
        if isinstance(event, Started):
            yield partial(add_to_totals, ctx, Increment("games_started", change.after.id))
        elif isinstance(event, Finished) and event.reason not in UNPLAYED:
            yield partial(add_to_totals, ctx, Increment("games_finished", change.after.id))


SUBSCRIBERS = (count_games,)
