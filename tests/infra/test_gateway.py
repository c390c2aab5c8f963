import json
import os
import re
import subprocess
import sys

import pytest

from chalicelib.api import create_app
from chalicelib.api.router import Router
from chalicelib.api.routing import PREFIX, ROUTES, routes_in
from chalicelib.aws.gateway import PLAY, BehindOneRoute
from chalicelib.aws.wiring import RESOURCES
from infra import ROOT
from infra.deploy import gateway_event


@pytest.fixture
def app(stack):
    return stack.api()


def test_every_route_is_found_with_its_parameters(services):
    app = create_app(services, BehindOneRoute)
    for path in {route.path for route in ROUTES}:
        parameters = {name: f"my-{name}" for name in re.findall(r"{(\w+)}", path)}
        assert app(gateway_event("OPTIONS", path.format_map(parameters)), None)["statusCode"] == 204
        assert (app.current_request.path, app.current_request.uri_params) == (PREFIX + path, parameters)


def test_a_last_slash_is_forgiven_as_it_is_locally(app):
    assert app(gateway_event("GET", "/games/"), None)["statusCode"] == 200


@pytest.mark.parametrize("path", ["", "/nothing", "/health/more", "//health", "/tables/{table_id}/x"])
def test_an_unknown_path_is_a_problem_that_does_not_quote_the_token(app, path):
    reply = app(gateway_event("GET", path, token="secret"), None)
    assert (reply["statusCode"], reply["headers"]["Content-Type"]) == (404, "application/problem+json")
    assert json.loads(reply["body"])["code"] == "not_found"
    assert "secret" not in str(reply)


def test_no_route_of_play_takes_a_path_that_belongs_to_a_route_which_is_not_loaded():
    router = Router({route.path for route in routes_in(*PLAY)})
    for route in ROUTES:
        found = router.find(route.path)
        assert found is None or found[0] == route.path


def test_a_path_whose_methods_are_in_several_modules_has_them_all(app):
    assert set(app(gateway_event("PUT", "/tables"), None)["headers"]["Allow"].split(", ")) == {"GET", "POST"}


def test_starting_loads_no_sdk_and_only_the_routes_of_play():
    env = os.environ | {f"KINGSCOURT_{name}": "unused" for name in RESOURCES} | {"AWS_LAMBDA_FUNCTION_NAME": "api"}
    command = [sys.executable, "-c", "import app, sys; print(*sys.modules)"]
    loaded = subprocess.check_output(command, cwd=ROOT, env=env, text=True).split()
    assert {name.removeprefix("chalicelib.features.") for name in loaded if ".routes" in name} == {"play.routes", *PLAY}
    assert not [name for name in loaded if name.startswith("chalicelib.features.") and name.endswith(".jobs")]
    assert not {"chalicelib.rules.kings_court.reader", "charset_normalizer"} & set(loaded)
    assert not {"botocore", "chalicelib.features.live.conversation", "chalicelib.features.live.pairing"} & set(loaded)
