"""`export`, `import` and `repair` on DynamoDB, which is moto, while a tournament's round ends."""

from contextlib import ExitStack
from dataclasses import replace

import pytest

from chalicelib.context import utc_now
from chalicelib.local.embedded import open_services
from chalicelib.store import StoreUnavailableError
from chalicelib.store.backup import write_backup
from chalicelib.store.dynamodb import DynamoStore
from tests.harness import Api
from tests.local.test_operator import kingscourt
from tests.tournaments.club import Club, points, swiss

from .tearing import contents, fill, mixed


@pytest.fixture
def club(api, clock, store, dynamodb_store):
    """A Swiss of ten in its first round. It is set up in memory, since moto is slow, and then moved to DynamoDB."""
    clock.now = utc_now()  # the commands use the real time
    club = Club(api, 10, seconds_per_move=3600, **swiss(2)).start()
    fill(dynamodb_store, contents(store))
    return moved(club, Api(replace(api.services, store=dynamodb_store)))


def moved(club, api):
    club.api, club.organiser = api, api.holder(club.organiser.token)
    club.players = [api.holder(player.token) for player in club.players]
    return club


@pytest.fixture
def round_ends_during_the_scan(club, dynamodb_store, monkeypatch):
    """The first scan has passed the five tables, and the places of three of the next round's, when the round ends."""
    scan = DynamoStore.scan

    def scan_amid_play(store):
        monkeypatch.setattr(DynamoStore, "scan", scan)
        before, first = contents(store), club.under_way()
        club.play_round()
        passed = [f"TABLE#{game['id']}" for game in first + club.under_way()[:3]]
        return filter(None, mixed(before, contents(store), lambda key: key.partition in passed).values())

    monkeypatch.setattr(DynamoStore, "scan", scan_amid_play)


@pytest.fixture
def imported(club, tmp_path, settings, clock):
    """Imports the file, moves the club there, and returns what the command said."""

    def run(file):
        said = kingscourt("import", file, "--data", tmp_path / "new").stdout
        clock.now = utc_now()
        moved(club, Api(replace(open_services(tmp_path / "new", settings, stack), clock=clock))).api.run_due()
        return said

    with ExitStack() as stack:
        yield run


def assert_goes_on(club, reason):
    first, second = (one["games"] for one in club.look()["schedule"])
    assert [club.api.look({"id": game["table_id"]})["result"]["reason"] for game in first] == [reason] * 5
    assert [club.api.look({"id": game["table_id"]})["status"] for game in second] == ["playing"] * 5
    assert [len(player.every("/me/tables", status="unfinished")) for player in club.players] == [1] * 10


@pytest.mark.usefixtures("round_ends_during_the_scan")
def test_an_export_while_a_round_ends_loses_nothing(club, dynamodb_table, imported, tmp_path):
    assert kingscourt("export", tmp_path / "site.jsonl", "--table", dynamodb_table).exit_code == 0
    assert [path.name for path in tmp_path.iterdir()] == ["site.jsonl"]
    assert "Gone for good" not in imported(tmp_path / "site.jsonl")
    assert_goes_on(club, "resignation")
    club.play_round()
    assert (club.look()["status"], sum(points(club.look()))) == ("finished", 10)


@pytest.mark.usefixtures("round_ends_during_the_scan")
def test_a_plain_scan_as_version_0_2_0_exported_is_repaired_on_import(club, dynamodb_store, imported, tmp_path):
    write_backup(dynamodb_store, tmp_path / "site.jsonl", {})
    said = imported(tmp_path / "site.jsonl")
    assert "Games ended with their known result: 5\n" in said
    assert "Tournament tables made again: 3\n" in said
    assert said.partition("Gone for good:")[2].count("Table ") == 8
    assert_goes_on(club, "adjudication")
    club.do("cancel").ok()
    club.api.run_due()
    assert [player.every("/me/tables", status="unfinished") for player in club.players] == [[]] * 10


def test_a_repair_that_is_cut_off_says_what_it_did_and_goes_on(club, dynamodb_store, dynamodb_table, monkeypatch):
    def write_once(store, writes):
        monkeypatch.setattr(DynamoStore, "write", fail)
        write(store, writes)

    def fail(_store, _writes):
        raise StoreUnavailableError("throttled")

    whole, write = contents(dynamodb_store), DynamoStore.write
    fill(dynamodb_store, {key: item for key, item in whole.items() if not key.sort.startswith("LIST#")})
    monkeypatch.setattr(DynamoStore, "write", write_once)
    cut_off = kingscourt("repair", "--table", dynamodb_table)
    assert cut_off.exit_code == 1
    assert "List entries written: 1\nThe repair was cut off. Run this command again." in cut_off.stderr
    monkeypatch.setattr(DynamoStore, "write", write)
    assert kingscourt("repair", "--table", dynamodb_table).stdout == "Repaired:\n  List entries written: 9\n"
    assert contents(dynamodb_store).keys() == whole.keys()
