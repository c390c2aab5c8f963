"""After a deletion, no file in the data folder holds the player's address, chat or endpoints."""

import os
import sqlite3
from contextlib import closing
from random import Random

import pytest

from chalicelib.features.accounts.erasure import request_vacuum
from chalicelib.jobs.runner import dead_letter_key
from chalicelib.local.embedded import MAIL_FOLDER
from chalicelib.local.folders import DATABASE
from chalicelib.local.housekeeping import MAIL_KEPT_FOR, Housekeeper
from chalicelib.players.addresses import address_id
from chalicelib.players.admission import WelcomeMail
from chalicelib.store import Delete, Item, Key, Put
from tests.harness import ME, OPEN
from tests.limits.stated import with_settings
from tests.notify.post import ask_for_mail, sign_in
from tests.push.scenes import subscribe_in_vain

from .files import found_in

ADA = "ada@example.com"


def say(player, table, text):
    return player.post(f"/tables/{table['id']}/chat", {"text": text}, headers={"Idempotency-Key": text}).ok()


def write_and_leave(host, player, text):
    table = host.open_table(ME, OPEN, OPEN, game="court")
    player.do(table, "seats", {"invite": table["invite"]}).ok()
    say(host, table, "Welcome")
    say(player, table, text)
    player.do(table, "leave").ok()
    return table


def chat_of(operator, table):
    return [line["text"] for line in operator.every(f"/operator/tables/{table['id']}/chat")]


def test_no_file_holds_an_address_a_line_or_an_endpoint(api, bob, operator, folder, tidy):
    operator.post("/operator/invitations", {"email": "first@example.com"}).ok()
    ada, guest = sign_in(api, "first@example.com", api.guest("Ada")), api.guest()
    ask_for_mail(api, "first@example.com")
    ada = sign_in(api, ADA, ada)
    left = [write_and_leave(bob, ada, "said-and-left"), write_and_leave(bob, guest, "guest-said-and-left")]
    say(guest, api.start(guest, bob), "guest-said-in-play")
    guest.put("/me/webhook", {"url": "https://guest-hook.example/"}).ok()
    sign_in(api, ADA, guest)
    table = api.start(ada, bob)
    say(ada, table, "said-in-play")
    operator.delete(f"/operator/tables/{table['id']}/chat/{say(ada, table, 'said-and-removed')['n']}").ok()
    api.wait(minutes=6)  # for a mail about her turn
    subscribe_in_vain(api.services, ada)
    ada.put("/me/webhook", {"url": "https://ada-hook.example/"}).ok()
    words = [ADA, "first@example.com", "said-and-left", "guest-said-and-left", "guest-said-in-play", "said-in-play"]
    words += ["said-and-removed", "guest-hook", "ada-hook", "127.0.0.1/push"]
    assert found_in(folder, words) == words

    ada.delete("/me").ok()
    tidy()
    assert found_in(folder, words) == []
    assert [chat_of(operator, table) for table in left] == [["Welcome", "[deleted]"]] * 2
    for player in (ada, guest):
        assert [item.key.sort for item in api.services.store.range(f"PLAYER#{player.id}", limit=9)] == ["PLAYER"]


def test_no_file_holds_a_hash_of_the_address(services, folder, tidy):
    api = with_settings(services, rate_limits=True)
    ada = sign_in(api, ADA, api.guest("Ada"))
    api.start(ada, api.guest())
    api.wait(minutes=6)  # for a mail about her turn
    failed = WelcomeMail(at="").job(address_id(ADA), api.services.clock())
    api.services.store.write([Put(Item(dead_letter_key(failed.id), failed.dump()))])
    traces = [f"RATE#sign-in-day#{address_id(ADA)}", f"RATE#turn-mail#{address_id(ADA)}", failed.id]
    assert found_in(folder, traces) == traces
    ada.delete("/me").ok()
    tidy()
    assert found_in(folder, [address_id(ADA)]) == []


def test_a_guest_s_lines_are_erased_if_the_account_is_deleted_before_the_jobs_have_run(api, bob, folder, tidy):
    ada, guest = sign_in(api, ADA), api.guest()
    write_and_leave(bob, guest, "guest-said-and-left")
    guest.post("/sessions", {"code": ask_for_mail(api, ADA, guest).code}).ok()
    ada.delete("/me").ok()
    tidy()
    assert found_in(folder, ["guest-said-and-left", "Welcome"]) == ["Welcome"]


