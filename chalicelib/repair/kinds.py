"""Telling kinds of item apart by their keys."""

from __future__ import annotations

from ..store import Key

# Each such partition has one main item, whose sort key is the same word, and the items that belong to it.
PARENTS = ("TABLE", "TOURNAMENT", "PLAYER")
_WITH_SEVERAL_KINDS = (*PARENTS, "ADDRESS", "POOL")


def kind_of(key: Key) -> str:
    """Such as "LOBBY", or "PLAYER/LIST" where a partition holds several kinds."""
    family = key.partition.partition("#")[0]
    return f"{family}/{key.sort.partition('#')[0]}" if family in _WITH_SEVERAL_KINDS else family


def parent_key(key: Key) -> Key | None:
    """The key of the table, tournament or player in whose partition this key lies."""
    family = key.partition.partition("#")[0]
    return key._replace(sort=family) if family in PARENTS else None


def id_in(part: str) -> str:
    """The id that ends a partition or a sort key."""
    return part.rpartition("#")[2]
