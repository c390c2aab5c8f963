"""A subscription's life: made, listed, failing, dropped, and following its browser through signing in and out."""

import hashlib
import logging

import pytest

from chalicelib.features.notifications import targets
from chalicelib.features.push import delivery
from tests.limits.stated import with_settings
from tests.notify.browsers import Browser, Phone, encode
from tests.notify.post import ask_for_mail, everything_stored, redeem, sign_in

PATH = "/me/push-subscriptions"


def ids(player):
    return [device["id"] for device in player.every(PATH)]


def test_the_same_endpoint_again_is_one_device_with_its_newest_keys(api, ada, bob, table, phone):
    renewed = Browser(phone.subscription["endpoint"])
    assert renewed.subscribe(ada, name="My phone", expirationTime=1_900_000_000_000)["id"] == phone.id
    bob.move(table).ok()
    api.run_due()
    [(_, body)] = phone.requests()
    assert renewed.read(body)["type"] == "turn"
    assert [device["name"] for device in ada.get("/me/export").ok()["account"]["push_subscriptions"]] == ["My phone"]


def test_the_oldest_of_ten_makes_room_and_each_of_the_rest_is_told(api, ada, bob, table, phone, receiver):
    others = [Phone(receiver) for _ in range(10)]
    assert [other.subscribe(ada)["id"] for other in others] == ids(ada)
    bob.move(table).ok()
    api.run_due()
    assert [each.types() for each in (phone, *others)] == [[], *[["turn"]] * 10]


def test_only_its_owner_can_remove_a_device_and_a_repeat_answers_the_same(api, ada, bob, table, phone):
    bob.delete(f"{PATH}/{phone.id}").ok()
    assert ids(ada) == [phone.id]
    bob.move(table).ok()
    assert [ada.delete(f"{PATH}/{phone.id}").status for _ in range(2)] == [204, 204]
    api.wait(hours=23)
    assert (ids(ada), phone.pushes()) == ([], [])


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"endpoint": "http://push.example/1"}, "endpoint"),
        ({"endpoint": "https://127.0.0.1/1"}, "endpoint"),
        ({"endpoint": "https://printer.local/1"}, "endpoint"),
        ({"endpoint": "https://me:secret@push.example/1"}, "endpoint"),
        ({"endpoint": "https://push.example/\r\nHost: a"}, "endpoint"),
        ({"endpoint": "https://push.example/".ljust(2001, "a")}, "endpoint"),
        ({"p256dh": encode(b"\4" + b"\1" * 64)}, "keys.p256dh"),
        ({"p256dh": "short"}, "keys.p256dh"),
        ({"auth": encode(b"15 bytes of it.")}, "keys.auth"),
        ({"name": "\n"}, "name"),
    ],
)
def test_a_bad_subscription_is_refused_by_its_field(services, ada, change, field):
    body = Browser("https://push.example/1").subscription
    (body["keys"] if field.startswith("keys") else body).update(change)
    refusal = with_settings(services, allow_private_webhooks=False).holder(ada.token).post(PATH, body)
    assert (refusal.status, refusal.json["detail"].partition(":")[0], ids(ada)) == (400, field, [])


def test_a_name_that_leads_to_a_private_address_is_not_connected_to(services, ada, monkeypatch):
    def looked_up(target, **options):
        return targets.addresses_of(target, resolve=lambda *_: ["127.0.0.1"], **options)

    monkeypatch.setattr(delivery, "addresses_of", looked_up)
    monkeypatch.setattr(delivery, "post", lambda *_: pytest.fail("It connected"))
    ada = with_settings(services, allow_private_webhooks=False).holder(ada.token)
    device = Browser("https://push.example/1").subscribe(ada)
    assert "not public" in ada.post(f"{PATH}/{device['id']}/test").ok()["reason"]


def test_a_test_push_comes_at_once_or_says_why_not(ada, phone, receiver):
    assert ada.post(f"{PATH}/{phone.id}/test").ok() == {"taken": True, "reason": None}
    [push] = phone.pushes()
    assert (push["type"], "table_id" in push) == ("test", False)
    receiver.status = 403
    assert ada.post(f"{PATH}/{phone.id}/test").ok() == {"taken": False, "reason": "The push service answered 403."}


