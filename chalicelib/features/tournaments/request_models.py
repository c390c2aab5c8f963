"""Requests about tournaments."""

from __future__ import annotations

from typing import Annotated, Self

from pydantic import AfterValidator, AwareDatetime, Field, StringConstraints, model_validator

from ...api.models import Input, PageQuery, visible_text
from ...api.table_fields import DAY, Timed
from .adjudication import Verdict
from .model import MOST_SWISS_ROUNDS, Format

LONGEST_TITLE = 80
LONGEST_NOTICE = 1000


def _title(text: str) -> str:
    return visible_text(text)


def _notice(text: str) -> str:
    return visible_text(text.replace("\r\n", "\n"), allowed="\n\t") if text.strip() else ""


Title = Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_TITLE), AfterValidator(_title)]
Notice = Annotated[str, StringConstraints(max_length=LONGEST_NOTICE), AfterValidator(_notice)]
Rounds = Annotated[int, Field(ge=1, le=MOST_SWISS_ROUNDS)]
Break = Annotated[int, Field(ge=0, le=7 * DAY)]


class NewTournament(Timed):
    """It needs `clock` or `seconds_per_move`, so that every game ends."""

    name: Title = Field(examples=["Club evening"])
    format: Format
    rounds: Rounds | None = Field(
        default=None, description="A Swiss needs it; a round robin's follow from its players."
    )
    double: bool = Field(default=False, description="In a round robin, everyone meets twice.")
    all_at_once: bool = Field(
        default=False, description="In a round robin with a slow clock, start all games together."
    )
    break_seconds: Break = Field(default=0, description="The wait between rounds.")
    holidays: bool = Field(default=True, description="False: a player's holiday does not stop their clocks here.")
    listed: bool = Field(default=False, description="Show it in the public list, where anyone may join it.")
    starts_at: AwareDatetime | None = Field(default=None, description="When it starts by itself, within 90 days.")
    notice: Notice | None = None

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if self.terms.seconds is None:
            raise ValueError("it needs clock or seconds_per_move, so that every game ends")
        if self.format == "swiss" and self.rounds is None:
            raise ValueError("a Swiss tournament needs rounds")
        if self.format == "swiss" and (self.double or self.all_at_once):
            raise ValueError("double and all_at_once are for a round robin")
        if self.format == "round_robin" and self.rounds is not None:
            raise ValueError("a round robin's rounds follow from its players, so leave rounds out")
        if self.all_at_once and self.terms.fast:
            raise ValueError("all_at_once needs a clock of an hour or more, since each player has many games")
        return self


class TournamentChanges(Input):
    """What is left out stays as it is."""

    name: Title | None = None
    notice: Notice | None = Field(default=None, description="Empty to take it down.", examples=["Tea is at eight."])
    listed: bool | None = None
    paused: bool | None = Field(default=None, description="While paused no round begins, for up to 30 days.")
    rounds: Rounds | None = Field(default=None, description="Of a Swiss, until its last round has begun.")
    break_seconds: Break | None = None
    starts_at: AwareDatetime | None = Field(
        default=None, description="Before the start. Null: on the organiser's word."
    )


class Entry(Input):
    invite: str | None = Field(
        default=None,
        max_length=200,
        description="Not needed if listed, or to come back.",
        examples=["w5NeB0tKx7PdV2hM"],
    )


class NewEngine(Input):
    level: int = Field(ge=1, description="Up to the game's `top_level`.", examples=[3])


class Adjudication(Input):
    result: Verdict = Field(description="The points of seat 0 and of seat 1.")


class RoundQuery(Input):
    round: int | None = Field(default=None, ge=1, description="One that has begun.")


class BoardsQuery(RoundQuery, PageQuery):
    pass


class QrText(Input):
    text: str = Field(min_length=1, max_length=300, examples=["https://court.example/tournaments"])
