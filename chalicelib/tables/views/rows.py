"""A table as it is stored in a list, so that a list is one read. Replies are made from rows, and may show more."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from ...rules.game import Json
from ...store import Item
from ...store.documents import Stored
from ...uptime import Outage
from ..clock import MILLISECOND, Bank, Clock
from ..llm_seat import Cause
from ..model import Result, Status, Table
from ..seat import SeatKind
from .llm import Activity
from .outline import own_part, whole_outline, without_others_holidays
from .replies import TableSummary


class RowPause(Stored):
    cause: Cause
    detail: str


class RowUsage(Stored):
    calls: int
    most_calls: int
    input_tokens: int
    output_tokens: int


class RowLlm(Stored):
    provider: str
    model: str
    status: Activity
    retry_at: datetime | None = None
    pause: RowPause | None = None
    usage: RowUsage | None = None


class RowSeat(Stored):
    kind: SeatKind
    player_id: str | None = None
    name: str | None = None
    color: str | None = None
    score: int
    time_left_ms: int | None = None
    holiday_until: datetime | None = None
    holiday_ms: int | None = None
    bot: bool = False
    reserved: bool = False
    declined: bool = False
    declined_by: str | None = None
    rating: int | None = None
    provisional: bool = False
    rating_change: int | None = None
    level: int | None = None
    llm: RowLlm | None = None
    out: Literal["resignation", "timeout"] | None = None


class Row(Stored):
    id: str
    game: str
    status: Status
    turn: int
    to_move: list[int]
    deadline: datetime | None = None
    seconds_per_move: int | None = None
    clock: Bank | None = None
    pairing: bool = False
    rated: bool
    seats: list[RowSeat]
    you: int | None = None
    host: bool
    invited: bool
    draw_offer: int | None = None
    unread_chat: int
    result: Result | None = None
    tournament_id: str | None = None
    rematch_of: str | None = None
    created_at: datetime
    changed_at: datetime
    last_move: str | None = None
    state: Json
    held_up: Clock | None = None  # the table's clock, if it has not simply run since `changed_at`

    @classmethod
    def of(cls, table: Table, player_id: str | None) -> Row:
        last_move = table.recent[-1].move if table.recent else None
        preview = {"last_move": last_move, "state": table.rules.preview(table.current)}
        clock = table.clock if table.status == "playing" else None
        held_up = clock if clock and (clock.paused_until or clock.stops) else None
        return cls.model_validate(whole_outline(table, player_id) | preview | {"held_up": held_up})

    @property
    def counted_until(self) -> datetime:
        return self.held_up.counted_until if self.held_up else self.changed_at

    def give_back(self, outages: Sequence[Outage]) -> None:
        """As the table would, since an outage rewrites neither."""
        if self.deadline is None or not outages:
            return
        left_ms = (self.deadline - self.changed_at) // MILLISECOND
        clock = self.held_up or Clock(since=self.changed_at, left_ms=(left_ms,) * len(self.seats))
        # A seat that the engine plays has no time to run out of.
        running = [seat for seat in self.to_move if not self.held_up or clock.runs_out(seat) >= self.deadline]
        for outage in outages:
            if all(clock.runs_out(seat) > outage.began for seat in running):
                clock = clock.paused(outage.began, outage.ended)
        self.deadline = clock.deadline(running)
        for number in running:
            if self.seats[number].holiday_ms is not None:
                self.seats[number].holiday_ms = clock.added_ms(number)

    def summary(self) -> TableSummary:
        return TableSummary.model_validate(without_others_holidays(self.model_dump()))


class Rows:
    """One table's rows as they are stored. What they share is worked out once, and only if one is asked for."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._shared: Json | None = None

    def of(self, player_id: str | None) -> Json:
        if any(seat.llm for seat in self._table.seats):
            return Row.of(self._table, player_id).dump()
        self._shared = self._shared or Row.of(self._table, None).dump()
        return self._shared | {
            name: value for name, value in own_part(self._table, player_id).items() if value is not None
        }


def summarise(table: Table, player_id: str | None) -> TableSummary:
    return Row.of(table, player_id).summary()


def summary_in(item: Item) -> TableSummary:
    return Row.model_validate(item.data).summary()
