"""Removing list entries that their source no longer calls for, and items whose table, tournament or player is lost."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ..context import Context
from ..kinds import DerivedFrom, PartOf, id_in, kind_of
from ..store import Check, Delete, Expect, Item, Key, Write
from ..store.backup import Scannable
from ..store.due import TASKS
from .jobs import waiting_tasks
from .report import UNREADABLE, Fix

READ_AT_ONCE = 100


def find(store: Scannable) -> Iterator[Item]:
    """The items that seem to be left over. Most items have a source to check, so sources are read in batches."""
    dependent = ((item, key) for item in store.scan() if (key := _source_key(item)))
    while batch := list(islice(dependent, READ_AT_ONCE)):
        sources = store.get([key for _item, key in batch])
        for (item, _key), source in zip(batch, sources, strict=True):
            with suppress(*UNREADABLE):  # an earlier stage has reported the source, or a later one will
                if _is_stray(item, source):
                    yield item


def remove(ctx: Context, item: Item) -> Iterator[Fix]:
    if (key := _source_key(item)) is None:
        return
    [source] = ctx.store.get([key])
    if _is_stray(item, source) and not (source is None and _is_being_erased(ctx, item, key)):
        writes: list[Write] = [Delete(item.key, item.version), Check(key, source.version if source else Expect.ABSENT)]
        loss = None if source else f"{key.sort.capitalize()} {id_in(key.partition)} is missing."
        is_entry = isinstance(_rule_for(item), DerivedFrom)
        yield Fix("List entries removed" if is_entry else "Leftover items removed", writes, loss)


def _is_being_erased(ctx: Context, item: Item, source: Key) -> bool:
    """Whether the source was deleted on purpose, and a job has yet to empty its partition."""
    tasks = (task for task in TASKS.values() if task.outlives_subject and item.key.partition == source.partition)
    return any(any(waiting_tasks(ctx, task, id_in(source.partition))) for task in tasks)


def _rule_for(item: Item) -> PartOf | DerivedFrom | None:
    kind = kind_of(item.key)
    return None if kind is None or isinstance(kind.repair, str) else kind.repair


def _source_key(item: Item) -> Key | None:
    rule = _rule_for(item)
    return rule.source.key_of(source_id) if rule and (source_id := rule.source_id(item)) else None


def _is_stray(item: Item, source: Item | None) -> bool:
    rule = _rule_for(item)
    if source and isinstance(rule, DerivedFrom) and rule.source.model:
        return all(entry.key != item.key for entry in rule.entries(rule.source.model.model_validate(source.data)))
    return source is None
