"""From a new Python process to its first reply: the packaged app, beside a bare Chalice app with the same packages."""

import importlib.util
import json
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path

from chalicelib.aws.wiring import RESOURCES
from chalicelib.settings import PREFIX
from infra.bundle import add_bytecode
from infra.deploy import gateway_event

from .caller import Caller
from .cloud import Cloud
from .meter import Json

BARE = "A bare Chalice app"
ENGINE = {"kind": "engine", "think_ms": 10}
LAMBDAS_OWN = ("boto3", "botocore", "dateutil", "jmespath", "s3transfer", "six", "urllib3")

BARE_APP = """
import os

import boto3
from chalice import Chalice
from pydantic import BaseModel

app = Chalice(app_name="bare")
dynamodb = boto3.client("dynamodb")


class Wanted(BaseModel):
    key: str


@app.route("/item", methods=["POST"])
def read_item():
    key = {"S": Wanted.model_validate_json(app.current_request.raw_body).key}
    return dynamodb.get_item(TableName=os.environ["KINGSCOURT_TABLE"], Key={"pk": key, "sk": key}).get("Item", {})
"""

# Prints the status at once, since the interpreter's shutdown is no part of a cold start.
RUNTIME = """
import json, sys
sys.path[:0] = [".", sys.argv[1]]
import app
print(app.app(json.loads(sys.argv[2]), None)["statusCode"], flush=True)
"""


def time_cold_starts(task: Path, cloud: Cloud, env: Mapping[str, str], rounds: int) -> dict[str, list[float]]:
    """Seconds, by what the first request was. `task` holds the unzipped package, and `env` names the table."""
    bare, runtime = _make_bare(task), _make_runtime(task.with_name("runtime"))
    env = {PREFIX + name: "unused" for name in RESOURCES} | {"AWS_LAMBDA_FUNCTION_NAME": "api", **env}
    read_item = gateway_event("POST", "", '{"key": "x"}')
    read_item["requestContext"]["resourcePath"] = "/item"
    cases: dict[str, tuple[Path, Callable[[], Json]]] = {
        BARE: (bare, lambda: read_item),
        "A poll": (task, lambda: _first_request(cloud, moves=False)),
        "A move": (task, lambda: _first_request(cloud)),
        "A move and its two updates": (task, lambda: _first_request(cloud, updates=True)),
        "A move and a 10 ms reply of the engine": (task, lambda: _first_request(cloud, engine=True)),
    }
    times = defaultdict(list)
    for folder, make_event in cases.values():  # untimed, in case the standard library has no bytecode yet
        _time(folder, runtime, make_event(), env)
    for _ in range(rounds):  # in turn, so that other load on the machine falls on all alike
        for label, (folder, make_event) in cases.items():
            times[label].append(_time(folder, runtime, make_event(), env))
    return times


def _first_request(cloud: Cloud, *, engine: bool = False, moves: bool = True, updates: bool = False) -> Json:
    """The emulator holds no such sockets, so it answers each update that its socket is gone."""
    ada, bob = Caller.guest(cloud, "ada"), Caller.guest(cloud, "bob")
    table = ada.open_table(ENGINE) if engine else ada.play_with(bob)
    for player in (ada, bob) if updates else ():
        player.listen(table)
    path = f"/tables/{table['id']}"
    if not moves:
        return ada.event("GET", path)
    return ada.event("POST", f"{path}/moves", {"move": ada.call("GET", path)["legal_moves"][0], "turn": 0})


def _time(folder: Path, runtime: Path, event: Json, env: Mapping[str, str]) -> float:
    command = [sys.executable, "-I", "-S", "-c", RUNTIME, str(runtime), json.dumps(event)]
    began = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as process:
        status = process.stdout.readline().strip() if process.stdout else ""
        taken = time.perf_counter() - began
    if status != "200":
        raise RuntimeError(f"the app in {folder} answered {status or 'nothing'}")
    return taken


def _make_bare(task: Path) -> Path:
    bare = task.with_name("bare")
    shutil.copytree(task, bare, ignore=shutil.ignore_patterns("chalicelib"))
    (bare / "app.py").write_text(BARE_APP, encoding="utf-8")
    add_bytecode(bare)
    return bare


def _make_runtime(folder: Path) -> Path:
    """boto3 and what it needs, which Lambda brings, and nothing else that is installed here."""
    folder.mkdir()
    for spec in map(importlib.util.find_spec, LAMBDAS_OWN):
        if spec and spec.origin:
            path = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
            (shutil.copytree if path.is_dir() else shutil.copy)(path, folder / path.name)
    add_bytecode(folder)
    return folder
