from chalicelib.features.export import routes as export
from chalicelib.players.tokens import MOST_OF_A_KIND
from tests.harness import ENGINE, ME, OPEN

from .post import everything_stored, sign_in

ADA = "ada@example.com"


def make_token(api, player, name="Bot"):
    made = player.post("/me/tokens", {"name": name}).ok()
    return api.holder(made["token"]), made["id"]


def test_a_new_name_and_the_bot_mark_show_at_once(api, ada, bob):
    table = api.start(ada, bob)
    ada.patch("/me", {"name": "Ada 2000", "bot": True}).ok()
    seat = bob.look(table)["seats"][0]
    assert (seat["name"], seat["bot"]) == ("Ada 2000", True)


def test_bad_preferences_are_refused_and_change_nothing(ada):
    before = ada.get("/me").ok()
    zones = ["Mars/Olympus", "../etc/passwd", "Europe", "Europe//Paris", ""]
    for bad in [{"mail": "weekly"}, {"digest_hour": 24}, {"email": "a@b.de"}, *({"time_zone": z} for z in zones)]:
        assert ada.patch("/me", {"name": "Changed", **bad}).code == "bad_request"
    assert ada.get("/me").ok() == before


def test_signing_out_ends_one_session_and_everywhere_ends_all_but_api_tokens(api, ada):
    phone, tablet = sign_in(api, ADA), sign_in(api, ADA)
    program, _ = make_token(api, ada)
    tablet.delete("/sessions/current").ok()
    assert [each.get("/me").status for each in (ada, phone, tablet)] == [200, 200, 401]
    phone.delete("/sessions").ok()
    assert [each.get("/me").status for each in (ada, phone, program)] == [401, 401, 200]


def test_the_oldest_session_makes_room_for_a_new_one(api, ada):
    sessions = [sign_in(api, ADA) for _ in range(MOST_OF_A_KIND)]
    assert (ada.get("/me").status, sessions[0].get("/me").status) == (401, 200)


def test_an_api_token_is_shown_once_plays_and_can_be_revoked(api, ada, bob):
    program, token_id = make_token(api, ada, "My bot")
    assert [(token["id"], token["name"], "token" in token) for token in ada.every("/me/tokens")] == [
        (token_id, "My bot", False)
    ]
    assert program.move(api.start(program, bob)).ok()["turn"] == 1
    assert bob.delete(f"/me/tokens/{token_id}").status == 404
    ada.delete(f"/me/tokens/{token_id}").ok()
    assert (program.get("/me").status, ada.get("/me").status) == (401, 200)


def test_an_api_token_cannot_see_or_change_the_account(api, ada):
    program, token_id = make_token(api, ada)
    assert program.get("/me").ok()["email"] is None
    routes = "PATCH /me,DELETE /me,GET /me/export,POST /me/tokens,GET /me/tokens,PUT /me/webhook,DELETE /sessions"
    for route in [*routes.split(","), f"DELETE /me/tokens/{token_id}"]:
        assert program.request(*route.split()).code == "forbidden", route


def test_one_api_token_too_many_is_refused_and_costs_none(api, ada):
    first, *_ = [make_token(api, ada)[0] for _ in range(MOST_OF_A_KIND)]
    assert ada.post("/me/tokens", {"name": "More"}).code == "not_possible"
    assert first.get("/me").status == 200


def test_deleting_an_account_resigns_its_games_and_leaves_nothing_of_it(api, ada, bob):
    ada.patch("/me", {"name": "Ada Lovelace"}).ok()
    finished, playing = api.start(ada, bob), api.start(ada, bob)
    bob.do(finished, "resign").ok()
    for n in range(100):
        ada.post(f"/tables/{playing['id']}/chat", {"text": "I am Lovelace"}, headers={"Idempotency-Key": str(n)}).ok()
    bob.do(playing, "chat", {"text": "Hello"}).ok()
    waiting = ada.open_table(ME, OPEN)
    ada.do(waiting, "chat", {"text": "Lovelace is waiting"}).ok()
    api.wait(minutes=5)
    program, _ = make_token(api, ada)
    ada.put("/me/webhook", {"url": "https://lovelace.example/events"}).ok()
    api.post("/sign-in-links", {"email": ADA}).ok()

    assert ada.delete("/me").status == 204
    api.wait(hours=2)
    assert (ada.get("/me").status, program.get("/me").status) == (401, 401)
    assert bob.look(playing)["result"] == {"winners": [1], "reason": "resignation"}
    assert bob.look(waiting)["result"]["reason"] == "cancelled"
    assert bob.look(finished)["seats"][0]["name"] == "Deleted player"
    assert [line["text"] for line in bob.every(f"/tables/{playing['id']}/chat")] == ["[deleted]"] * 100 + ["Hello"]
    stored = everything_stored(api.services.store).lower()
    assert [word for word in ("lovelace", ADA, "address#") if word in stored] == []
    assert [item.key.sort for item in api.services.store.range(f"PLAYER#{ada.id}", limit=100)] == ["PLAYER"]
    assert sign_in(api, ADA).id != ada.id


def test_an_export_holds_the_account_every_table_and_only_one_s_own_chat(api, ada, bob):
    table = api.start(ada, bob)
    ada.move(table, "c1xc3").ok()
    ada.do(table, "chat", {"text": "Mine"}).ok()
    bob.do(table, "chat", {"text": "Theirs"}).ok()
    others = [ada.open_table(ME, OPEN)["id"] for _ in range(6)]
    make_token(api, ada)
    ada.put("/me/webhook", {"url": "https://bot.example/events"}).ok()

    items = ada.every("/me/export", limit=2)
    assert [item["table"]["id"] for item in items] == sorted([table["id"], *others])
    [played] = [item for item in items if item["chat"]]
    assert ("c1xc3" in played["record"], [line["text"] for line in played["chat"]]) == (True, ["Mine"])
    reply = ada.get("/me/export")
    account = reply.json["account"]
    assert (account["email"], account["api_tokens"][0]["name"], account["webhook"]["active"]) == (ADA, "Bot", True)
    assert [word for word in ("secret", "sealed", 'digest"', "unsubscribe") if word in reply.text] == []


def test_an_export_s_pages_stay_small_even_within_one_long_chat(api, ada, bob, monkeypatch):
    monkeypatch.setattr(export, "CHAT_AT_ONCE", 4)
    monkeypatch.setattr(export, "ENOUGH_BYTES", 2000)
    table, lines = api.start(ada, bob), [f"{n:0400}" for n in range(18)]
    for line in lines:
        ada.do(table, "chat", {"text": line}).ok()
    ada.open_table(ME, ENGINE)
    assert len(ada.get("/me/export").text) < 6000
    items = ada.every("/me/export")
    assert [line["text"] for item in items for line in item["chat"]] == lines
    assert sum(item["record"] is not None for item in items) == 2
