"""The frozen data holds every kind of item that the code can write. A new kind goes into story.py."""

import ast
import json
import re
from collections import Counter

from chalicelib.games import GAMES
from chalicelib.jobs.kinds import job_kinds
from chalicelib.store.due import Job
from chalicelib.tables.views import listings

from .interfaces import ROOT, stored_models
from .snapshots import SNAPSHOTS, dumped_items

PACKAGE = ROOT / "chalicelib"
ITEMS = [
    (item["pk"]["S"], item["sk"]["S"], json.loads(item["data"]["S"]))
    for snapshot in SNAPSHOTS
    for item in dumped_items(snapshot)
]
# These make keys that they have read, or that nothing is written under.
NO_KIND = {"aws/queues.py": 1, "features/site/routes/health.py": 1, "store/backup.py": 1}
STORES = ("store/sqlite.py", "store/dynamodb.py", "store/memory.py")


def documented_kinds():
    """From the table of docs/storage.md: the fixed start of each half of a key, and the module that makes it."""
    kinds, partition = {}, None
    row = r"^\| (?:`([A-Z]+)[^`]*` )?\| `?([A-Z-]{2,})?[^|]*\|[^|]*\| `(\S+\.py)` \|$"
    for own, sort, module in re.findall(row, (ROOT / "docs/storage.md").read_text(), re.MULTILINE):
        partition = own or partition
        kinds[partition, sort] = module
    return kinds


def keys_made_in(path):
    calls = (node.func for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Call))
    return sum(getattr(called, "id", getattr(called, "attr", None)) == "Key" for called in calls)


def test_every_key_that_the_code_makes_is_a_documented_kind():
    made = Counter({path.relative_to(PACKAGE).as_posix(): keys_made_in(path) for path in PACKAGE.rglob("*.py")})
    for store in STORES:
        del made[store]
    assert made - Counter(NO_KIND) == Counter(documented_kinds().values())


def test_the_frozen_items_are_of_the_documented_kinds_and_of_all_of_them():
    kinds = documented_kinds()
    halves = {(partition.partition("#")[0], sort.partition("#")[0]) for partition, sort, _ in ITEMS}
    assert {(partition, "" if (partition, "") in kinds else sort) for partition, sort in halves} == set(kinds)


def test_every_kind_of_job_is_frozen_and_every_frozen_kind_has_a_handler():
    assert {data["kind"] for partition, _, data in ITEMS if partition.startswith("DUE#")} == job_kinds()


def test_every_part_of_a_players_list_is_frozen():
    prefixes = [value for name, value in vars(listings).items() if name.isupper() and isinstance(value, str)]
    assert listings.MY_TURN in prefixes
    assert [prefix for prefix in prefixes if not any(sort.startswith(prefix) for _, sort, _ in ITEMS)] == []


def test_every_game_is_frozen_in_progress():
    playing = [data for _, sort, data in ITEMS if sort == "TABLE" and data["status"] == "playing" and data["turn"]]
    assert {table["game"] for table in playing} == set(GAMES)


def test_every_frozen_job_is_spelled_as_today_so_that_a_change_can_withdraw_it():
    tasks = {task.kind: task for task in stored_models() if hasattr(task, "kind")}
    assert set(tasks) == job_kinds()
    for partition, sort, data in ITEMS:
        if partition.startswith("DUE#"):
            job = Job.model_validate(data)
            assert tasks[job.kind].of(job).job(job.subject, job.due).key == (partition, sort)
