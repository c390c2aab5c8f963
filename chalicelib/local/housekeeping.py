"""Keeping erased data out of the data folder's files: old mail, SQLite's write-ahead log, and its unused space."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from email.parser import BytesHeaderParser
from email.utils import parseaddr
from pathlib import Path

from ..context import Context
from ..features.accounts.erasure import VACUUM_REQUESTS
from ..features.accounts.sign_in_codes import tickets_key
from ..players.addresses import address_id, owner_key
from ..players.admission import invitation_key
from ..store import ConflictError, Delete, Item, StoreUnavailableError
from ..store.ranges import walk
from ..store.sqlite import SqliteStore

log = logging.getLogger(__name__)

EVERY_SECONDS = 5.0
MAIL_KEPT_FOR = timedelta(days=7)
DRAFTS_KEPT_FOR = timedelta(seconds=30)  # an older one was left by a crash
REST_FACTOR = 50  # writes wait during a vacuum, so the next one waits this many times as long as the last one took
RETRY_SECONDS = 30


class Housekeeper:
    def __init__(self, ctx: Context, database: SqliteStore, mail_folder: Path) -> None:
        self._ctx, self._database, self._mail_folder = ctx, database, mail_folder
        self._recipients: dict[Path, str] = {}  # a cache, since a mail file never changes
        self._rest_until = 0.0
        self._served: list[Item] = []  # the vacuum requests that are done, once the write-ahead log is empty too

    def tidy(self) -> None:
        """Do one round of work. What fails is logged, and tried again later."""
        for chore in (self._remove_old_mail, self._vacuum):
            try:
                chore()
            except (OSError, StoreUnavailableError) as error:
                log.warning("erased data may still be in the data folder, which will be tidied again: %s", error)

    def _remove_old_mail(self) -> None:
        """Delete mail files that are over a week old, or whose address the site no longer has a use for."""
        now = self._ctx.clock().timestamp()
        recipients = {}
        for path in (*self._mail_folder.glob("*.eml"), *self._mail_folder.glob("*.part")):
            with suppress(FileNotFoundError):
                is_draft = path.suffix == ".part"
                if now - path.stat().st_mtime > (DRAFTS_KEPT_FOR if is_draft else MAIL_KEPT_FOR).total_seconds():
                    path.unlink()
                elif not is_draft:
                    recipients[path] = self._recipients.get(path) or _recipient_of(path)
        self._recipients = recipients
        forgotten = {address for address in set(recipients.values()) if not self._is_in_use(address)}
        for path, address in recipients.items():
            if address in forgotten:
                path.unlink(missing_ok=True)

    def _is_in_use(self, address: str) -> bool:
        """Whether the address is an account's, is invited, or has a sign-in under way."""
        hidden, now = address_id(address), self._ctx.clock().timestamp()
        # The owner comes last, since signing in turns either of the others into it.
        items = self._ctx.store.get([tickets_key(hidden), invitation_key(hidden), owner_key(address)])
        return any(item and (item.expires is None or item.expires > now) for item in items)

    def _vacuum(self) -> None:
        """Vacuum if that was requested.

        A request is deleted only once the write-ahead log is empty, in case of a crash.
        """
        began = time.monotonic()
        if not self._served and began >= self._rest_until and (requests := list(walk(self._database, VACUUM_REQUESTS))):
            self._rest_until = began + RETRY_SECONDS
            self._database.vacuum()
            self._served, self._rest_until = requests, began + REST_FACTOR * (time.monotonic() - began)
        if self._served and self._database.empty_log():
            served, self._served = self._served, []
            for request in served:
                with suppress(ConflictError):  # more has been erased since
                    self._database.write([Delete(request.key, request.version)])


def _recipient_of(path: Path) -> str:
    with path.open("rb") as file:
        return parseaddr(str(BytesHeaderParser().parse(file)["To"]))[1]


@contextmanager
def housekeeping(ctx: Context, database: SqliteStore, mail_folder: Path) -> Iterator[None]:
    """Tidy the data folder every few seconds, on a thread."""
    housekeeper, stopping = Housekeeper(ctx, database, mail_folder), threading.Event()

    def keep_tidying() -> None:
        while not stopping.wait(EVERY_SECONDS):
            housekeeper.tidy()

    thread = threading.Thread(target=keep_tidying, name="housekeeping", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
