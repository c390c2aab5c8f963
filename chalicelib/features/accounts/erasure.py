"""Removing what a player has left behind, after a deletion or a guest's sign-in to an account."""

from __future__ import annotations

from datetime import datetime, timedelta
from itertools import islice

from ...context import Context
from ...players.model import player_partition
from ...players.storage import load_heirs
from ...store import Delete, Item, Key, Put, Write
from ...store.due import Task
from ...store.ranges import walk
from ...store.retry import retry_on_conflict
from ..puzzles.solving import PUZZLES

ERASED_TEXT = "[deleted]"
VACUUM_REQUESTS = "VACUUM"
CHATTED = "CHATTED#"  # marks a table at which the player wrote before play began, and which they may since have left

# Prefixes in a player's partition. Tables and tournaments remove their own entries.
PERSONAL = ("CALLS", "MAILBOX", "PASSES#", "PROGRESS", PUZZLES, "RECEIPT#")
_REPORTS = "REPORT#"
INHERITED = (CHATTED, _REPORTS)  # an account takes these over from a guest
_BATCH = 45  # moving an item takes two writes
_REQUEST_LASTS = timedelta(days=30)  # on AWS nothing else removes a request


class Erase(Task):
    """Remove what a player who has gone left behind."""

    kind = "erase"


def request_vacuum(subject: str, now: datetime) -> Put:
    """Ask `serve` to rebuild its SQLite file, which can still hold copies of the text that this transaction erases.

    Each subject has a key of its own, so that erasures which run together do not conflict.
    """
    return Put(Item(Key(VACUUM_REQUESTS, subject), {}, expires=int((now + _REQUEST_LASTS).timestamp())))


def erase_belongings(ctx: Context, player_id: str) -> bool:
    """Delete a batch of a gone player's items, or move them to the guest's account. Returns whether more may remain."""

    def attempt() -> bool:
        heir, partition = load_heirs(ctx, [player_id])[player_id], player_partition(player_id)
        # A deleted player's marks are left to `features/chat/lines.py`, which needs them to find the lines.
        prefixes = (*PERSONAL, _REPORTS) if heir.id == player_id else (*PERSONAL, *INHERITED)
        items = list(islice((item for prefix in prefixes for item in walk(ctx.store, partition, prefix)), _BATCH))
        writes: list[Write] = [Delete(item.key, item.version) for item in items]
        if heir.id != player_id and (inherited := [item for item in items if item.key.sort.startswith(INHERITED)]):
            writes += [heir.unchanged(), *(Put(_moved(item, heir.id)) for item in inherited)]
            if heir.deleted:  # the account's own job may have finished already
                writes.append(Erase().job(heir.id, ctx.clock()).put())
        ctx.store.write(writes)
        return len(items) == _BATCH

    return retry_on_conflict(attempt)


def _moved(item: Item, player_id: str) -> Item:
    return Item(item.key._replace(partition=player_partition(player_id)), item.data, expires=item.expires)
