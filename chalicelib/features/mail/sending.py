"""Handing a job's mail to the mail server, and what a refusal or an outage means for the job."""

from __future__ import annotations

import logging
from datetime import timedelta
from functools import partial

from ...jobs.handler import RetryLaterError
from ...jobs.services import Services
from ...mailers import Mail, MailMisconfiguredError, MailRefusedError, MailUnavailableError
from ...store.due import Job
from ...store.effects import Effect
from ...totals import Increment, add_to_totals

log = logging.getLogger(__name__)
LEASE = timedelta(seconds=45)
LONGEST_PAUSE = timedelta(minutes=15)  # so that mail flows soon after an outage
ATTEMPTS = 200  # about two days


def send(services: Services, job: Job, mail: Mail, longest_pause: timedelta = LONGEST_PAUSE) -> bool:
    """Send a job's mail. Returns False if it was refused for good, and raises RetryLaterError if it may go later."""
    if services.mailer is None:
        return False
    try:
        services.mailer.send(mail)
    except MailRefusedError as error:
        log.warning("job %s %s was dropped: %s", job.kind, job.id, error)
        return False
    except MailUnavailableError as error:
        level = logging.ERROR if isinstance(error, MailMisconfiguredError) else logging.WARNING  # an error is an alarm
        log.log(level, "job %s %s must wait: %s", job.kind, job.id, error)
        raise RetryLaterError(min(timedelta(seconds=5) * 2 ** min(job.attempts - 1, 10), longest_pause)) from None
    return True


def send_once(services: Services, job: Job, mail: Mail, longest_pause: timedelta = LONGEST_PAUSE) -> list[Effect]:
    """Send a mail whose only record is the removal of its job.

    The operator's total is raised after that removal, so a failure to count cannot send the mail again.
    """
    taken = send(services, job, mail, longest_pause)
    return [partial(add_to_totals, services, Increment("mails", job.id))] if taken else []
