from datetime import datetime, timedelta

from chalicelib.store import Delete

from .calls import at_once, created, play, problem


def say(caller, table, text, key=None):
    return created(
        caller.post(f"/tables/{table['id']}/chat", {"text": text}, headers={"Idempotency-Key": key} if key else {})
    )


def chat(caller, table, **query):
    return caller.every(f"/tables/{table['id']}/chat", **query)


def test_chat_is_kept_as_typed_and_in_order(ada, bob, table):
    lines = [(0, "<b>Good</b> luck & 👑"), (1, 'You "too" \\o/')] * 6
    for seat, text in lines:
        say((ada, bob)[seat], table, text)
    heard = chat(bob, table, limit=5)
    assert [(line["seat"], line["text"]) for line in heard] == lines
    assert datetime.fromisoformat(heard[0]["at"]).utcoffset() == timedelta(0)
    assert bob.look(table)["chat_count"] == heard[-1]["n"] == 12
    assert chat(ada, table, after=0) == heard
    assert chat(ada, table, after=8, limit=3) == heard[8:]
    assert chat(ada, table, after=12) == []


def test_spectators_cannot_read_chat(api, ada, cy, table):
    say(ada, table, "Between us")
    path = f"/tables/{table['id']}/chat"
    assert (problem(api.get(path)), problem(cy.get(path))) == ((401, "unauthorized"), (403, "forbidden"))


def test_chat_and_a_move_sent_at_once_all_land(ada, bob, table):
    at_once(lambda n: say(bob, table, f"Line {n}") if n else play(ada, table, "c1xc3"), range(8))
    heard = chat(ada, table)
    assert [line["n"] for line in heard] == list(range(1, 8))
    assert sorted(line["text"] for line in heard) == [f"Line {n}" for n in range(1, 8)]
    assert ada.look(table)["turn"] == 1


def test_an_idempotency_key_says_a_line_once_for_each_player_and_table(api, ada, bob, table):
    other = api.start(ada, bob)
    first, *repeats = at_once(lambda _: say(ada, table, "Hello", "key"), range(8))
    assert repeats == [first] * 7
    say(bob, table, "Hello", "key")
    say(ada, other, "Hello", "key")
    assert [[line["seat"] for line in chat(ada, each)] for each in (table, other)] == [[0, 1], [0]]


def test_players_may_talk_after_the_game(ada, bob, table):
    ada.do(table, "resign").ok()
    assert chat(ada, table) == []
    line = say(bob, table, "Good game")
    assert chat(ada, table) == [line]


def test_a_repeat_whose_line_a_restore_has_lost_is_said_again(api, ada, bob, store):
    table, key = api.start(ada, bob), {"Idempotency-Key": "one"}
    path = f"/tables/{table['id']}/chat"
    ada.post(path, {"text": "Hello"}, headers=key).ok()
    store.write([Delete(item.key) for item in store.range(f"TABLE#{table['id']}", "CHAT#", limit=1)])
    assert ada.post(path, {"text": "Hello"}, headers=key).ok()["text"] == "Hello"
