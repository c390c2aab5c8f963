"""A change to a table, and the subscribers that react to it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..context import Context
from ..store.effects import Effect
from .events import Event
from .model import Table


class Change(NamedTuple):
    before: Table | None  # None for a new table
    after: Table

    @property
    def events(self) -> Sequence[Event]:
        return self.after.events


# A subscriber runs again after a lost race, so it must only return effects, and never act on the store itself.
# It may change `change.after`, for example by playing a move. Later subscribers then see that too.
Subscriber = Callable[["TableContext", Change], Iterable[Effect]]


@dataclass(frozen=True, kw_only=True)
class TableContext(Context):
    """The context with the subscribers. They are passed in, so that this package imports no feature."""

    subscribers: Sequence[Subscriber] = ()
