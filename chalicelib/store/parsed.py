"""Parsing is much of a request, and most requests meet a version of an item that an earlier one read or wrote."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

from .base import Item, Key

REMEMBERED = 512

Value = TypeVar("Value")


class Parsed(Generic[Value]):
    """Versions are random and never recur, and the item is read all the same, so nothing here can be stale.

    Requests share the values, so whoever changes one takes a clone.
    """

    def __init__(self, parse: Callable[[Item], Value]) -> None:
        self._parse = parse
        self._by_version: OrderedDict[tuple[Key, str], Value] = OrderedDict()
        self._remembering = threading.Lock()

    def of(self, item: Item) -> Value:
        known = self._by_version.get((item.key, item.version))
        return self.remember(item.key, item.version, self._parse(item)) if known is None else known

    def remember(self, key: Key, version: str, value: Value) -> Value:
        """For a value that is as it is stored."""
        with self._remembering:
            self._by_version[key, version] = value
            if len(self._by_version) > REMEMBERED:
                self._by_version.popitem(last=False)
        return value
