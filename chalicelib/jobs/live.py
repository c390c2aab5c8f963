"""The jobs of live play."""

from __future__ import annotations

from ..live.delivery import Announce, announce_some
from ..live.pairing import check_pairing
from ..live.pool import DropPairing
from ..store.due import Job
from .handler import Handler
from .services import Services


def _drop(_services: Services, _job: Job) -> None:
    """A hint that is lost only delays."""


HANDLERS = {
    Announce.kind: Handler(announce_some, attempts=2, give_up=_drop),
    DropPairing.kind: Handler(check_pairing),
}
