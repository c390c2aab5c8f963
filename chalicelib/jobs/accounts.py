"""The job that clears up after a player who has gone."""

from __future__ import annotations

from ..moderation.erasure import erase_quotes
from ..players.erasure import Erase, erase_belongings
from ..players.storage import load_players
from ..store import Write
from ..store.due import Job
from ..tables.chat import start_erasing_early_chat
from .handler import Handler
from .services import Services


def _erase(services: Services, job: Job) -> list[Write]:
    if (player := load_players(services, [job.subject]).get(job.subject)) is None:
        return []
    deleted = player.deleted
    if (deleted and start_erasing_early_chat(services, job.subject)) or erase_belongings(services, job.subject):
        return [Erase().job(job.subject, services.clock()).put()]
    if deleted:
        erase_quotes(services)
    return []


HANDLERS = {Erase.kind: Handler(_erase)}
