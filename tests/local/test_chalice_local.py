"""app.py, as Chalice's own command loads it."""

import runpy
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from chalice.test import Client

from chalicelib import logs
from chalicelib.local.folders import DATABASE
from chalicelib.local.server import listen, url_of

from .client import ROOT, call, environment, eventually, guest


def test_chalice_local_plays_on_sqlite_and_runs_due_jobs(tmp_path):
    with listen() as free:
        url, port = url_of(free), free.getsockname()[1]
    command = [Path(sys.executable).with_name("chalice"), "local", "--no-autoreload", f"--port={port}"]
    env = environment(HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path), AWS_EC2_METADATA_DISABLED="true")

    def answers():
        with suppress(ConnectionError):
            return call(url, "GET", "/health")

    with subprocess.Popen(command, cwd=ROOT, env=env) as process:
        try:
            eventually(answers)
            seats = [{"kind": "engine", "think_ms": 10}] * 2
            table = call(url, "POST", "/tables", {"game": "kings-court", "seats": seats}, guest(url))
            eventually(lambda: call(url, "GET", f"/tables/{table['id']}")["turn"] >= 3)
        finally:
            process.kill()
    assert list(tmp_path.rglob(DATABASE))


def test_with_a_table_named_the_app_keeps_its_players_in_dynamodb(dynamodb_client, dynamodb_table, monkeypatch):
    monkeypatch.setenv("KINGSCOURT_TABLE", dynamodb_table)
    for name in ("KEY", "QUEUE", "SLOW_QUEUE", "MAIL_SET", "SOCKET_API"):
        monkeypatch.setenv(f"KINGSCOURT_{name}", "unused")
    monkeypatch.setenv("AWS_DEFAULT_REGION", dynamodb_client.meta.region_name)
    monkeypatch.setattr(logs, "configure_logging", lambda: None)
    with Client(runpy.run_path(str(ROOT / "app.py"))["app"]) as client:
        reply = client.http.post(
            "/api/v1/players", headers={"Content-Type": "application/json"}, body='{"name": "Ada"}'
        )
    assert reply.status_code == 201
    assert reply.json_body["id"] in str(dynamodb_client.scan(TableName=dynamodb_table)["Items"])
