"""The stored record of an open socket, and removing that record."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from pydantic import Field

from ...store import Delete, Item, Key, Put, Store, Write
from ...store.base import MOST_WRITES
from ...store.documents import Document
from ...store.retry import retry_on_conflict
from .listeners import Listener, own_topic, topic_key, topic_partition
from .presence import is_present, presence, presence_key

MOST_AGE = timedelta(hours=2)  # API Gateway's limit on a socket's life, which one machine applies too
SIBLINGS_ASKED = 20  # how many of a player's other sockets are read, to see if the player is still online


def connection_key(socket_id: str) -> Key:
    return Key(f"SOCKET#{socket_id}", "SOCKET")


def network_topic(network: str) -> str:
    """The topic that holds all of a network's sockets, so that they can be counted."""
    return f"network:{network}"


class Connection(Document):
    listener: Listener
    network: str
    opened_at: datetime
    heard_at: datetime
    topics: list[str] = Field(default_factory=list)  # the topics that the client has asked to follow
    minute: int = 0  # the minute, since the epoch, that `used` counts
    used: int = 0  # how much of that minute's rate limit is used

    @property
    def key(self) -> Key:
        return connection_key(self.listener.socket_id)

    @property
    def ends_at(self) -> datetime:
        return self.opened_at + MOST_AGE

    @property
    def standing_topics(self) -> list[str]:
        """The topics that the socket is in without asking: its network's, and its player's own."""
        player_id = self.listener.player_id
        return [network_topic(self.network), *([own_topic(player_id)] if player_id else [])]

    def save(self) -> Put:
        return self.put(expires=int(self.ends_at.timestamp()))

    def join(self, topic: str) -> Put:
        key = topic_key(topic, self.listener.socket_id)
        return Put(Item(key, self.listener.dump(), expires=int(self.ends_at.timestamp())))

    def leave(self, topic: str) -> Delete:
        return Delete(topic_key(topic, self.listener.socket_id))


def load_connections(store: Store, socket_ids: Iterable[str]) -> list[Connection]:
    return [Connection.from_item(item) for item in store.get(list(map(connection_key, socket_ids))) if item]


def write_in_steps(store: Store, first: Sequence[Write], last: Sequence[Write]) -> None:
    """Write `first` and `last` in as many transactions as they need. All of `last` goes into the final one."""
    writes = [*first, *last]
    for stop in reversed(range(len(writes), 0, -MOST_WRITES)):
        store.write(writes[max(stop - MOST_WRITES, 0) : stop])


def forget(store: Store, socket_id: str, now: datetime) -> str | None:
    """Remove all trace of a socket. Returns its player's id if that leaves them offline."""

    def attempt() -> str | None:
        for connection in load_connections(store, [socket_id]):
            player_id = connection.listener.player_id
            staying, presence_writes = _presence_without(store, player_id, socket_id, now) if player_id else (True, [])
            standing = map(connection.leave, connection.standing_topics)
            last = [Delete(connection.key, str(connection.version)), *standing, *presence_writes]
            write_in_steps(store, list(map(connection.leave, connection.topics)), last)
            return None if staying else player_id
        return None

    return retry_on_conflict(attempt)


def _presence_without(store: Store, player_id: str, socket_id: str, now: datetime) -> tuple[bool, list[Write]]:
    """Whether a player stays online without this socket, and the writes that record it.

    The writes are conditional, since a page that reloads opens one socket while it closes another.
    """
    [held] = store.get([presence_key(player_id)])
    if held is None:
        return True, []
    siblings = store.range(topic_partition(own_topic(player_id)), limit=SIBLINGS_ASKED + 1)
    others = load_connections(store, (entry.key.sort for entry in siblings if entry.key.sort != socket_id))
    left = presence(player_id, max(other.heard_at for other in others)) if others else None
    if left and is_present(left, now):
        return True, [Put(left, held.version)]
    return False, [Delete(held.key, held.version)]
