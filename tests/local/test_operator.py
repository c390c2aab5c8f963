"""Export, import, ban and retry-jobs, by the real commands. DynamoDB and KMS are moto's."""

import json
from contextlib import ExitStack, closing
from datetime import timedelta

import boto3
import pytest
from click.testing import CliRunner

from chalicelib.jobs.runner import DEAD_LETTERS
from chalicelib.jobs.services import Services
from chalicelib.local.cli import main
from chalicelib.local.embedded import open_services
from chalicelib.local.folders import DATABASE
from chalicelib.migrations import migrate
from chalicelib.players.model import Player
from chalicelib.players.names import NAMES, name_prefix, named_in
from chalicelib.players.storage import change_player, load_player
from chalicelib.players.vault import KmsVault
from chalicelib.store import Item, Key, Put, StoreUnavailableError
from chalicelib.store.due import Job
from chalicelib.store.sqlite import SqliteStore
from chalicelib.uptime import Heartbeat
from tests.harness import DAY, Api


def kingscourt(*args):
    return CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)


@pytest.fixture
def site_in(tmp_path, settings):
    with ExitStack() as stack:
        yield lambda name: Api(open_services(tmp_path / name, settings, stack))


@pytest.fixture
def laptop(site_in):
    """A site with a game in progress, and a player with a saved key."""
    api = site_in("laptop")
    api.ada, api.bob = api.guest("Ada"), api.guest("Bøb")
    api.table = api.start(api.ada, api.bob, seconds_per_move=DAY)
    api.ada.move(api.table).ok()
    sealed = api.services.vault.seal("sk-secret", player_id=api.ada.id, purpose="openai")
    change_player(api.services, api.ada.id, lambda player: player.llm_keys.update(openai=sealed))
    migrate(api.services.store)  # as `serve` would have
    return api


@pytest.fixture
def backup(laptop, tmp_path):
    assert kingscourt("export", tmp_path / "site.jsonl", "--data", tmp_path / "laptop").exit_code == 0
    return tmp_path / "site.jsonl"


def saved_key(api, player):
    sealed = load_player(api.services, player.id).llm_keys["openai"]
    return api.services.vault.open(sealed, player_id=player.id, purpose="openai")


def test_a_site_moves_to_aws_and_back_with_everything(
    laptop, backup, dynamodb_store, dynamodb_table, site_in, tmp_path
):
    assert "sk-secret" not in backup.read_text()
    assert backup.stat().st_mode & 0o777 == 0o600
    key = boto3.client("kms").create_key()["KeyMetadata"]["Arn"]
    on_aws = ("--table", dynamodb_table, "--kms-key", key)
    assert kingscourt("import", backup, *on_aws).stderr == ""
    aws = Api(Services(store=dynamodb_store, vault=KmsVault(key)))
    assert {item.key for item in dynamodb_store.scan()} == {item.key for item in laptop.services.store.scan()}
    assert saved_key(aws, laptop.ada) == "sk-secret"
    moved = aws.holder(laptop.bob.token).move(laptop.table).ok()

    assert kingscourt("export", backup, "--force", *on_aws).exit_code == 0
    assert kingscourt("import", backup, "--data", tmp_path / "back").stderr == ""
    back = site_in("back")
    assert back.holder(laptop.bob.token).look(laptop.table) == moved
    assert saved_key(back, laptop.ada) == "sk-secret"


def test_without_the_old_key_the_games_come_back_and_the_loss_is_named(laptop, backup, site_in, tmp_path):
    moved_key = (tmp_path / "laptop" / "secrets.key").rename(tmp_path / "elsewhere.key")
    assert "not be opened: 1." in kingscourt("import", backup, "--data", tmp_path / "new").stderr
    assert site_in("new").look(laptop.table)["turn"] == 1
    assert kingscourt("import", backup, "--data", tmp_path / "newer", "--key-file", moved_key).stderr == ""
    assert saved_key(site_in("newer"), laptop.ada) == "sk-secret"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda lines: lines[:-1], "cut short"),
        (lambda lines: [lines[0], *lines[2:]], "lost a line"),
        (lambda lines: [*lines[:2], lines[2][:20], *lines[3:]], "damaged at line 3"),
        (lambda lines: [*lines, *lines], "damaged"),
        (lambda lines: [line.replace("Ada", "Ida") for line in lines], "damaged at line"),
        (lambda lines: [*lines[:2], lines[1], *lines[3:]], "damaged at line 3"),
        (lambda lines: [json.dumps({"kingscourt": "2"}), *lines[1:]], "not a Kings Court export"),
        (lambda lines: ["1. c1xc3", *lines[1:]], "not a Kings Court export"),
        (lambda _: [], "not a Kings Court export"),
        (lambda lines: [json.dumps({"kingscourt": 2}), *lines[1:]], "format 2"),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_written(backup, tmp_path, damage, message):
    backup.write_text("\n".join(damage(backup.read_text().splitlines())))
    refusal = kingscourt("import", backup, "--data", tmp_path / "new")
    assert (refusal.exit_code, message in refusal.stderr, (tmp_path / "new").exists()) == (1, True, False)


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n\r\n"), ("utf-8", "\r")])
def test_a_file_that_was_saved_again_with_the_same_values_is_imported(backup, site_in, laptop, encoding, newline):
    lines = [
        json.dumps(json.loads(line), ensure_ascii=False, sort_keys=True) for line in backup.read_text().splitlines()
    ]
    backup.write_bytes(newline.join(lines).encode(encoding))
    assert kingscourt("import", backup, "--data", backup.parent / "new").exit_code == 0
    assert site_in("new").look(laptop.table) == laptop.look(laptop.table)


