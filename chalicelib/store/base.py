"""The whole interface to storage: three strongly consistent operations on versioned items."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple, Protocol

FORMAT = 1  # stored with every item
MOST_WRITES = 100  # these three are DynamoDB's limits. Every store enforces them, so that all behave alike
MOST_ITEM_BYTES = 400_000
MOST_WRITE_BYTES = 4_000_000


class StoreUnavailableError(Exception):
    """The store failed. A write that raises this may or may not have happened. The message is fit for a log."""


class NewerFormatError(StoreUnavailableError):
    """The data was written by a later release. This release leaves it untouched."""


class ConflictError(Exception):
    """A condition failed or another write was in the way. Nothing was written: read again."""


class Key(NamedTuple):
    partition: str
    sort: str


@dataclass(frozen=True)
class Item:
    """A JSON object under a key.

    Versions are random rather than counted, so an item that is deleted and made again never has
    an old one. `expires` (Unix seconds) lets a store drop the item some time later; until then
    it is still returned, so readers check expiry themselves.

    Readers may share an item, so nobody changes its `data`.
    """

    key: Key
    data: dict[str, Any]
    version: str = field(default_factory=lambda: secrets.token_urlsafe(9))
    expires: int | None = None


class Expect(Enum):
    ANYTHING = "anything"
    ABSENT = "absent"


Condition = Expect | str  # a string is the version that the item must have


@dataclass(frozen=True)
class Put:
    item: Item
    expect: Condition = Expect.ANYTHING

    @property
    def key(self) -> Key:
        return self.item.key


@dataclass(frozen=True)
class Delete:
    key: Key
    expect: Condition = Expect.ANYTHING


@dataclass(frozen=True)
class Check:
    """A condition on an item that the write leaves as it is."""

    key: Key
    expect: Condition


Write = Put | Delete | Check


class Store(Protocol):
    def get(self, keys: Sequence[Key]) -> list[Item | None]:
        """The items in the order of `keys`, with None for each that is missing."""

    def range(self, partition: str, prefix: str = "", *, after: str | None = None, limit: int) -> list[Item]:
        """A partition's first items whose sort key starts with `prefix` and is past `after`, in order.

        Fewer than `limit` items means that there are no more.
        """

    def write(self, writes: Sequence[Write]) -> None:
        """Make all the writes durably, or none and raise ConflictError. A key may appear once."""
