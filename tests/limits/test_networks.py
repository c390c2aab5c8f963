"""Who counts as one caller, and that a room full of them can play."""

import json

import pytest

from chalicelib import limits
from chalicelib.api.address import SECRET_HEADER, caller_address
from chalicelib.features.accounts.routes.players import GUESTS
from chalicelib.local.server import serving
from chalicelib.settings import Settings
from tests.api.calls import at_once
from tests.harness import ME, Api
from tests.local.client import fetch

from .stated import HERE, with_settings

CALLER, FORGED, EDGE = "198.51.100.7", "203.0.113.9", "192.0.2.1"  # addresses kept for examples; none is called
PUPILS = 36


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


@pytest.mark.parametrize(
    ("proxies", "secret", "forwarded", "address"),
    [
        (0, None, FORGED, EDGE),
        (1, None, CALLER, CALLER),
        (1, None, f"{FORGED}, {CALLER}", CALLER),
        (1, None, "", EDGE),
        (2, None, f"{FORGED}, {CALLER}, 192.0.2.50", CALLER),
        (1, "right", f"{FORGED}, {CALLER}, {EDGE}", CALLER),
        (1, "other", f"{FORGED}, {EDGE}", EDGE),
        (1, None, "2001:db8::1:2:3:4", "2001:db8::/64"),
        (1, None, f"::ffff:{CALLER}", CALLER),
        (1, None, f"{CALLER}:50123", CALLER),
        (1, None, "[2001:db8::1]:50123", "2001:db8::/64"),
    ],
)
def test_the_address_is_the_one_that_the_proxies_saw(proxies, secret, forwarded, address):
    headers = {"x-forwarded-for": forwarded, SECRET_HEADER: "right"}
    assert caller_address(EDGE, headers, Settings(proxies=proxies, proxy_secret=secret)) == address


@pytest.mark.parametrize(
    ("changes", "appended", "counted"),
    [
        ({}, [], HERE),
        ({"proxies": 1}, [CALLER], CALLER),
        ({"proxies": 1}, [HERE], HERE),
        ({"proxies": 2}, [CALLER, HERE], CALLER),
        ({"proxies": 1, "proxy_secret": "unknown to the caller"}, [], HERE),
    ],
    ids=["no proxy", "a proxy", "from the proxy's machine", "two proxies on this machine", "round the proxy"],
)
def test_forged_headers_win_no_more_guests_from_the_real_server(services, changes, appended, counted):
    limits.count(services, {GUESTS: counted}, GUESTS.most)
    headers = dict.fromkeys(("X-Real-IP", "X_Forwarded_For", "CloudFront-Viewer-Address", SECRET_HEADER), FORGED)
    headers |= {"Forwarded": f"for={FORGED}", "X-Forwarded-For": ", ".join([FORGED, *appended])}
    with serving(with_settings(services, **changes).services) as url:
        answer = fetch(url, "POST", "/api/v1/players", json.dumps({"name": "Eve"}), headers)
    assert answer.problem == (429, "rate_limited")


def test_one_network_behind_a_proxy_does_not_use_up_another(services):
    api = with_settings(services, proxies=1)
    limits.count(services, {GUESTS: CALLER}, GUESTS.most)
    replies = [api.post("/players", {"name": "Ada"}, headers={"X-Forwarded-For": each}) for each in (CALLER, EDGE)]
    assert [reply.status for reply in replies] == [429, 201]


def test_a_classroom_behind_one_address_all_start_at_once_on_two_instances(services, providers):
    instances = Api(services), Api(services)
    pupils = at_once(lambda n: instances[n % 2].guest(f"Pupil {n}"), range(PUPILS))
    mails = at_once(lambda pupil: pupil.post("/sign-in-links", {"email": f"{pupil.id}@school.example"}), pupils)
    assert {reply.status for reply in mails} == {202}
    key = {"key": providers.account("anthropic").key}
    for pupil in pupils:
        table = pupil.open_table(ME | {"color": "black"}, {"kind": "engine", "level": 1, "think_ms": 10})
        assert pupil.move(table).ok()["turn"] == 2
        pupil.put("/me/llm-keys/anthropic", key).ok()
