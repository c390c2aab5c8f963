"""The job that clears up after a deleted player, or a guest who is merged into an account."""

from __future__ import annotations

from ...jobs.handler import handles
from ...jobs.services import Services
from ...players.storage import load_players
from ...store import Write
from ...store.due import Job
from .erasure import Erase, erase_batch


@handles(Erase)
def _erase(services: Services, job: Job) -> list[Write]:
    player = load_players(services, [job.subject]).get(job.subject)
    more = player is not None and player.gone and erase_batch(services, player)
    return [Erase().job(job.subject, services.clock()).put()] if more else []
