"""What a push service is sent, and the site's key."""

from contextlib import ExitStack
from dataclasses import replace

import pytest
from click.testing import CliRunner
from cryptography.hazmat.primitives.asymmetric import ec

from chalicelib.features.push.encryption import encrypt_with
from chalicelib.features.push.site_key import key_for_subscribing
from chalicelib.local.cli import main
from chalicelib.local.embedded import open_services
from chalicelib.outbound import Target
from chalicelib.players.vault import LocalVault
from tests.api.calls import at_once
from tests.harness import DAY, ME, OPEN, Api
from tests.notify.browsers import Phone, claims_in, decode, encode
from tests.notify.post import everything_stored


def public_key(api):
    return api.get("/push-key").ok()["public_key"]


def test_the_example_of_rfc_8291_comes_out_byte_for_byte():
    sender = int.from_bytes(decode("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"))
    body = encrypt_with(
        ec.derive_private_key(sender, ec.SECP256R1()),
        salt=decode("DGv6ra1nlYgDCS1FRnbzlw"),
        message=b"When I grow up, I want to be a watermelon",
        browser=decode("BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"),
        auth=decode("BTBZMqHH6r4Tts7J_aSIgg"),
    )
    assert encode(body) == (
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3"
        "jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )


def test_a_push_is_signed_for_its_service_and_waits_there_until_the_deadline(api, bob, table, phone, receiver, clock):
    bob.move(table).ok()
    api.run_due()
    [(headers, _)] = phone.requests()
    claims = claims_in(headers["Authorization"], public_key(api))
    assert (claims["aud"], claims["sub"]) == (f"http://127.0.0.1:{receiver.server_port}", "https://court.example")
    assert 0 < claims["exp"] - clock().timestamp() < DAY
    assert (headers["Content-Encoding"], headers["TTL"], headers["Urgency"]) == ("aes128gcm", str(DAY), "high")


def test_a_table_s_pushes_share_a_topic_that_hides_it_and_never_a_salt_or_a_key(api, ada, bob, table, phone):
    for step in (lambda: bob.move(table), lambda: bob.do(table, "resign"), lambda: api.start(ada, bob)):
        step()
        api.run_due()
    sent = phone.requests()
    first, second, other = (headers["Topic"] for headers, _ in sent)
    assert first == second != other
    assert (len(first), encode(decode(first))) == (32, first)  # Apple decodes it
    assert table["id"] not in str(sent)
    assert len({body[:16] for _, body in sent}) == len({body[21:86] for _, body in sent}) == 3
    assert len({headers["Authorization"] for headers, _ in sent}) == 1  # Apple wants no new one within the hour


@pytest.mark.parametrize(
    ("endpoint", "sender", "claims"),
    [
        ("https://push.example:443/a?b", "Club <club@a.example>", ("https://push.example", "mailto:club@a.example")),
        ("https://push.example:8443/", "club@a.example", ("https://push.example:8443", "mailto:club@a.example")),
        ("http://[::1]:81/", None, ("http://[::1]:81", "mailto:no-reply@localhost")),
    ],
)
def test_a_token_names_the_service_s_origin_and_without_https_the_sender(services, clock, endpoint, sender, claims):
    settings = services.settings.model_copy(update={"public_url": "http://127.0.0.1:8000", "mail_from": sender})
    key = key_for_subscribing(services.store, services.vault)
    found = claims_in(key.authorization(Target.of(endpoint), settings, clock()), key.public)
    assert (found["aud"], found["sub"]) == claims


def test_the_key_is_made_once_however_many_ask_and_is_stored_sealed(api, services, store):
    [key] = set(at_once(public_key, [Api(services) for _ in range(6)]))
    assert (len(decode(key)), public_key(api)) == (65, key)
    [item] = store.scan()
    private = services.vault.open(item.data["sealed"], player_id="site", purpose="push")
    assert private not in everything_stored(store)


def test_an_import_carries_the_key_so_that_a_device_needs_nothing_new(tmp_path, settings, clock, receiver):
    phone, file = Phone(receiver), str(tmp_path / "site.jsonl")
    with ExitStack() as stack:
        old = Api(replace(open_services(tmp_path / "old", settings, stack), clock=clock))
        ada, bob = old.guest("Ada"), old.guest("Bob")
        phone.subscribe(ada)
        table = ada.open_table(ME, OPEN)
        for command, folder in (("export", "old"), ("import", "new")):
            done = CliRunner().invoke(main, [command, file, "--data", str(tmp_path / folder)])
            assert (done.exit_code, done.stderr) == (0, "")
        new = Api(replace(open_services(tmp_path / "new", settings, stack), clock=clock))
        new.holder(bob.token).do(table, "seats", {"invite": table["invite"]}).ok()
        new.run_due()
        [(headers, body)] = phone.requests()
        assert claims_in(headers["Authorization"], public_key(old))
        assert phone.read(body)["table_id"] == table["id"]


def test_a_key_that_can_no_longer_be_opened_is_replaced_and_its_devices_go(api, services, ada, bob, table, phone):
    old, moved = public_key(api), Api(replace(services, vault=LocalVault()))
    bob.move(table).ok()
    moved.run_due()
    assert (phone.pushes(), ada.every("/me/push-subscriptions")) == ([], [])
    assert old != public_key(moved) == public_key(moved)