@pytest.mark.parametrize("status", [404, 410])
def test_a_device_that_is_gone_is_dropped_and_moves_then_write_no_job(api, ada, bob, table, phone, receiver, status):
    receiver.status = status
    bob.move(table).ok()
    api.run_due()
    api.wait(minutes=1)
    assert (phone.types(), ids(ada)) == (["turn"], [])
    ada.move(table).ok()
    bob.move(table).ok()
    assert "push" not in api.wait(hours=23)


@pytest.mark.parametrize("then", ["made again", "removed"])
def test_a_browser_can_tell_a_dropped_device_from_a_removed_one(ada, phone, receiver, then):
    assert phone.id == hashlib.sha256(phone.subscription["endpoint"].encode()).hexdigest()[:16]
    receiver.status = 410
    ada.post(f"{PATH}/{phone.id}/test").ok()
    assert ada.get(PATH).ok() == {"items": [], "next": None, "dropped": [phone.id]}
    phone.subscribe(ada) if then == "made again" else ada.delete(f"{PATH}/{phone.id}").ok()
    assert ada.get(PATH).ok()["dropped"] == []


@pytest.mark.parametrize("status", [301, 429, 500])
def test_a_device_that_fails_is_tried_again_alone(api, ada, bob, table, phone, receiver, logged, status):
    other = Phone(receiver)
    other.subscribe(ada)
    receiver.statuses = [status, 201, status]
    bob.move(table).ok()
    api.run_due()
    assert [device["reason"] for device in ada.every(PATH)] == [f"The push service answered {status}.", None]
    for _ in range(4):
        api.wait(minutes=1)
    assert (phone.types(), other.types()) == (["turn"] * 3, ["turn"])
    assert [device["reason"] for device in ada.every(PATH)] == [None, None]
    assert not [record for record in logged if "/push/" in logging.Formatter().format(record)]


def test_a_turn_that_was_played_meanwhile_is_not_tried_again(api, ada, bob, table, phone, receiver):
    receiver.statuses = [500]
    bob.move(table).ok()
    api.run_due()
    ada.move(table).ok()
    api.wait(minutes=1)
    assert phone.types() == ["turn"]


def test_a_service_that_timed_out_is_given_a_rest(api, ada, bob, table, phone, receiver, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(targets, "TIMEOUT_SECONDS", 0.1)
        receiver.status = "drip"
        assert "No answer" in ada.post(f"{PATH}/{phone.id}/test").ok()["reason"]
    receiver.status = 201
    bob.move(table).ok()
    api.run_due()
    api.wait(seconds=14)
    assert "turn" not in phone.types()
    api.wait(seconds=1)
    assert "turn" in phone.types()


def test_a_device_goes_after_a_week_of_failures_and_not_before(api, ada, phone, receiver, clock):
    receiver.status = 403
    for _ in range(12):
        ada.post(f"{PATH}/{phone.id}/test").ok()
    assert ids(ada) == [phone.id]
    clock.advance(days=7)
    ada.post(f"{PATH}/{phone.id}/test").ok()
    assert ids(ada) == []


@pytest.mark.parametrize("has_account", [False, True])
def test_a_guest_s_device_follows_them_into_an_account_and_ends_as_they_sign_out(
    api, ada, bob, table, phone, has_account
):
    if has_account:
        sign_in(api, "ada@example.com")
    account = sign_in(api, "ada@example.com", ada)
    bob.move(table).ok()
    api.run_due()
    assert (phone.types(), ids(account), account.id != ada.id) == (["turn"], [phone.id], has_account)
    account.delete("/sessions/current").ok()
    api.wait(hours=23)
    assert phone.pushes() == []


def test_signing_out_of_one_browser_leaves_the_other_s_device(api, ada, phone, receiver):
    sign_in(api, "ada@example.com", ada)
    laptop, desk = sign_in(api, "ada@example.com"), sign_in(api, "ada@example.com")
    Phone(receiver).subscribe(laptop)
    laptop.delete("/sessions/current").ok()
    assert ids(desk) == [phone.id]


def test_a_stranger_who_typed_an_address_gets_no_pushes_of_its_owner_s(api, ada, phone):
    owner = redeem(api, ask_for_mail(api, "owner@example.com", ada).code)
    assert (owner.id, ids(owner)) == (ada.id, [])


@pytest.mark.parametrize("path", ["/sessions", "/me"])
def test_signing_out_everywhere_and_deleting_leave_no_endpoint(api, ada, table, phone, store, path):
    ada.delete(path).ok()
    api.run_due()
    assert phone.subscription["endpoint"] not in everything_stored(store)
    assert phone.pushes() == []
