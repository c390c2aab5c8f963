"""A table, as stored, and the questions that can be asked of one."""

from __future__ import annotations

from datetime import datetime
from functools import cached_property
from typing import Any, Literal, Self

from pydantic import ConfigDict, Field, SkipValidation, model_validator
from pydantic.json_schema import SkipJsonSchema

from ..games import GAMES
from ..games.manifest import Manifest
from ..rules.game import Game, Json
from ..store import Key
from ..store.documents import Document, Stored, stored_as
from .clock import Bank, Clock, Terms
from .events import Event
from .seat import Seat

Status = Literal["waiting", "playing", "finished"]


UNPLAYED = ("cancelled", "abandoned")  # reasons for which a table ends without a result


def table_partition(table_id: str) -> str:
    return f"TABLE#{table_id}"


def table_key(table_id: str) -> Key:
    return Key(table_partition(table_id), "TABLE")


class Entry(Stored):
    """A move in the history."""

    model_config = ConfigDict(frozen=True)

    turn: int
    seat: int
    move: str
    comment: str | None = None
    by: Literal["engine"] | None = None  # the engine made it in someone else's seat
    planned: bool | None = None  # its player had planned it


class TakenBack(Stored):
    """A move that left the history, with the state that it was made in, so that a late repeat is recognised."""

    entry: Entry
    state: Json


class Result(Stored):
    winners: list[int]
    reason: str


class EngineTurn(Stored):
    """The moves that the engine owes, and when a job makes them if no request has."""

    turn: int
    seats: list[int]
    due: datetime
    held_until: datetime | None = None  # the player's or the network's engine time is used up


class Fixture(Stored):
    """A table's place in a tournament."""

    model_config = ConfigDict(frozen=True)

    tournament_id: str
    round: int  # from 1, as is the board
    board: int
    organiser_id: str | None = None  # whose engine time it uses


class Table(Document):
    id: str
    game: str
    host_id: str | None = None  # None once they delete their account
    invite: str
    seats: list[Seat]
    seconds_per_move: int | None = None
    bank: Bank | None = None
    no_holidays: bool | None = None  # its clocks run though a player is on holiday
    listed: bool = False
    host_away: bool | None = None  # so it is out of the lobby until they are back
    pairing: bool = False  # its host asked for anyone at all, and it is listed only while they are online
    position: str | None = None  # as asked for, if it was set up
    fixture: Fixture | None = None
    created_at: datetime
    rematch_of: str | None = None
    earlier_ids: list[str] | None = None  # the latest games before that one, in a run of rematches

    status: Status = "waiting"
    started_at: datetime | None = None
    changed_at: datetime  # when the status or the turn last changed
    rated: bool = False  # settled when play starts
    turn: int = 0
    clock: Clock | None = None  # from the start of play
    alarm: datetime | None = None  # when a job next looks at it: never after the deadline or a holiday's end
    start: Json
    state: Json
    pages: int = 0  # of older history, stored apart
    recent: list[Entry] = Field(default_factory=list)
    taken_back: list[TakenBack] = Field(default_factory=list)
    takeback_turn: int | None = None  # the turn that the latest takeback ended
    engine_turn: EngineTurn | None = stored_as("engine_call")
    draw_offer: int | None = None
    engine_offered: int | None = None  # the turn at which the engine last offered a draw
    engine_capped_until: datetime | None = None  # set once the site's cap has made the engine play at its cheap level
    assisted: bool = False
    counted_for: str | None = None  # the player whose progress counts this game
    chat_count: int = 0
    chat_edits: int | None = None  # lines that the operator has removed
    result: Result | None = None
    rematch_id: str | None = None

    events: SkipJsonSchema[SkipValidation[list[Any]]] = Field(default_factory=list, exclude=True)  # since it was read

    @model_validator(mode="after")
    def _with_clock(self) -> Self:
        """Version 0.1.0 stored no clock, and counted each move's time from the last change."""
        if self.seconds_per_move and self.clock is None and self.status == "playing":
            self.clock = self.terms.start(len(self.seats), self.changed_at)
            self.alarm = self.deadline
        return self

    def emit(self, event: Event) -> None:
        self.events.append(event)

    @property
    def key(self) -> Key:
        return table_key(self.id)

    @property
    def manifest(self) -> Manifest:
        return GAMES[self.game]

    @property
    def rules(self) -> Game[Any]:
        return GAMES[self.game].rules

    @cached_property
    def current(self) -> Any:
        """The game's own value for the state."""
        return self.rules.load(self.state)

    @cached_property
    def _to_move(self) -> tuple[int, ...]:
        return self.rules.to_move(self.current)

    def set_state(self, state: Any) -> None:
        """One request asks who is to move many times, so that is kept with the state, and must change with it."""
        self.state = self.rules.dump(state)
        self.__dict__.update(current=state, _to_move=self.rules.to_move(state))

    @property
    def to_move(self) -> list[int]:
        return list(self._to_move) if self.status == "playing" else []

    @property
    def engines_to_move(self) -> list[int]:
        return [number for number in self.to_move if self.seats[number].engine_plays]

    @property
    def awaited(self) -> list[int]:
        """The seats to move that can keep the table waiting: people and LLMs."""
        return (
            [number for number in self._to_move if not self.seats[number].engine_plays]
            if self.status == "playing"
            else []
        )

    @property
    def contenders(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.out is None]

    @property
    def terms(self) -> Terms:
        return Terms(self.seconds_per_move, self.bank)

    @property
    def deadline(self) -> datetime | None:
        return self.clock.deadline(self.awaited) if self.clock else None

    @property
    def has_open_seat(self) -> bool:
        return self.status == "waiting" and any(seat.kind == "open" for seat in self.seats)

    @property
    def against_engine(self) -> bool:
        """Whether one person plays the built-in engine alone, with nothing at stake for anyone else."""
        return not self.fixture and [seat.kind for seat in self.seats if seat.kind != "engine"] == ["player"]

    @property
    def computers_only(self) -> bool:
        return all(seat.kind in ("engine", "llm") for seat in self.seats)

    @property
    def member_ids(self) -> set[str]:
        """Everyone who has the table in their list."""
        return {player_id for player_id in (self.host_id, *(seat.player_id for seat in self.seats)) if player_id}

    def weakest_level(self, seat: int) -> int:
        """The lowest level at which the engine has played this seat."""
        asked = self.seats[seat].level or self.manifest.top_level
        return min(asked, self.manifest.cheap_level) if self.engine_capped_until else asked

    def seat_of(self, player_id: str | None) -> int | None:
        """Where a player sits. A guest who signs in to an opponent's account has two seats: the one to move counts."""
        theirs = [number for number, seat in enumerate(self.seats) if seat.person and seat.person.id == player_id]
        if len(theirs) > 1:
            theirs.sort(key=lambda number: number not in self.awaited)
        return theirs[0] if theirs else None

    def seats_asking(self, player_id: str | None) -> list[Seat]:
        """The seats that wait for this player to agree: one reserved for them, or an LLM on their key."""
        if self.status != "waiting":
            return []
        return [seat for seat in self.seats if not seat.ready and seat.player_id == player_id]
