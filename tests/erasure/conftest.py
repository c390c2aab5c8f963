"""A site in a data folder, as `serve` keeps one, but with the test's clock."""

import time
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from chalicelib.local.embedded import MAIL_FOLDER, open_services
from chalicelib.local.housekeeping import Housekeeper
from tests.notify.post import Outbox, sign_in

OPERATOR = "op@example.com"


class Both(Outbox):
    """Mail goes to the folder, and to an outbox from which the test reads its codes."""

    def __init__(self, mailer):
        super().__init__()
        self._mailer = mailer

    def send(self, mail):
        self._mailer.send(mail)
        super().send(mail)


@pytest.fixture
def clock(clock):
    clock.now = datetime.fromtimestamp(int(time.time()), UTC)  # a mail file's age is told by the file system
    return clock


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def services(folder, settings, clock):
    settings = settings.model_copy(update={"operators": OPERATOR})
    with ExitStack() as stack:
        opened = open_services(folder, settings, stack)
        yield replace(opened, clock=clock, mailer=Both(opened.mailer))


@pytest.fixture
def tidy(api, folder):
    """Run the jobs that are due, and a round of housekeeping, as a server that has just started would."""

    def run():
        api.run_due()
        Housekeeper(api.services, api.services.store, folder / MAIL_FOLDER).tidy()

    return run


@pytest.fixture
def operator(api):
    return sign_in(api, OPERATOR)
