"""Every kind of item is declared, and every kind of item and job is frozen. A new kind goes into story.py."""

import ast
import json
from collections import Counter

import pytest

from chalicelib.features.export.routes import AccountData
from chalicelib.games import GAMES
from chalicelib.jobs.kinds import job_kinds
from chalicelib.kinds import AccountField, Action, DerivedFrom, Eraser, Merge, all_kinds, kind_of, personal_kinds
from chalicelib.store import Key
from chalicelib.store.due import TASKS, Job
from chalicelib.tables.views import listings

from .interfaces import ROOT
from .snapshots import DROPPED_FIELDS, SNAPSHOTS, dumped_items

PACKAGE = ROOT / "chalicelib"
ITEMS = [
    (item["pk"]["S"], item["sk"]["S"], json.loads(item["data"]["S"]))
    for snapshot in SNAPSHOTS
    for item in dumped_items(snapshot)
]
# These make keys that they have read, that fit any kind, or that nothing is written under.
NO_KIND = {"aws/queues.py": 1, "features/site/routes/health.py": 1, "store/backup.py": 1, "kinds.py": 1}
STORES = ("store/sqlite.py", "store/dynamodb.py", "store/memory.py")


def keys_made_in(path):
    calls = (node.func for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Call))
    return sum(getattr(called, "id", getattr(called, "attr", None)) == "Key" for called in calls)


def test_the_code_makes_keys_in_as_many_places_as_there_are_declared_kinds():
    """So a kind that the story and the simulation never write still has to be declared, in an items.py."""
    made = Counter({path.relative_to(PACKAGE).as_posix(): keys_made_in(path) for path in PACKAGE.rglob("*.py")})
    for store in STORES:
        del made[store]
    assert (made - Counter(NO_KIND)).total() == len(all_kinds())


def test_every_frozen_item_is_of_exactly_one_declared_kind_and_every_kind_is_frozen():
    keys = {Key(partition, sort) for partition, sort, _ in ITEMS}
    assert [key for key in keys if sum(kind.matches(key) for kind in all_kinds()) != 1] == []
    assert set(map(kind_of, keys)) == set(all_kinds())


def test_every_frozen_item_and_job_opens_with_all_its_values():
    for partition, sort, data in ITEMS:
        if data and (model := kind_of(Key(partition, sort)).model):
            assert set(lost(data, model.model_validate(data).dump())) <= DROPPED_FIELDS, (partition, sort)


def lost(old, new, name=""):
    """The names of the fields of `old` whose values `new` does not have."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [found for field, value in old.items() for found in lost(value, new.get(field), field)]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [found for pair in zip(old, new, strict=True) for found in lost(*pair, name)]
    return [] if old == new else [name]


@pytest.mark.parametrize("kind", [kind for kind in all_kinds() if kind.partition == "PLAYER#id"], ids=lambda k: k.sort)
def test_an_item_in_a_players_partition_does_not_outlast_the_player(kind):
    """A string in a declaration runs nothing, so it will do only for an item that goes by other means."""
    goes_anyway = isinstance(kind.repair, DerivedFrom) or kind.sort in ("PLAYER", "ONLINE")
    deletion, sign_in = kind.personal.deletion, kind.personal.sign_in
    assert goes_anyway or deletion is Action.DELETE or isinstance(deletion, Eraser)
    assert goes_anyway or sign_in in (Action.DELETE, Action.MOVE) or isinstance(sign_in, Merge)


def test_every_field_that_a_kind_exports_is_in_the_export():
    names = {rules.export.name for _, rules in personal_kinds() if isinstance(rules.export, AccountField)}
    assert "puzzles" in names
    assert names <= set(AccountData.model_fields)


def test_every_kind_of_job_is_frozen_and_every_frozen_kind_has_a_handler():
    assert {data["kind"] for partition, _, data in ITEMS if partition.startswith("DUE#")} == job_kinds()


def test_every_part_of_a_players_list_is_frozen():
    prefixes = [value for name, value in vars(listings).items() if name.isupper() and isinstance(value, str)]
    assert listings.MY_TURN in prefixes
    assert [prefix for prefix in prefixes if not any(sort.startswith(prefix) for _, sort, _ in ITEMS)] == []


def test_every_game_is_frozen_in_progress():
    playing = [data for _, sort, data in ITEMS if sort == "TABLE" and data["status"] == "playing" and data["turn"]]
    assert {table["game"] for table in playing} == set(GAMES)


def test_every_frozen_job_has_the_key_that_it_would_get_today_so_that_a_change_can_withdraw_it():
    assert job_kinds() == set(TASKS)
    for partition, sort, data in ITEMS:
        if partition.startswith("DUE#"):
            job = Job.model_validate(data)
            assert TASKS[job.kind].of(job).job(job.subject, job.due).key == (partition, sort)
