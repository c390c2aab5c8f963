"""Requests to open a table, join one, or change a seat."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import Field, RootModel, StringConstraints

from ...api.models import Id, Input
from ...api.table_fields import ThinkMs, Timed
from ...games import GAMES
from ...llm import Provider
from ...tables.seat import LONGEST_THINK_MS
from ..llm.models import ModelName


def _list_colors(schema: dict[str, Any]) -> None:
    schema["enum"] = list(dict.fromkeys(color for game in GAMES.values() for color in game.rules.colors))


Color = Annotated[str, Field(json_schema_extra=_list_colors)]
PositionText = Annotated[str, StringConstraints(max_length=200)]


class _SeatRequest(Input):
    color: Color | None = Field(default=None, description="Naming one makes the game unrated.")


class MySeat(_SeatRequest):
    kind: Literal["me"]


class OpenSeat(_SeatRequest):
    kind: Literal["open"]


class ReservedSeat(_SeatRequest):
    kind: Literal["player"]
    player_id: Id


class EngineSeat(_SeatRequest):
    kind: Literal["engine"]
    level: int | None = Field(
        default=None, ge=1, description="Up to the game's `top_level`; full strength if left out."
    )
    think_ms: ThinkMs = LONGEST_THINK_MS


class ModelSeat(_SeatRequest):
    """A language model, on the key that you have saved for its provider."""

    kind: Literal["llm"]
    provider: Provider
    model: ModelName


SeatRequest = Annotated[MySeat | OpenSeat | ReservedSeat | EngineSeat | ModelSeat, Field(discriminator="kind")]


class NewTable(Timed):
    seats: list[SeatRequest] = Field(
        min_length=2, max_length=4, examples=[[{"kind": "me", "color": "black"}, {"kind": "engine", "think_ms": 100}]]
    )
    listed: bool = Field(default=False, description="Show the table in the lobby, where anyone may join it.")
    position: PositionText | None = Field(default=None, description="A Kings Court position to start from.")


class SeatChange(RootModel[Annotated[OpenSeat | EngineSeat, Field(discriminator="kind")]]):
    """A seat keeps the colour that it was first asked for with."""


class Join(Input):
    invite: str | None = Field(
        default=None, max_length=200, description="Not needed if listed, or for a reserved seat."
    )
