"""Declaring the kinds of stored item.

Each kind is declared once, in a module named `items` in the feature or core package that owns it. Account deletion, a
guest's sign-in, the account export, repair and the table in docs/contributors/storage.md all go by these declarations.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from functools import cache, cached_property
from typing import Any

from .context import Context
from .registry import item_modules
from .store import Item, Key, Write
from .store.documents import Document, Stored


def id_in(part: str) -> str:
    """The id that ends a partition key or a sort key."""
    return part.rpartition("#")[2]


class Action(Enum):
    """What can be done with the items in a player's partition, with no code of the feature's own."""

    DELETE = "Deleted"
    MOVE = "Moved to the account"
    WITH_TABLES = "The table that it names is exported"


@dataclass(frozen=True)
class AccountField:
    """The export has the items in this field of its `account`. `read` is given the player's id."""

    name: str
    read: Callable[[Context, str], Any]


@dataclass(frozen=True)
class Eraser:
    """After a deletion, a job calls `run` with the player's id until it returns False, for "nothing is left"."""

    does: str
    run: Callable[[Context, str], bool]


@dataclass(frozen=True)
class Merge:
    """At sign-in, `run` gets the ids of the account and the guest, and returns writes. Then the guest's item goes."""

    run: Callable[[Context, str, str], Sequence[Write]]


@dataclass(frozen=True, kw_only=True)
class Personal:
    """What becomes of a player's data at an export, at a deletion, and when an account takes over a guest.

    A string runs nothing. It says which other code deals with the items, or why nothing has to.
    """

    export: Action | AccountField | str
    deletion: Action | Eraser | str
    sign_in: Action | Merge | str


@dataclass(frozen=True)
class PartOf:
    """Repair removes the item if its source, such as its table, is missing."""

    source: ItemKind
    source_id: Callable[[Item], str | None] = lambda item: id_in(item.key.partition)


@dataclass(frozen=True)
class DerivedFrom:
    """Repair makes the stored items match those that `entries` derives from their source's model."""

    source: ItemKind
    entries: Callable[[Any], Iterable[Item]]
    source_id: Callable[[Item], str | None] = lambda item: id_in(item.key.sort)
    migration: str | None = None  # writes the entries that earlier versions did not, so repair leaves that to it


@dataclass(frozen=True, eq=False)
class ItemKind:
    """In `partition` and `sort`, a word in capitals is literal and one in lower case stands for any text."""

    partition: str
    sort: str
    holds: str
    _: KW_ONLY
    model: type[Stored] | None  # None if the data is empty, or a plain dict
    personal: Personal | None  # None if the item is the site's, and no player's
    repair: PartOf | DerivedFrom | str  # a string sums up the steps in a `repair` module, or says why there are none

    @property
    def prefix(self) -> str:
        """The literal start of the sort key."""
        return re.split("[a-z]", self.sort)[0]

    def key_of(self, source_id: str) -> Key:
        """The key of a table, player or tournament."""
        return Key(self.partition.replace("id", source_id), self.sort)

    def matches(self, key: Key) -> bool:
        return self._pattern.fullmatch("\n".join(key)) is not None

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub("[a-z]+", ".*", f"{self.partition}\n{self.sort}"))


DELETE, MOVE, WITH_TABLES = Action.DELETE, Action.MOVE, Action.WITH_TABLES
FOLLOWS_SOURCE = Personal(export="Derived", deletion="Derived again", sign_in="Derived again")
EXPIRES = Personal(export="No", deletion="Expires", sign_in="Expires")
NOTHING_TO_REPAIR = "None needed"


@cache
def all_kinds() -> dict[ItemKind, str]:
    """Every kind, with the name of its module. The first call imports much of the server, so no move makes it."""
    return {kind: module.__name__ for module in item_modules() for kind in module.KINDS}


def kind_of(key: Key) -> ItemKind | None:
    return next((kind for kind in _kinds_in(key.partition.partition("#")[0]) if kind.matches(key)), None)


@cache
def _kinds_in(first_word: str) -> list[ItemKind]:
    return [kind for kind in all_kinds() if kind.partition.partition("#")[0] == first_word]


def personal_kinds() -> list[tuple[ItemKind, Personal]]:
    return [(kind, kind.personal) for kind in all_kinds() if kind.personal]


def derived_entries(source: Document) -> list[Item]:
    """The items that every feature derives from a table, a player or a tournament."""
    rules = (kind.repair for kind in all_kinds() if isinstance(kind.repair, DerivedFrom))
    functions = dict.fromkeys(rule.entries for rule in rules if rule.source.model is type(source))
    return [item for entries in functions for item in entries(source)]
