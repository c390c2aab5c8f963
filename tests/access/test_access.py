"""Every route against every kind of caller, as table.txt has it. A new route fails until its row is decided.

The callers are nobody; a stranger's, the opponent's and the seat holder's sessions; and the holder's API token, revoked
token, token for this table, token for another table, and session once banned. A stranger's 200 for
leaving is that of a repeat, and changes nothing. Those columns are for an open site. The first, `closed`, is what
someone with no token gets where sign-ups are closed.
"""

from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from chalicelib.api.routing import ROUTES
from chalicelib.players.storage import change_player
from tests.harness import Caller
from tests.limits.stated import with_settings

from .scene import OPERATOR, Scene

HEAD, *LINES = map(str.split, Path(__file__).with_name("table.txt").read_text().splitlines())
CALLERS = HEAD[4:]
SCENES = {f"{method} {path}": scene for method, path, scene, *_ in LINES}
ROWS = {f"{method} {path}": dict(zip(CALLERS, map(int, rest), strict=True)) for method, path, _, _, *rest in LINES}
CLOSED = {f"{method} {path}": int(closed) for method, path, _, closed, *_ in LINES}
NEEDING_NO_TOKEN = [signature for signature, row in ROWS.items() if row["none"] != 401]


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


@pytest.fixture
def services(services):
    sent = []
    settings = services.settings.model_copy(update={"operators": OPERATOR})
    return replace(services, settings=settings, mailer=SimpleNamespace(send=sent.append, sent=sent))


def test_every_route_has_a_row():
    assert set(ROWS) == {f"{route.method} {route.path}" for route in ROUTES}


def answers_to(signature, callers, api, providers, **settings):
    """The scene is set on an open site, and the request is made under `settings`. A refusal must write nothing."""
    answers, scene, store = {}, None, api.services.store
    gateway = (with_settings(api.services, **settings) if settings else api).gateway
    for who in callers:
        scene = scene or Scene(api, providers, SCENES[signature])
        path, body, query = scene.request(signature)
        caller = Caller(gateway, scene.caller(who).token)
        with patch.object(store, "write", wraps=store.write) as write:
            answers[who] = caller.request(signature.split()[0], path, body, **query).status
        if write.called:
            assert answers[who] < 400, f"{who} was refused, yet something was written"
            scene = None
    return answers


@pytest.mark.parametrize("signature", ROWS)
def test_each_caller_gets_the_answer_in_the_table_and_a_refusal_changes_nothing(api, providers, signature):
    assert answers_to(signature, CALLERS, api, providers) == ROWS[signature]


def test_a_route_that_needs_a_token_on_an_open_site_needs_one_on_a_closed_site():
    assert {status for signature, status in CLOSED.items() if signature not in NEEDING_NO_TOKEN} == {401}


@pytest.mark.parametrize("signature", NEEDING_NO_TOKEN)
def test_a_closed_site_answers_its_members_as_an_open_one_does_and_nobody_else(api, providers, signature):
    expected = dict.fromkeys(CALLERS, 403) if signature == "POST /players" else ROWS[signature]
    if CLOSED[signature] == 401:
        # A table token reaches its own table, and opens a socket that hears of that table alone.
        is_socket, is_table = signature == "POST /live", "{table_id}" in signature
        links = {"table": 200 if is_table else 403, "elsewhere": 403}
        expected = expected | {"revoked": 401, "banned": 403} | ({} if is_socket else links)
    assert answers_to(signature, CALLERS, api, providers, sign_ups=False) == expected | {"none": CLOSED[signature]}


@pytest.mark.parametrize("signature", [signature for signature in NEEDING_NO_TOKEN if CLOSED[signature] == 401])
def test_with_spectators_a_stranger_reads_a_closed_site_as_an_open_one(api, providers, signature):
    answers = answers_to(signature, ["none"], api, providers, sign_ups=False, spectators=True)
    assert answers == {"none": ROWS[signature]["none"]}


@pytest.mark.parametrize("who", CALLERS)
def test_only_the_holders_own_tokens_see_her_hand_and_her_address(api, providers, who):
    scene = Scene(api, providers, "court")
    hand = scene.table["state"]["hand"]
    change_player(api.services, scene.ada.id, lambda player: setattr(player, "email", scene.address))
    caller = scene.caller(who)
    seen = caller.get(f"/tables/{scene.table['id']}").text
    assert {f'"{card}"' in seen for card in hand} == {who in ("holder", "api", "table")}
    told = "".join(caller.get(path).text for path in ("/me", "/me/export", f"/players/{scene.ada.id}"))
    assert (scene.address in told) == (who in ("holder", "banned"))