def test_a_long_chat_at_a_table_that_was_left_is_erased_to_its_end(api, ada, bob, operator):
    table = bob.open_table(ME, OPEN, OPEN, game="court")
    ada.do(table, "seats", {"invite": table["invite"]}).ok()
    for number in range(95):
        say(ada, table, f"Line {number}")
    ada.do(table, "leave").ok()
    ada.delete("/me").ok()
    api.run_due()
    assert chat_of(operator, table) == ["[deleted]"] * 95


@pytest.mark.parametrize("leaver", ["reporter", "reported"])
def test_a_report_keeps_its_words_only_while_it_is_open(api, ada, bob, operator, folder, tidy, leaver):
    words = ["closed-before", "closed-after"]
    first, second = (ada.post("/reports", {"player_id": bob.id, "reason": word}).ok() for word in words)
    operator.patch(f"/operator/reports/{first['id']}", {"status": "closed"}).ok()
    (ada if leaver == "reporter" else bob).delete("/me").ok()
    tidy()
    assert found_in(folder, words) == ["closed-after"]
    operator.patch(f"/operator/reports/{second['id']}", {"status": "closed"}).ok()
    tidy()
    assert found_in(folder, words) == []
    closed = operator.every("/operator/reports", status="closed")
    name = "Bob" if leaver == "reporter" else "Deleted player"
    assert [(report["name"], report["reason"]) for report in closed] == [(name, "[deleted]")] * 2


def test_the_log_keeps_its_entries_and_loses_only_the_deleted_player_s_words(api, ada, bob, operator):
    for player in (ada, bob):
        operator.patch(f"/operator/players/{player.id}", {"name": "Renamed"}).ok()
        api.wait(seconds=1)
    table = write_and_leave(bob, ada, "Rude")
    ada.delete("/me").ok()
    operator.delete(f"/operator/tables/{table['id']}/chat/2").ok()  # before the jobs have erased it
    assert operator.every("/operator/log")[0]["detail"] is None
    api.run_due()
    assert [entry["detail"] for entry in operator.every("/operator/log")] == [None, "Bob → Renamed", None]


def test_copies_that_sqlite_leaves_when_it_moves_rows_between_pages_go_too(api, folder, tidy):
    """With this seed, `secure_delete` and a checkpoint leave some."""
    rng, store, others = Random(0), api.services.store, []
    for batch in range(30):
        writes = {}
        for number in range(10 * batch, 10 * batch + 10):
            key = Key("secret", str(rng.randint(max(0, number - 20), number)))
            writes[key] = Put(Item(key, {"text": "a" * rng.randint(20, 900) + "remnant"}))
            for _ in range(4):
                others.append(key := Key("other", str(len(others))))
                writes[key] = Put(Item(key, {"text": "o" * rng.randint(50, 1500)}))
                key = rng.choice(others[-80:])
                writes[key] = rng.choice([Delete(key), Put(Item(key, {"text": "o" * rng.randint(50, 2500)}))])
        store.write(list(writes.values()))
    while secrets := store.range("secret", limit=100):
        store.write([Delete(item.key) for item in secrets])
    store.write([request_vacuum("anyone", api.services.clock())])
    tidy()
    assert found_in(folder, ["remnant"]) == []


def test_the_log_is_emptied_once_a_slow_reader_has_finished(api, folder):
    housekeeper = Housekeeper(api.services, api.services.store, folder / MAIL_FOLDER)
    ada = sign_in(api, ADA)
    with closing(sqlite3.connect(folder / DATABASE)) as export:
        export.execute("BEGIN")
        export.execute("SELECT count(*) FROM items")
        ada.delete("/me").ok()
        housekeeper.tidy()
        assert found_in(folder, [ADA]) == [ADA]
    housekeeper.tidy()
    assert found_in(folder, [ADA]) == []


def test_mail_files_expire(api, folder, tidy):
    sign_in(api, ADA)
    ask_for_mail(api, "stranger@example.com")
    draft, notes = folder / MAIL_FOLDER / "cut-off.part", folder / MAIL_FOLDER / "notes.txt"
    for path in (draft, notes):
        path.write_text(f"To: {path.stem}")
        os.utime(path, (0, 0))
    words = [ADA, "stranger@example.com", "cut-off", "notes"]
    tidy()
    assert found_in(folder / MAIL_FOLDER, words) == [ADA, "stranger@example.com", "notes"]
    api.wait(minutes=16)
    tidy()
    assert found_in(folder / MAIL_FOLDER, words) == [ADA, "notes"]
    api.wait(days=MAIL_KEPT_FOR.days + 1)
    tidy()
    assert found_in(folder / MAIL_FOLDER, words) == ["notes"]
