"""The job that clears up after a player who has gone."""

from __future__ import annotations

from ...jobs.handler import handles
from ...jobs.services import Services
from ...players.storage import load_players
from ...store import Write
from ...store.due import Job
from ..chat.lines import start_erasing_early_chat
from ..moderation.erasure import erase_quotes
from .erasure import Erase, erase_belongings


@handles(Erase)
def _erase(services: Services, job: Job) -> list[Write]:
    if (player := load_players(services, [job.subject]).get(job.subject)) is None:
        return []
    deleted = player.deleted
    if (deleted and start_erasing_early_chat(services, job.subject)) or erase_belongings(services, job.subject):
        return [Erase().job(job.subject, services.clock()).put()]
    if deleted:
        erase_quotes(services)
    return []
