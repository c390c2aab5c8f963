"""What a mail shows, and what its links can do."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest

from chalicelib.features.mail.compose import MOST_PICTURES
from chalicelib.features.mail.mailbox import load_mailbox
from chalicelib.games import GAMES
from chalicelib.games.court.wording import display_card
from chalicelib.tables.commit import change_table
from chalicelib.tables.storage import load_table
from tests.harness import DAY, ME, OPEN, Api

from .post import sign_in


@pytest.fixture
def table(api, ada, bob):
    """Bob has opened, and Ada is to move."""
    table = api.start(bob, ada, seconds_per_move=3 * DAY)
    bob.move(table, "c1xc3").ok()
    return table


@pytest.fixture
def mail(api, table, outbox):
    api.wait(minutes=5)
    return outbox.take()[0]


def continue_at(api, table, mail):
    return api.holder(api.do(table, "sessions", {"pass": mail.passes[table["id"]]}).ok()["token"])


def test_a_turn_mail_shows_the_board_the_last_move_the_deadline_and_a_link(mail, table):
    assert "3  b w b + + + b w\n2  w b . b w b w b\n1  b w . w b w b w\n   a b c d e f g h\n" in mail.text
    for body in (mail.text, mail.html):
        assert "Last move: c1xc3 by Bob." in body
        assert "Move by Thu 7 Jan, 12:00 UTC (3 days left)." in body
        assert f"https://court.example/?game=kings-court#/t/{table['id']}?pass=" in body
    assert mail.html.count("&#9679;") == mail.html.count("border-radius:13px") == 47
    assert len(mail.html) * MOST_PICTURES < 100_000
    assert not re.search(r"<(svg|img|style|link|script)|url\(", mail.html)
    assert max(map(len, mail.raw.split(b"\r\n"))) <= 998
    assert not re.search(rb"(?<!\r)\n", mail.raw)


def test_every_game_has_a_picture():
    assert all(game.picture for game in GAMES.values())


def test_changing_cards_that_the_recipient_has_not_seen_changes_no_mail(api, ada, bob, outbox):
    table = api.start(ada, bob, game="court")
    hers, his = (player.look(table)["state"]["hand"] for player in (ada, bob))

    def next_mail():
        api.wait(days=1)
        [mail] = outbox.take()
        return re.sub(r"pass=[\w-]+", "", mail.text + mail.html)

    def deal_bob_another_card(stored):
        unseen = next(
            card for card in (f"{rank}{suit}" for rank in range(2, 11) for suit in "CDH") if card not in hers + his
        )
        hands = stored.state["rounds"][0]
        hands[0] = hands[0].replace(his[0], unseen)
        stored.set_state(stored.rules.load(stored.state))

    ada.patch("/me", {"mail": "digest"}).ok()
    first = next_mail()
    assert f"Your hand: {' '.join(map(display_card, hers))}" in first
    change_table(api.services, load_table(api.services, table["id"]), deal_bob_another_card)
    assert bob.move(table).ok()["state"]["hand"] != his
    assert next_mail() == first


@pytest.mark.parametrize(
    "name", ['<a href="//evil">x</a>', "=?utf-8?q?x=0D=0ABcc:_a@b.de?=", "Zoë {{ 7 * 7 }} 王" + "😀" * 23]
)
def test_a_name_stays_text(api, ada, outbox, name):
    api.start(ada, api.guest(name))
    api.wait(minutes=5)
    [mail] = outbox.take()
    assert mail.subject == f"Your turn in Kings Court with {name}"
    assert (name in mail.text, "Bcc" in mail.headers, '<a href="//evil' in mail.html) == (True, False, False)
    assert mail.raw.isascii()
    assert not re.search(rb"(?<!\r)\n", mail.raw)


def test_a_link_s_pass_plays_at_that_table_and_does_nothing_more(api, ada, bob, table, mail):
    other = api.start(ada, bob)
    visitor = continue_at(api, table, mail)
    assert visitor.move(table).ok()["turn"] == 2
    assert visitor.look(other)["you"] is None
    assert api.do(other, "sessions", {"pass": mail.passes[table["id"]]}).status == 401
    refused = [visitor.do(other, "resign"), visitor.get("/me"), visitor.get("/me/tables"), visitor.delete("/me")]
    refused.append(visitor.post("/tables", {"game": "kings-court", "seats": [ME, OPEN]}))
    assert {reply.code for reply in refused} == {"forbidden"}
    assert sign_in(api, "thief@example.com", visitor).id != ada.id


def test_a_pass_can_accept_an_invitation(api, ada, bob, outbox):
    table = bob.open_table(ME, {"kind": "player", "player_id": ada.id})
    api.run_due()
    assert continue_at(api, table, outbox.take()[0]).do(table, "seats").ok()["you"] == 1


def test_a_pass_works_again_and_again_without_costing_a_session(api, ada, table, mail):
    visitors = [continue_at(api, table, mail) for _ in range(25)]
    assert (visitors[-1].look(table)["you"], ada.look(table)["you"]) == (1, 1)


@pytest.mark.parametrize("event", ["30 days pass", "signing out everywhere", "a new address", "deletion"])
def test_a_pass_stops_working_after(api, ada, table, mail, event):
    {
        "30 days pass": lambda: api.wait(days=30),
        "signing out everywhere": lambda: ada.delete("/sessions").ok(),
        "a new address": lambda: sign_in(api, "new@example.com", ada),
        "deletion": lambda: ada.delete("/me").ok(),
    }[event]()
    assert api.do(table, "sessions", {"pass": mail.passes[table["id"]]}).status == 401


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        ("application/x-www-form-urlencoded", b"List-Unsubscribe=One-Click"),
        (
            "multipart/form-data; boundary=b",
            b'--b\r\nContent-Disposition: form-data; name="List-Unsubscribe"\r\n\r\nOne-Click\r\n--b--\r\n',
        ),
    ],
)
def test_one_click_unsubscribes_and_fetching_the_link_does_not(api, ada, mail, outbox, content_type, body):
    assert mail.headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path = re.search(rb"\nList-Unsubscribe: <https://court.example/api/v1(\S+)>\r\n", mail.raw)[1].decode()
    fetched = api.get(path)
    assert (fetched.status, fetched.headers["Location"]) == (303, mail.find(r"Unsubscribe: (\S+)"))
    assert api.post(path[:-4] + "zzzz").status == 404
    assert ada.get("/me").ok()["mail"] == "turn"
    assert api.post(path, body, headers={"Content-Type": content_type}).status == 200
    api.wait(days=2, hours=20)
    api.wait(days=1)
    assert (ada.get("/me").ok()["mail"], outbox.subjects()) == ("none", [])


def test_an_unsubscribe_key_names_its_address_only_in_part(api, ada, mail):
    key = mail.find(r"unsubscribe\?key=(\S+)")
    assert api.get(f"/unsubscribe/address?key={key}").ok() == {"masked_email": "a•••@example.com"}
    assert api.get(f"/unsubscribe/address?key={ada.id}-{'0' * 32}").status == 404
    assert ada.get("/me").ok()["mail"] == "turn"


def test_only_invitations_that_are_mailed_count_toward_the_day_s_ten(api, ada, bob, outbox):
    limited = Api(replace(api.services, settings=api.services.settings.model_copy(update={"rate_limits": True})))
    box = load_mailbox(api.services, ada.id)
    box.busy_until = api.services.clock() + timedelta(seconds=10)  # another mail is being sent
    api.services.store.write([box.put()])
    for _ in range(12):
        bob.open_table(ME, {"kind": "player", "player_id": ada.id})
    for _ in range(6):
        limited.wait(seconds=2)
    assert len(outbox.take()) == 10
