import pytest

from chalicelib.jobs.services import Services
from chalicelib.local.server import serving
from chalicelib.settings import Settings

from .builds import write_build


@pytest.fixture
def local_services(sqlite_store):
    return Services(store=sqlite_store, settings=Settings.from_env(rate_limits=False))


@pytest.fixture
def site(tmp_path):
    return write_build(tmp_path / "site")


@pytest.fixture
def url(local_services, site):
    with serving(local_services, site=site) as address:
        yield address
