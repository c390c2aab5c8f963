"""Everything in a store as one file of JSON lines: a heading, each item with a checksum, and a count."""

from __future__ import annotations

import hashlib
import json
import os
import re
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Protocol

from pydantic import BaseModel, Field, ValidationError

from ..text import decode
from .base import FORMAT, MOST_ITEM_BYTES, MOST_WRITE_BYTES, MOST_WRITES, Delete, Item, Key, Put, Store
from .due import PARTITION as JOBS
from .encoding import encode, require_known_format

_UNFINISHED = Key("IMPORT", "IMPORT")  # stored while an import runs, so that an interrupted import can resume
_TEXT_LINE = re.compile(r"[^\r\n]*\r?\n?")  # `splitlines` would copy the text, and also split at U+2028
_ADVICE = "Give the file as `export` wrote it: not packed, edited or reformatted."


class BackupError(Exception):
    """An export or import was refused, and nothing was changed. The message says why."""


class Scannable(Store, Protocol):
    def scan(self) -> Iterator[Item]: ...


class ExportHeading(BaseModel):
    kingscourt: int = Field(ge=1, strict=True)  # the format
    vault: dict[str, str] = {}  # names the key that encrypted the players' secrets in the file


class _ItemLine(BaseModel):
    pk: str
    sk: str
    data: dict[str, Any]
    version: str = Field(min_length=1)
    expires: int | None = None
    crc32: int


def _checksum(item: Item, before: int) -> int:
    """A running checksum of this item and all before it. It covers the values, so reformatting the JSON keeps it."""
    return zlib.crc32(json.dumps([*item.key, item.data, item.version, item.expires], sort_keys=True).encode(), before)


def write_backup(store: Scannable, path: Path, vault: dict[str, str]) -> int:
    """Write the export, readable only by its owner, and return its number of items.

    If this fails, any earlier file at the path is left as it was.
    """
    count = checksum = 0
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(0o600)
        with draft.open("w", encoding="ascii", newline="\n") as file:
            print(json.dumps(ExportHeading(kingscourt=FORMAT, vault=vault).model_dump()), file=file)
            for item in store.scan():
                if item.key == _UNFINISHED:
                    raise BackupError("An import into this store was cut off. Run it again first.")
                (pk, sk), count, checksum = item.key, count + 1, _checksum(item, checksum)
                line = {"pk": pk, "sk": sk, "data": item.data, "version": item.version, "expires": item.expires}
                print(json.dumps(line | {"crc32": checksum}), file=file)
            print(json.dumps({"items": count}), file=file, flush=True)
            os.fsync(file.fileno())
        draft.replace(path)
    return count


def check_backup(path: Path) -> ExportHeading:
    """Read the whole file, and raise BackupError or NewerFormatError unless all of it can be imported."""
    for item in _items(path):
        try:
            encode([Put(item)])
        except ValueError as error:
            raise BackupError(f"{path.name} holds an item that cannot be stored: {error}.") from None
    return _heading(path, next(_lines(path))[1])


def restore(
    store: Scannable, path: Path, convert: Callable[[Item], Item], finish: Callable[[], object] = lambda: None
) -> int:
    """Put every item of a checked export into an empty store, and return the number of items.

    `finish` runs once all the items are stored. Until it returns, the import counts as unfinished and can be run again.
    """
    with path.open("rb") as file:
        mark = Item(_UNFINISHED, {"file": hashlib.file_digest(file, "sha256").hexdigest()})
    [begun] = store.get([_UNFINISHED])
    if not (begun.data == mark.data if begun else _is_empty(store)):
        raise BackupError("That store is not empty. Import into a new one, so that nothing is overwritten.")
    store.write([Put(mark)])
    count = 0
    for jobs in (False, True):  # jobs last: a running site would start them before their tables are there
        items = (item for item in _items(path) if item.key.partition.startswith(JOBS) == jobs)
        for batch in batches(map(convert, items)):
            store.write([Put(item) for item in batch])
            count += len(batch)
    finish()
    store.write([Delete(_UNFINISHED)])
    return count


def _is_empty(store: Scannable) -> bool:
    """Whether the store has no lasting data. A new site that is running already has a heartbeat and rate counters."""
    return all(item.expires is not None or item.key.partition == "SITE" for item in store.scan())


def _lines(path: Path) -> Iterator[tuple[int, Any]]:
    """Each line's number and value, which is None if the line is not JSON. The file's text is held in memory."""
    for number, line in enumerate(_TEXT_LINE.finditer(decode(path.read_bytes()) or ""), start=1):
        try:
            if line[0].strip():
                yield number, json.loads(line[0])
        except (ValueError, RecursionError):
            yield number, None


def _heading(path: Path, line: Any) -> ExportHeading:
    if isinstance(line, dict) and isinstance(line.get("kingscourt"), int):
        require_known_format(line["kingscourt"])
    try:
        return ExportHeading.model_validate(line)
    except ValidationError:
        raise BackupError(f"{path.name} is not a Kings Court export. {_ADVICE}") from None


def _items(path: Path) -> Iterator[Item]:
    lines = _lines(path)
    _heading(path, next(lines, (1, None))[1])
    checksum = 0
    for count, (number, line) in enumerate(lines):
        if line == {"items": count} and next(lines, None) is None:
            return
        damage = BackupError(f"{path.name} is damaged at line {number}, or has lost a line before it. {_ADVICE}")
        try:
            found = _ItemLine.model_validate(line)
        except ValidationError:
            raise damage from None
        item = Item(Key(found.pk, found.sk), found.data, found.version, found.expires)
        if found.crc32 != (checksum := _checksum(item, checksum)):
            raise damage
        yield item
    raise BackupError(f"{path.name} is cut short.")


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    """The items in groups that each fit one write."""
    batch: dict[Key, Item] = {}
    size = 0
    for item in items:
        batch[item.key], size = item, size + len(json.dumps(item.data))
        if len(batch) == MOST_WRITES or size > MOST_WRITE_BYTES - 2 * MOST_ITEM_BYTES:
            yield list(batch.values())
            batch, size = {}, 0
    if batch:
        yield list(batch.values())
