"""Each game's `state`. The rules make plain JSON and the manifest describes it; a test holds the two together."""

from __future__ import annotations

from ...games import GAMES
from ...tables.views.replies import TableSummary, TableView
from ...view import View
from .schemas import Schemas


def state_models() -> list[type[View]]:
    return [*_views(), *_previews()]


def _views() -> list[type[View]]:
    return [game.schema().STATE for game in GAMES.values()]


def _previews() -> list[type[View]]:
    return [game.schema().PREVIEW for game in GAMES.values()]


def describe_states(schemas: Schemas) -> None:
    """Add each game's schemas to the fields that a table's models type only as objects."""
    for model, name, by_game in (
        (TableView, "state", _views()),
        (TableView, "start", _previews()),
        (TableSummary, "state", _previews()),
    ):
        fields = schemas.named[model.__name__]["properties"]
        fields[name] = {
            "description": f"{fields[name].get('description', '')} Its shape depends on `game`.".strip(),
            "anyOf": [schemas.reply(state) for state in by_game],
        }
