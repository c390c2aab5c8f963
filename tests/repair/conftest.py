from dataclasses import replace

import pytest

from chalicelib.migrations import migrate
from chalicelib.store.memory import MemoryStore
from tests.notify.post import Outbox, sign_in


@pytest.fixture
def store():
    return MemoryStore(clock=lambda: 0)


@pytest.fixture
def services(services):
    return replace(services, mailer=Outbox())


@pytest.fixture
def ada(api, store, clock):
    """An account, on a site that has been migrated as `serve` and `deploy` would."""
    account = sign_in(api, "ada@example.com", api.guest("Ada"))
    migrate(store, clock=clock)
    return account


@pytest.fixture
def bob(api):
    return sign_in(api, "bob@example.com", api.guest("Bob"))
