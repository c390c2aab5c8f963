"""The kinds of job. A handler's module is imported when its first job runs, so requests never pay for it."""

from __future__ import annotations

from enum import Enum, auto
from importlib import import_module
from typing import NamedTuple

from ..store.due import Job
from .handler import Handler
from .services import Services


class Lane(Enum):
    """What a job spends its time on. One machine keeps all three apart, and AWS gives MODEL a queue of its own."""

    QUICK = auto()
    SEARCH = auto()  # a core, for seconds
    MODEL = auto()  # a provider's answer, for minutes


class Kind(NamedTuple):
    module: str  # its dict HANDLERS has the handler
    lane: Lane = Lane.QUICK
    punctual: bool = False  # it must run at its second, and not merely within a minute of it


# The names are part of the stored format.
KINDS = {
    "engine_move": Kind("tables", Lane.SEARCH),
    "deadline": Kind("tables", punctual=True),
    "llm_move": Kind("llm", Lane.MODEL),
    "rate": Kind("tables"),
    "refresh_seats": Kind("tables"),
    "decline_blocked": Kind("tables"),
    "count_old_games": Kind("tables"),
    "erase_chat": Kind("tables"),
    "erase": Kind("accounts"),
    "expire_guest": Kind("guests"),
    "erase_table": Kind("guests"),
    "webhook": Kind("webhooks"),
    "push": Kind("push", punctual=True),
    "sign_in_mail": Kind("mail"),
    "turn_mail": Kind("mail"),
    "reminder_mail": Kind("mail"),
    "digest_mail": Kind("mail"),
    "invitation_mail": Kind("mail"),
    "ending_mail": Kind("mail"),
    "pause_mail": Kind("mail"),
    "welcome_mail": Kind("site_mail"),
    "reports_mail": Kind("site_mail"),
    "declined_mail": Kind("mail"),
    "plan_mail": Kind("mail"),
    "announce": Kind("live"),
    "drop_pairing": Kind("live"),
    "tournament": Kind("tournaments", punctual=True),
    "tournament_result": Kind("tournaments"),
    "refresh_entries": Kind("tournaments"),
    "review": Kind("review", Lane.SEARCH),
}


def lane_of(kind: str) -> Lane:
    return KINDS[kind].lane if kind in KINDS else Lane.QUICK


def is_punctual(kind: str) -> bool:
    return kind in KINDS and KINDS[kind].punctual


def handler_for(kind: str) -> Handler:
    if kind not in KINDS:
        return Handler(_wait_for_a_newer_release)
    handler: Handler = import_module(f".{KINDS[kind].module}", __package__).HANDLERS[kind]
    return handler


def _wait_for_a_newer_release(_services: Services, job: Job) -> None:
    """During an upgrade an old worker can meet a new kind of job. Failing leaves it for a new one."""
    raise LookupError(job.kind)
