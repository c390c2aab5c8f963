"""Writing the list entries and jobs that follow from a table, tournament or player, where they are missing or wrong."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pydantic import ValidationError

from ..context import Context
from ..kinds import DerivedFrom, kind_of
from ..store import Expect, Item, Key, Put, Write
from ..store.documents import Document
from ..store.due import PARTITION, Job
from .jobs import is_under_way
from .report import Fix


def write_missing(ctx: Context, source: Document, derived: Sequence[Item]) -> Iterator[Fix]:
    for wanted, stored in zip(derived, ctx.store.get([item.key for item in derived]), strict=True):
        writes: list[Write] = [Put(wanted, stored.version if stored else Expect.ABSENT), source.unchanged()]
        if not wanted.key.partition.startswith(PARTITION):
            if not (_says_the_same(stored, wanted) if stored else _is_left_to_a_migration(ctx, wanted)):
                yield Fix("List entries written", writes)
        elif stored is None and not is_under_way(ctx, Job.model_validate(wanted.data)):
            yield Fix("Jobs written", writes)


def is_still_to_come(ctx: Context, item: Item) -> bool:
    """Whether a job is not yet due. Only then is a missing job known to be lost, and not to have run already."""
    return Job.model_validate(item.data).due > ctx.clock()


def migration_key(name: str) -> Key:
    return Key("MIGRATIONS", name)


def has_migrated(ctx: Context, name: str) -> bool:
    """Whether the store has had a migration. Until it has, what the migration writes is not missing."""
    return ctx.store.get([migration_key(name)]) != [None]


def _is_left_to_a_migration(ctx: Context, entry: Item) -> bool:
    rule = kind.repair if (kind := kind_of(entry.key)) else None
    return isinstance(rule, DerivedFrom) and rule.migration is not None and not has_migrated(ctx, rule.migration)


def _says_the_same(stored: Item, wanted: Item) -> bool:
    """Whether a stored entry is up to date. An earlier version's entry may lack fields that have a default."""
    if stored.data == wanted.data:
        return True
    model = kind.model if (kind := kind_of(stored.key)) else None
    try:
        return model is not None and model.model_validate(stored.data).dump() == wanted.data
    except ValidationError:
        return False
