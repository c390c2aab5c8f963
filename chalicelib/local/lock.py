"""The lock that keeps a second server out of a data folder. Two would not see each other's sockets."""

from __future__ import annotations

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

LOCK_FILE = "serve.lock"


class FolderInUseError(Exception):
    """Another server holds the folder's lock."""


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold the folder's lock. Raises FolderInUseError or OSError.

    It is SQLite's lock on an empty database, which works alike on every system and ends with its process.
    """
    try:
        lock = sqlite3.connect(folder / LOCK_FILE, timeout=0, isolation_level=None)
    except sqlite3.Error as error:
        raise OSError(errno.EIO, f"{LOCK_FILE} cannot be opened") from error
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise FolderInUseError from error
            raise OSError(errno.EIO, f"{LOCK_FILE} cannot be locked ({error})") from error
        yield
