"""A cache of parsed items. Parsing is much of a request's time, and most requests read a version seen before."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from .base import Item, Key

REMEMBERED = 512

Value = TypeVar("Value")


class Parsed(Generic[Value]):
    """Caches what `parse` makes of an item, by key and version. A version never recurs, so no entry can be stale.

    Requests share the cached values, so a caller must clone a value before changing it.
    """

    def __init__(self, parse: Callable[[Item], Value]) -> None:
        self._parse = parse
        self._by_version: OrderedDict[tuple[Key, str], tuple[Value, dict[Any, Any]]] = OrderedDict()
        self._remembering = threading.Lock()

    def of(self, item: Item) -> Value:
        known = self._by_version.get((item.key, item.version))
        return self.remember(item.key, item.version, self._parse(item)) if known is None else known[0]

    def remember(self, key: Key, version: str, value: Value) -> Value:
        """Add a value to the cache. The value must be exactly what that version of the item parses to."""
        with self._remembering:
            self._by_version[key, version] = value, {}
            if len(self._by_version) > REMEMBERED:
                self._by_version.popitem(last=False)
        return value

    def memo(self, key: Key, version: str, value: Value) -> dict[Any, Any]:
        """A dict for results that follow from a cached value alone. It lasts as long as that value is cached.

        A clone may have been changed, so it gets an empty dict that is not kept.
        """
        known = self._by_version.get((key, version))
        return known[1] if known and known[0] is value else {}
