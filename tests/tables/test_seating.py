from tests.harness import ENGINE, ME, OPEN


def challenge(host, other):
    return host.open_table(ME, {"kind": "player", "player_id": other.id})


def test_a_challenge_waits_for_that_player_alone(api, ada, bob):
    table = challenge(ada, bob)
    assert [(seat["kind"], seat["name"], seat["reserved"]) for seat in table["seats"]] == [
        ("player", "Ada", False),
        ("open", "Bob", True),
    ]
    assert [summary["invited"] for summary in bob.every("/me/tables")] == [True]
    assert bob.every("/me/tables", turn="mine") == []
    assert api.guest().do(table, "seats").code == "forbidden"
    assert bob.do(table, "seats").ok()["status"] == "playing"


def test_a_declined_seat_is_open_again(ada, bob):
    table = challenge(ada, bob)
    bob.do(table, "leave").ok()
    seen = ada.look(table)
    assert (seen["seats"][1]["declined"], seen["seats"][1]["name"], bool(seen["invite"])) == (True, None, True)
    assert bob.every("/me/tables") == []


def test_only_the_host_cancels_and_only_before_play(api, ada, bob):
    table = ada.open_table(ME, OPEN, listed=True)
    assert bob.do(table, "cancel").code == "forbidden"
    assert ada.do(table, "cancel").ok()["result"]["reason"] == "cancelled"
    assert api.every("/tables") == ada.every("/me/tables") == []
    assert bob.do(table, "seats").code == "table_finished"
    playing = api.start(ada, bob)
    assert ada.do(playing, "cancel").code == bob.do(playing, "leave").code == "table_playing"


def test_giving_the_last_seat_to_the_engine_starts_the_game(ada):
    table = ada.open_table(ME | {"color": "white"}, OPEN)
    started = ada.put(f"/tables/{table['id']}/seats/1", ENGINE).ok()
    assert (started["status"], started["turn"], started["to_move"]) == ("playing", 1, [0])
    assert ada.put(f"/tables/{table['id']}/seats/1", ENGINE).ok() == started
    assert ada.put(f"/tables/{table['id']}/seats/2", ENGINE).code == "not_found"


def test_someone_sent_away_cannot_come_back_by_the_old_link(ada, bob):
    table = ada.open_table(OPEN, OPEN)
    bob.do(table, "seats", {"invite": table["invite"]}).ok()
    freed = ada.put(f"/tables/{table['id']}/seats/0", OPEN).ok()
    assert freed["seats"][0]["kind"] == "open"
    assert bob.do(table, "seats", {"invite": table["invite"]}).code == "forbidden"
    assert bob.do(table, "seats", {"invite": freed["invite"]}).status == 200


def test_what_someone_said_before_leaving_is_not_put_in_the_next_players_mouth(ada, bob):
    table = ada.open_table(OPEN, OPEN, listed=True)
    bob.do(table, "seats").ok()
    bob.do(table, "chat", {"text": "Back later"}).ok()
    bob.do(table, "leave").ok()
    ada.do(table, "seats").ok()
    ada.do(table, "chat", {"text": "Anyone?"}).ok()
    assert [line["seat"] for line in ada.every(f"/tables/{table['id']}/chat")] == [None, 0]


def test_a_new_name_reaches_every_table_and_list(api, ada, bob, monkeypatch):
    monkeypatch.setattr("chalicelib.features.seating.refresh.BATCH", 2)
    tables = [api.start(ada, bob) for _ in range(3)]
    ada.do(tables[0], "resign").ok()
    ada.patch("/me", {"name": "Ada L."}).ok()
    api.run_due()
    assert [summary["seats"][0]["name"] for summary in bob.every("/me/tables")] == ["Ada L."] * 3


def test_a_change_reaches_unfinished_tables_before_any_finished_one(api, ada, bob, monkeypatch):
    monkeypatch.setattr("chalicelib.features.seating.refresh.BATCH", 2)
    *old, playing = sorted((api.start(ada, bob) for _ in range(6)), key=lambda table: table["id"])
    for table in old:
        ada.do(table, "resign").ok()
    ada.patch("/me", {"name": "Ada L."}).ok()
    assert [bob.look(table)["seats"][0]["name"] for table in (playing, old[-1])] == ["Ada L.", "Ada"]
    api.run_due()
    assert bob.look(old[-1])["seats"][0]["name"] == "Ada L."


def test_a_rematch_reserves_no_seat_for_a_player_whose_deletion_is_still_on_its_way(api, ada, bob, monkeypatch):
    monkeypatch.setattr("chalicelib.features.accounts.changes.refresh_tables", lambda *_: None)
    table = api.start(ada, bob)
    ada.do(table, "resign").ok()
    bob.delete("/me").ok()
    again = ada.do(table, "rematch").ok()
    assert (again["seats"][1]["player_id"], bool(again["invite"])) == (None, True)


def test_whoever_declined_a_rematch_may_ask_for_it_but_not_whoever_was_sent_away(api, ada, bob):
    declined, sent_away = api.start(ada, bob), api.start(ada, bob)
    for table in (declined, sent_away):
        ada.do(table, "resign").ok()
    bob.do(ada.do(declined, "rematch").ok(), "leave").ok()
    ada.put(f"/tables/{ada.do(sent_away, 'rematch').ok()['id']}/seats/1", OPEN).ok()
    assert [bob.do(table, "rematch").ok()["you"] for table in (declined, sent_away)] == [1, None]
