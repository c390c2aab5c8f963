"""The folders of frozen/, one for each version that was frozen. None is ever changed once it is released."""

import json
from pathlib import Path

import pytest

FROZEN = Path(__file__).with_name("frozen")
DUMP = "dynamodb.jsonl"  # in the shape of DynamoDB's own exports
EXPORT = "export.jsonl"
DROPPED_FIELDS = {"name_listed", "bot_listed", "old_games_counted"}  # of a player: flags that migrations have replaced

SNAPSHOTS = sorted(path for path in FROZEN.glob("*") if path.is_dir())
every_snapshot = pytest.mark.parametrize("snapshot", SNAPSHOTS, ids=lambda path: path.name)


def read(snapshot, name):
    return json.loads((snapshot / f"{name}.json").read_text())


def dumped_items(snapshot):
    return [json.loads(line)["Item"] for line in (snapshot / DUMP).read_text().splitlines()]
