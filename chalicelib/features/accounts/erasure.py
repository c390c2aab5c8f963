"""Removing what a player has left behind, after a deletion or a guest's sign-in to an account."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from itertools import islice

from ...context import Context
from ...kinds import DELETE, MOVE, Eraser, Personal, personal_kinds
from ...players.model import Player, player_partition
from ...players.storage import load_heirs
from ...store import Delete, Item, Key, Put, Write
from ...store.due import Task
from ...store.ranges import walk
from ...store.retry import retry_on_conflict

ERASED_TEXT = "[deleted]"
VACUUM_REQUESTS = "VACUUM"
_BATCH = 45  # moving an item takes two writes
_REQUEST_LASTS = timedelta(days=30)  # on AWS nothing else removes a request


class Erase(Task):
    """Remove the remaining items of a player who is deleted, or of a guest who is merged into an account."""

    kind = "erase"


def request_vacuum(subject: str, now: datetime) -> Put:
    """Ask `serve` to rebuild its SQLite file, which can still hold copies of the text that this transaction erases.

    Each subject has a key of its own, so that erasures which run together do not conflict.
    """
    return Put(Item(Key(VACUUM_REQUESTS, subject), {}, expires=int((now + _REQUEST_LASTS).timestamp())))


def erase_batch(ctx: Context, player: Player) -> bool:
    """Do some of what the kinds of item declare for a deletion or a sign-in. Returns whether more may remain."""
    if retry_on_conflict(lambda: _remove_belongings(ctx, player)):
        return True
    erasers = (rules.deletion for _, rules in personal_kinds() if isinstance(rules.deletion, Eraser))
    return player.deleted and any(eraser.run(ctx, player.id) for eraser in erasers)


def belongings(ctx: Context, player: Player) -> Iterator[Item]:
    """The items in a gone player's partition that the `Erase` job has yet to deal with."""
    prefixes = _prefixes(lambda rules: not isinstance(rules.deletion if player.deleted else rules.sign_in, str))
    return _items(ctx, player, prefixes)


def _prefixes(is_wanted: Callable[[Personal], bool]) -> tuple[str, ...]:
    own = ((kind, rules) for kind, rules in personal_kinds() if kind.partition == player_partition("id"))
    return tuple(kind.prefix for kind, rules in own if is_wanted(rules))


def _items(ctx: Context, player: Player, prefixes: tuple[str, ...]) -> Iterator[Item]:
    return (item for prefix in prefixes for item in walk(ctx.store, player_partition(player.id), prefix))


def _remove_belongings(ctx: Context, player: Player) -> bool:
    """Delete a batch of items, or move them to the guest's account. An `Eraser` removes its own items."""
    deletable = _prefixes(lambda rules: rules.deletion is DELETE)
    movable = _prefixes(lambda rules: rules.sign_in is MOVE)
    items = list(islice(_items(ctx, player, deletable) if player.deleted else belongings(ctx, player), _BATCH))
    writes: list[Write] = [Delete(item.key, item.version) for item in items]
    if player.merged_into and (inherited := [item for item in items if item.key.sort.startswith(movable)]):
        heir = load_heirs(ctx, [player.id])[player.id]
        writes += [heir.unchanged(), *(Put(_moved(item, heir.id)) for item in inherited)]
        if heir.deleted:  # the account's own job may have finished already
            writes.append(Erase().job(heir.id, ctx.clock()).put())
    ctx.store.write(writes)
    return len(items) == _BATCH


def _moved(item: Item, player_id: str) -> Item:
    return Item(item.key._replace(partition=player_partition(player_id)), item.data, expires=item.expires)
