"""Backing a site up while it is in play, and restoring it, in the two ways that DynamoDB allows."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Literal

from chalicelib.context import Context
from chalicelib.repair import RepairReport, repair
from chalicelib.snapshot import snapshot_of
from chalicelib.store import Delete, Item, Key, Put, StoreUnavailableError, Write
from chalicelib.store.backup import Scannable, batches, check_backup, restore, write_backup
from chalicelib.store.memory import MemoryStore

# An export is `kingscourt export`. A torn backup takes every item from its own moment, which is the worst that a
# restore to a point in time, or a plain scan, can do.
Method = Literal["export", "torn"]

SCAN_PAGES = 12
PLAY_RATE = 0.05  # the share of a repair's store calls before which the site plays a step
MOMENTS, STEPS_APART = 5, 15  # of a torn backup
CUTS, CUT_RATE = 3, 0.003  # how often a repair is cut off at most, and at how many of its calls


def _lottery(rng: Random, outcomes: int) -> Callable[[Key], int]:
    """A random number for each key. Some keys are secrets that no seed repeats, so each key's draw stands alone."""
    salt = rng.random()
    return cache(lambda key: Random(f"{salt}{key}").randrange(outcomes))


class Interleaved:
    """A store that calls `meanwhile` before each operation. Like DynamoDB, it scans by pages, in no useful order."""

    def __init__(self, store: Scannable, rng: Random, meanwhile: Callable[[], None] = lambda: None) -> None:
        self._store, self._rng, self._meanwhile = store, rng, meanwhile

    def get(self, keys: Sequence[Key]) -> list[Item | None]:
        self._meanwhile()
        return self._store.get(keys)

    def range(self, partition: str, prefix: str = "", *, after: str | None = None, limit: int) -> list[Item]:
        self._meanwhile()
        return self._store.range(partition, prefix, after=after, limit=limit)

    def write(self, writes: Sequence[Write]) -> None:
        self._meanwhile()
        self._store.write(writes)

    def scan(self) -> Iterator[Item]:
        """Each key falls on a random page, so the scan misses an item that is made behind it."""
        page_of = _lottery(self._rng, SCAN_PAGES)
        for page in range(SCAN_PAGES):
            for _ in range(self._rng.randint(1, 5)):
                self._meanwhile()
            items = sorted(self._store.scan(), key=lambda item: item.key)
            yield from (item for item in items if page_of(item.key) == page)


class Backups:
    """Backs up and restores a simulated site. `play` advances the site a step. Each method yields broken invariants."""

    def __init__(self, store: Scannable, ctx: Context, rng: Random, play: Callable[[], None]) -> None:
        self._store, self._ctx, self._rng, self._play = store, ctx, rng, play
        self.report = RepairReport()  # of the latest restore

    def check_whole(self, *, amid_play: bool) -> Iterator[str]:
        report = self._repair(self._play_sometimes if amid_play else lambda: None, RepairReport())
        if report.changes or report.skipped:
            yield f"a repair changed a store that was whole: {report}"

    def back_up_and_restore(self, method: Method, go_down: Callable[[], None]) -> Iterator[str]:
        with TemporaryDirectory() as folder:
            file = Path(folder, "site.jsonl")
            if method == "export":
                with snapshot_of(Interleaved(self._store, self._rng, self._play), file.parent) as copy:
                    write_backup(copy, file, {})
            else:
                write_backup(self._torn(), file, {})
            go_down()
            for batch in batches(list(self._store.scan())):
                self._store.write([Delete(item.key) for item in batch])
            check_backup(file)
            restore(self._store, file, lambda item: item, self._repair_with_cuts)
        yield from (f"a repair skipped {key}" for key in self.report.skipped)
        yield from self.check_whole(amid_play=False)

    def _torn(self) -> Scannable:
        moments = []
        for _ in range(MOMENTS):
            moments.append({item.key: item for item in self._store.scan()})
            for _ in range(STEPS_APART):
                self._play()
        torn, moment_of = MemoryStore(clock=lambda: 0), _lottery(self._rng, MOMENTS)
        for key in sorted(set().union(*moments)):
            if item := moments[moment_of(key)].get(key):
                torn.write([Put(item)])
        return torn

    def _repair_with_cuts(self) -> None:
        def cut_off() -> None:
            if self._rng.random() < CUT_RATE:
                raise StoreUnavailableError("cut off")

        self.report = RepairReport()
        for _ in range(self._rng.randint(0, CUTS)):
            with suppress(StoreUnavailableError):
                self._repair(cut_off, self.report)
                return
        self._repair(lambda: None, self.report)

    def _repair(self, meanwhile: Callable[[], None], report: RepairReport) -> RepairReport:
        return repair(replace(self._ctx, store=Interleaved(self._store, self._rng, meanwhile)), report)

    def _play_sometimes(self) -> None:
        if self._rng.random() < PLAY_RATE:
            self._play()
