"""Effects: the writes of a transaction, and functions to call once it is saved."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence

from .base import ConflictError, Store, StoreUnavailableError, Write

log = logging.getLogger(__name__)

# A write goes into the transaction. A function is called once that is saved, and cannot fail it.
Effect = Write | Callable[[], object]


def commit(store: Store, effects: Sequence[Effect]) -> None:
    store.write([effect for effect in effects if not callable(effect)])
    for afterwards in filter(callable, effects):
        try:
            afterwards()
        except (StoreUnavailableError, ConflictError) as error:  # expected now and then, so only a warning
            log.warning("a change was saved, but what follows it could not use the store: %s", error)
        except Exception:
            log.exception("a change was saved, but what follows it failed")
