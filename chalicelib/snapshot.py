"""Copying a DynamoDB site that is in use, for an export, without losing anything that it held at the start.

A scan is not of one moment. So a first scan makes the copy, and a second finds the tables, tournaments and players that
changed meanwhile. Each of those is read again before whatever it names: a tournament, then its tables, then their
players, then a guest's account. So no item in the copy names an item that is missing or older than itself, and a repair
can mend the differences that remain.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from .features.play import repair as tables
from .features.tournaments import repair as tournaments
from .features.tournaments.model import Tournament, tournament_key
from .features.tournaments.storage import load_rounds
from .kinds import id_in
from .players.model import Player, player_key
from .repair.jobs import JOB_PARTITIONS
from .store import Delete, Item, Key, Put, Store
from .store.backup import Scannable, batches
from .store.ranges import walk
from .store.sqlite import SqliteStore
from .tables.model import Table, table_key


@contextmanager
def snapshot_of(site: Scannable, folder: Path) -> Iterator[Scannable]:
    """A copy of the site. It is kept in a private folder within `folder` until the `with` block ends."""
    with (
        TemporaryDirectory(dir=folder) as private,
        closing(SqliteStore(Path(private, "copy.sqlite3"), clock=lambda: 0)) as copy,  # so nothing in it expires
    ):
        for partition in JOB_PARTITIONS:  # first, or a job could finish and the scan miss both it and its work
            _put(copy, walk(site, partition))
        _put(copy, site.scan())
        _catch_up(site, copy, _find_changes(site, copy))
        for partition in JOB_PARTITIONS:
            _copy_jobs(site, copy, partition)
        yield copy


def _parent_key(key: Key) -> Key | None:
    """The key of the table, tournament or player in whose partition this key lies."""
    first_word = key.partition.partition("#")[0]
    return key._replace(sort=first_word) if first_word in ("TABLE", "TOURNAMENT", "PLAYER") else None


def _put(copy: Store, items: Iterable[Item]) -> None:
    for batch in batches(items):
        copy.write([Put(item) for item in batch])


def _find_changes(site: Scannable, copy: Store) -> set[Key]:
    """The keys of the tables, tournaments and players whose partitions changed. Other changes are copied now."""
    changed: set[Key] = set()
    for batch in batches(site.scan()):
        copied = copy.get([item.key for item in batch])
        newer = [item for item, old in zip(batch, copied, strict=True) if old is None or old.version != item.version]
        changed.update(filter(None, (_parent_key(item.key) for item in newer)))
        _put(copy, (item for item in newer if _parent_key(item.key) is None))
    return changed


def _catch_up(site: Store, copy: Store, changed: set[Key]) -> None:
    def of_kind(kind: str) -> list[Key]:
        return sorted(key for key in changed if key.sort == kind)

    busy_tables = (Table.from_item(item) for key in of_kind("TABLE") for item in site.get([key]) if item)
    changed.update([tournament_key(table.fixture.tournament_id) for table in busy_tables if table.fixture])
    named: set[str] = set()  # players
    for key in of_kind("TOURNAMENT"):
        for tournament in map(Tournament.from_item, _copy_again(site, copy, key)):
            named |= tournaments.player_ids(tournament)
            changed.update(_tables_not_known_to_be_over(copy, tournament))
    waiting = of_kind("TABLE")
    while waiting:
        for table in map(Table.from_item, _copy_again(site, copy, waiting.pop())):
            named |= tables.player_ids(table)
            if table.rematch.next_id and not copy.get([table_key(table.rematch.next_id)])[0]:
                waiting.append(table_key(table.rematch.next_id))
    keys = [player_key(player_id) for player_id in sorted(named)]
    changed.update(key for key, now, old in zip(keys, site.get(keys), copy.get(keys), strict=True) if now != old)
    waiting = of_kind("PLAYER")
    while waiting:
        versions = map(Player.from_item, _copy_again(site, copy, waiting.pop()))
        waiting += {player_key(player.merged_into) for player in versions if player.merged_into}


def _tables_not_known_to_be_over(copy: Store, tournament: Tournament) -> Iterator[Key]:
    for one in load_rounds(copy, tournament, 1, tournament.paired):
        keys = [table_key(pairing.table_id) for pairing in one.pairings if pairing.table_id]
        yield from (key for key, item in zip(keys, copy.get(keys), strict=True) if not (item and "result" in item.data))


def _copy_again(site: Store, copy: Store, key: Key) -> list[Item]:
    """Replace a partition of the copy, and return the old and the new version of its main item.

    A table or tournament counts the other items in its partition, so it is read before them. A player is read last,
    because their other items are erased only after the player is marked as gone.
    """
    [old], [first] = copy.get([key]), site.get([key])
    for batch in batches(walk(copy, key.partition)):
        copy.write([Delete(item.key) for item in batch])
    _put(copy, (item for item in walk(site, key.partition) if item.key != key))
    [new] = site.get([key]) if key.sort == "PLAYER" else [first]
    _put(copy, filter(None, [new]))
    return list(filter(None, [old, new]))


def _copy_jobs(site: Store, copy: Store, partition: str) -> None:
    """A job's key moves when it is claimed, so the copy can hold it several times. Only its latest key is kept."""
    latest = list(walk(site, partition))
    keys, job_ids = {item.key for item in latest}, {id_in(item.key.sort) for item in latest}
    for item in walk(copy, partition):
        if id_in(item.key.sort) in job_ids and item.key not in keys:
            copy.write([Delete(item.key)])
        job_ids.add(id_in(item.key.sort))
    _put(copy, latest)
