"""Totals, failed jobs, invitations, and the site's name."""

import json
from unittest.mock import patch

import pytest

from chalicelib.local.serve import mail_warning
from chalicelib.pages.fixed import root_files
from chalicelib.settings import Settings, SettingsError
from chalicelib.store import StoreUnavailableError
from chalicelib.store.due import Job
from chalicelib.totals import PARTITION, SHARDS
from infra.site import this_release
from tests.harness import ENGINE, ME
from tests.limits.stated import with_settings
from tests.notify.post import ask_for_mail, everything_stored, sign_in

from .conftest import OPERATOR, deeds

CY = "cy@example.com"


def test_totals_are_kept_by_day(api, olga, ada, bob, clock):
    table = api.start(ada, bob)
    ada.do(api.start(ada, bob), "abandon").ok()
    clock.advance(days=2)
    ada.do(table, "resign").ok()
    sign_in(api, CY)
    with (
        patch("chalicelib.features.engine_seats.engine_time.time") as time,
        patch("chalicelib.games.manifest.Manifest.choose_move", return_value="g4-f4") as search,
    ):
        time.monotonic.side_effect = lambda: 0.25 * search.call_count
        ada.move(ada.open_table(ME | {"color": "black"}, ENGINE), "c1xc3").ok()
    days = olga.every("/operator/days", limit=100)
    assert [list(day.values()) for day in days[:4]] == [
        ["2027-01-06", 1, 1, 1, 1, 250],
        ["2027-01-05", 0, 0, 0, 0, 0],
        ["2027-01-04", 3, 2, 0, 1, 0],
        ["2027-01-03", 0, 0, 0, 0, 0],
    ]
    assert len({day["day"] for day in days}) == len(days) == 400


def test_totals_are_spread_over_items_and_an_ordinary_move_touches_none(api, ada, bob, store):
    table = api.start(ada, bob)
    for _ in range(200):
        api.guest()
    counts = [item.data["players"] for item in store.scan() if item.key.partition.startswith(PARTITION)]
    assert (len(counts), sum(counts)) == (SHARDS, 202)
    with patch.object(store, "get", wraps=store.get) as get, patch.object(store, "write", wraps=store.write) as write:
        ada.move(table).ok()
    assert write.called
    assert PARTITION not in str([get.call_args_list, write.call_args_list])


def test_a_total_that_cannot_be_written_fails_nothing(api, store, outbox):
    def write(writes, write=store.write):
        if any(each.key.partition.startswith(PARTITION) for each in writes):
            raise StoreUnavailableError("throttled")
        write(writes)

    with patch.object(store, "write", write):
        sign_in(api, CY, api.guest())
        api.wait(hours=1)
    assert outbox.tries == 1


def test_a_failed_job_is_listed_and_retried_or_discarded(api, olga, logged, clock):
    jobs = [Job(kind="erase", subject=subject, due=clock(), attempts=99) for subject in "ab"]
    api.services.store.write([job.put() for job in jobs])
    api.run_due()
    logged.clear()
    assert {(job["id"], job["kind"]) for job in olga.every("/operator/failed-jobs")} == {
        (job.id, "erase") for job in jobs
    }
    for _ in range(2):
        olga.post(f"/operator/failed-jobs/{jobs[0].id}/retry").ok()
        clock.advance(seconds=1)
        olga.delete(f"/operator/failed-jobs/{jobs[1].id}").ok()
    assert (api.run_due(), olga.every("/operator/failed-jobs")) == (["erase"], [])
    assert deeds(olga) == [("retry_job", f"erase {jobs[0].id}"), ("discard_job", f"erase {jobs[1].id}")]


@pytest.fixture
def closed(api):
    return with_settings(api.services, sign_ups=False)


def is_turned_away(closed, outbox):
    closed.run_due()
    outbox.take()
    closed.post("/sign-in-links", {"email": CY}).ok()
    closed.run_due()
    [mail] = outbox.take()
    return mail.subject == "Kings Court is not taking new players" and "code" not in mail.text + mail.html


def test_a_closed_site_says_so_and_mails_a_stranger_no_code_but_lets_an_operator_in(closed, outbox):
    assert closed.get("/site").ok()["sign_ups"] is False
    assert is_turned_away(closed, outbox)
    assert sign_in(closed, OPERATOR).get("/me").ok()["operator"]