def test_chat_that_looks_like_a_sealed_secret_stays_chat(laptop, site_in, tmp_path):
    text = f"sealed:{laptop.ada.id}:openai:{'A' * 40}"
    laptop.bob.do(laptop.table, "chat", {"text": text}).ok()
    kingscourt("export", tmp_path / "site.jsonl", "--data", tmp_path / "laptop")
    assert kingscourt("import", tmp_path / "site.jsonl", "--data", tmp_path / "new").stderr == ""
    [line] = site_in("new").holder(laptop.bob.token).every(f"/tables/{laptop.table['id']}/chat")
    assert line["text"] == text


def test_nothing_is_overwritten_unasked(laptop, backup, tmp_path):
    laptop.bob.move(laptop.table).ok()
    assert "not empty" in kingscourt("import", backup, "--data", tmp_path / "laptop").stderr
    assert "--force" in kingscourt("export", backup, "--data", tmp_path / "laptop").stderr
    assert "no games" in kingscourt("export", tmp_path / "other", "--data", tmp_path / "typo").stderr
    assert laptop.look(laptop.table)["turn"] == 2


def test_a_new_site_whose_heartbeat_has_begun_takes_an_import(laptop, backup, site_in, tmp_path):
    new = site_in("new")
    Heartbeat(new.services.store, timedelta(minutes=3)).beat(new.services.clock())
    assert kingscourt("import", backup, "--data", tmp_path / "new").exit_code == 0
    assert new.look(laptop.table)["turn"] == 1


def test_an_import_that_was_cut_off_goes_on(laptop, backup, site_in, tmp_path, monkeypatch):
    write = SqliteStore.write

    def fail_at_the_jobs(store, writes):
        if writes[0].key.partition.startswith("DUE"):
            raise StoreUnavailableError("disk I/O error")
        write(store, writes)

    with monkeypatch.context() as patch:
        patch.setattr(SqliteStore, "write", fail_at_the_jobs)
        assert "disk I/O error" in kingscourt("import", backup, "--data", tmp_path / "new").stderr
    assert kingscourt("import", backup, "--data", tmp_path / "new").exit_code == 0
    assert {item.key for item in site_in("new").services.store.scan()} == {
        item.key for item in laptop.services.store.scan()
    }


def test_a_banned_player_loses_their_games_and_cannot_play_until_it_is_lifted(laptop, tmp_path):
    where = ("--data", tmp_path / "laptop")
    assert kingscourt("ban", laptop.bob.id, *where).exit_code == 0
    assert laptop.bob.get("/me/tables").code == "forbidden"
    laptop.run_due()
    assert laptop.ada.look(laptop.table)["result"] == {"winners": [0], "reason": "resignation"}
    kingscourt("ban", laptop.bob.id, "--lift", *where)
    assert laptop.bob.get("/me/tables").status == 200
    assert "no such player" in kingscourt("ban", "nobody", *where).stderr


def test_an_invitation_from_the_command_line_is_left_for_the_site_to_mail(laptop, tmp_path):
    where = ("--data", tmp_path / "laptop")
    assert "cy@example.com can make an account" in kingscourt("invite", "Cy@example.com", *where).stdout
    assert "must be a mail address" in kingscourt("invite", "cy", *where).stderr
    stored = [item.data for item in laptop.services.store.scan()]
    assert [data.get("kind") for data in stored].count("welcome_mail") == 1
    assert [data["deed"] for data in stored if "deed" in data] == ["invite"]


def test_an_import_migrates_the_data_of_an_earlier_version(laptop, tmp_path):
    old = Player(id="A" * 16, name="Old Timer", created_at=laptop.services.clock())
    laptop.services.store.write([old.put()])
    kingscourt("export", tmp_path / "old.jsonl", "--data", tmp_path / "laptop")
    assert kingscourt("import", tmp_path / "old.jsonl", "--data", tmp_path / "new").exit_code == 0
    with closing(SqliteStore(tmp_path / "new" / DATABASE)) as store:
        assert [named_in(entry) for entry in store.range(NAMES, name_prefix("timer"), limit=9)] == [old.id]
        assert migrate(store) == []


def test_a_dead_letter_can_be_tried_again(laptop, tmp_path):
    laptop.run_due()
    job = Job(kind="deadline", subject=laptop.table["id"], due=laptop.services.clock(), attempts=12)
    laptop.services.store.write([Put(Item(Key(DEAD_LETTERS, job.id), job.dump()))])
    assert kingscourt("retry-jobs", "--data", tmp_path / "laptop").stdout.startswith("1 failed")
    assert laptop.run_due() == ["deadline"]
    assert laptop.services.store.range(DEAD_LETTERS, limit=1) == []
