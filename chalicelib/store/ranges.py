"""Sort keys that order by time, and reading a range to its end."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime

from .base import Item, Store

_END_OF_TIME = 10**14 - 1  # in milliseconds: the year 5138
_LARGEST_PAGE = 100


def soonest_first(moment: datetime | None) -> str:
    """A time as part of a sort key, so that earlier times sort first. None sorts last."""
    return f"{_END_OF_TIME if moment is None else _milliseconds(moment):014}"


def latest_first(moment: datetime) -> str:
    return f"{_END_OF_TIME - _milliseconds(moment):014}"


def _milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def walk(
    store: Store, partition: str, prefix: str = "", *, after: str | None = None, first_page: int = _LARGEST_PAGE
) -> Iterator[Item]:
    """Every item of a range, read as it is needed. A caller who may stop early asks for a small first page."""
    limit = first_page
    while True:
        items = store.range(partition, prefix, after=after, limit=limit)
        yield from items
        if len(items) < limit:
            return
        after, limit = items[-1].key.sort, min(limit * 10, _LARGEST_PAGE)