def test_an_invitation_is_mailed_once_and_makes_one_account(closed, olga, outbox):
    for _ in range(2):
        olga.post("/operator/invitations", {"email": "Cy@Example.com"}).ok()
    closed.run_due()
    assert [(mail.to, mail.subject) for mail in outbox.take()] == [(CY, "You are invited to Kings Court")]
    assert [each["email"] for each in olga.every("/operator/invitations")] == [CY]
    cy = sign_in(closed, CY)
    assert olga.every("/operator/invitations") == []
    assert olga.post("/operator/invitations", {"email": CY}).code == "not_possible"
    assert deeds(olga) == [("invite", "c•••@example.com")]
    cy.delete("/me").ok()
    assert CY not in everything_stored(closed.services.store)
    assert is_turned_away(closed, outbox)


@pytest.mark.parametrize("end", ["withdrawn", "lapsed"])
def test_an_invitation_ends(closed, olga, outbox, clock, end):
    invitation = olga.post("/operator/invitations", {"email": CY}).ok()
    clock.advance(days=30, minutes=-1)
    code = ask_for_mail(closed, CY).code
    if end == "withdrawn":
        olga.delete(f"/operator/invitations/{invitation['id']}").ok()
    else:
        clock.advance(minutes=2)
    assert closed.post("/sessions", {"code": code}).code == "forbidden"
    assert is_turned_away(closed, outbox)
    assert olga.every("/operator/invitations") == []


def test_the_operators_text_is_set_and_removed(api, olga):
    for sent, kept in [(" # Us\r\n\r\nA club. ", "# Us\n\nA club."), (" ", "")]:
        olga.put("/operator/about", {"text": sent}).ok()
        assert api.get("/site").ok()["about"] == kept
    assert deeds(olga) == [("edit_about", None)] * 2


@pytest.mark.parametrize("name", ["Riverside", 'Café, "<b>" & {0} \\1', "=?utf-8?q?a?="])
def test_the_sites_name_and_contact_are_in_mail_and_files_as_typed(api, name):
    named = with_settings(api.services, site_name=name, contact="<i>help@example.com")
    assert (named.get("/site").ok()["name"], named.get("/site").ok()["contact"]) == (name, "<i>help@example.com")
    mail = ask_for_mail(named, CY)
    assert (mail.subject, mail.headers["From"].addresses[0].display_name) == (f"Sign in to {name}", name)
    assert "Contact: <i>help@example.com" in mail.text
    assert not [word for word in ("Kings Court", "<b>", "<i>") if word in mail.html]
    release = this_release()
    shown = json.loads(root_files(release, named.services.settings)["manifest.json"])
    assert shown == json.loads(release.files["manifest.json"]) | {"name": name, "short_name": name}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("OPERATORS", "a@example.com b@example.com"),
        ("OPERATORS", "a@example.com;b@example.com"),
        ("OPERATORS", "Olga <a@example.com>"),
        ("OPERATORS", "olga"),
        ("SITE_NAME", "a\nBcc: b"),
        ("SITE_NAME", "a\n"),
        ("SITE_NAME", "a" * 41),
        ("CONTACT", "a\nb"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"KINGSCOURT_{name}", value)
    with pytest.raises(SettingsError, match=f"KINGSCOURT_{name}"):
        Settings.from_env()


@pytest.mark.parametrize(
    ("listening_on", "url", "warned"),
    [
        ("127.0.0.1", "http://127.0.0.1:8000", False),
        ("::1", "http://localhost:8000", False),
        ("127.0.0.1", "https://play.example.com", True),
        ("192.0.2.1", "http://127.0.0.1:8000", True),
    ],
)
def test_a_public_site_with_no_mail_server_is_warned_of(listening_on, url, warned):
    assert (mail_warning(Settings(public_url=url), listening_on) is not None) == warned
    assert mail_warning(Settings(public_url=url, smtp_url="smtp://mail.example"), listening_on) is None


def test_a_site_behind_a_proxy_is_public():
    assert mail_warning(Settings(public_url="http://127.0.0.1:8000", proxies=1), "127.0.0.1") is not None
