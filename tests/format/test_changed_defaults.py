"""The defaults that version 0.3.0 changed on purpose, as they meet the data of earlier versions."""

import json

import pytest

from tests.harness import ME
from tests.llm.scenes import model

from .snapshots import FROZEN, dumped_items

pytestmark = pytest.mark.parametrize("snapshot", [FROZEN / "0.1.0", FROZEN / "0.2.0"], ids=lambda folder: folder.name)


def test_an_api_token_from_before_the_choice_still_seats_a_model(api, ada, story):
    assert {token["llm"] for token in ada.every("/me/tokens")} == {True}
    api.holder(story["tokens"]["bot"]).open_table(ME, model())


def test_games_played_by_invite_leave_the_public_profile(api, ada, snapshot):
    tables = (json.loads(item["data"]["S"]) for item in dumped_items(snapshot) if item["sk"]["S"] == "TABLE")
    private = {table["id"] for table in tables if not (table["listed"] or table.get("fixture"))}
    own, public = ({game["id"] for game in viewer.every(f"/players/{ada.id}/tables")} for viewer in (ada, api))
    assert own & private
    assert public == own - private
