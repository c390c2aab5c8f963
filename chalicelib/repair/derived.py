"""Writing the list entries and jobs that follow from a table, tournament or player, where they are missing or wrong."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pydantic import ValidationError

from ..context import Context
from ..features.tournaments.lists import TournamentRow
from ..store import Expect, Item, Put, Write
from ..store.documents import Document, Stored
from ..store.due import PARTITION, Job
from ..tables.views.rows import Row
from .jobs import is_under_way
from .kinds import kind_of
from .report import Fix

_MODELS: dict[str, type[Stored]] = {"PLAYER/LIST": Row, "LOBBY": Row, "TOURNAMENT/SUMMARY": TournamentRow}


def write_missing(ctx: Context, source: Document, derived: Sequence[Item]) -> Iterator[Fix]:
    for wanted, stored in zip(derived, ctx.store.get([item.key for item in derived]), strict=True):
        writes: list[Write] = [Put(wanted, stored.version if stored else Expect.ABSENT), source.unchanged()]
        if not wanted.key.partition.startswith(PARTITION):
            if stored is None or not _says_the_same(stored, wanted):
                yield Fix("List entries written", writes)
        elif stored is None and not is_under_way(ctx, Job.model_validate(wanted.data)):
            yield Fix("Jobs written", writes)


def is_still_to_come(ctx: Context, item: Item) -> bool:
    """Whether a job's time lies ahead. One that leaves no trace of having run is known to be missing only then."""
    return Job.model_validate(item.data).due > ctx.clock()


def has_migrated(ctx: Context, name: str) -> bool:
    """Whether the store has had a migration. Until it has, what the migration writes is not missing."""
    return bool(ctx.store.range("MIGRATIONS", name, limit=1))


def _says_the_same(stored: Item, wanted: Item) -> bool:
    """A row that an earlier version wrote lacks the fields that have been added since, and is none the worse."""
    if stored.data == wanted.data:
        return True
    model = _MODELS.get(kind_of(stored.key))
    try:
        return model is not None and model.model_validate(stored.data).dump() == wanted.data
    except ValidationError:
        return False
