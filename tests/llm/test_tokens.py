"""An API token spends its player's keys only if it was made with `llm: true`."""

import pytest

from tests.harness import ME

from .scenes import control, duel, model
from .shapes import Fails

pytestmark = [pytest.mark.usefixtures("account"), pytest.mark.parametrize("llm", [False, True])]


@pytest.fixture
def program(api, ada, llm):
    issued = ada.post("/me/tokens", {"name": "Bot"} | ({"llm": True} if llm else {})).ok()
    assert [token["llm"] for token in (issued, *ada.every("/me/tokens"))] == [llm, llm]
    return api.holder(issued["token"])


def refusal(llm):
    return None if llm else "forbidden"


def test_seating_a_model(program, llm):
    assert program.post("/tables", {"game": "kings-court", "seats": [ME, model()]}).code == refusal(llm)


def test_asking_for_a_rematch_with_a_model(ada, program, llm):
    table = ada.do(duel(ada), "resign").ok()
    assert program.do(table, "rematch").code == refusal(llm)


@pytest.mark.parametrize("way", ["rematch", "seats"])
def test_agreeing_to_a_rematch_with_a_model(ada, bob, program, llm, way):
    table = ada.open_table({"kind": "player", "player_id": bob.id}, model())
    bob.do(table, "seats").ok()
    bob.do(table, "resign").ok()
    rematch = bob.do(table, "rematch").ok()
    assert program.do(table if way == "rematch" else rematch, way).code == refusal(llm)
    assert bob.look(rematch)["status"] == ("playing" if llm else "waiting")


def test_setting_a_paused_model_going_again(api, ada, account, program, llm):
    account.script.append(Fails("no_credit"))
    table = duel(ada)
    api.run_due()
    bodies = [{"action": "ask_now", "model": "dearer"}, {"action": "ask_now"}, {"action": "retry"}]
    assert [program.do(table, "seats/1/llm", body).code for body in bodies] == [refusal(llm)] * 3
    control(program, table, "hand_over").ok()  # which spends nothing
