"""What a caller sees of a table. Each field is put in by name, so nothing stored can leak by accident."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal

from pydantic import ConfigDict, Field

from ..errors import ApiError
from ..rules.game import Outcome, Transcript
from ..store import Store
from ..store.documents import Stored
from . import history
from .clocks import claimable_at
from .endings import can_abandon
from .llm_views import LlmInfo, show_model
from .model import UNPLAYED, Entry, Seat, SeatKind, Status, Table

SHOWN_HISTORY = 200


class View(Stored):
    """A part of a reply. Summaries are also stored, as the entries of lists."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


def _is_none(value: object) -> bool:
    return value is None


class SeatInfo(View):
    kind: SeatKind
    player_id: str | None = Field(default=None, description="Who sits here, is asked to, or owns the LLM's key.")
    name: str | None = None
    color: str | None = Field(default=None, description="`black` or `white`. Null while waiting, and in Court.")
    score: int = Field(description="Discs captured in Kings Court; the points of the finished rounds in Court.")
    bot: bool = False
    reserved: bool = Field(default=False, description="The seat waits for `player_id` to agree.")
    declined: bool = Field(default=False, description="The seat is open because the player who was asked declined.")
    rating: int | None = Field(
        default=None, description="Before this game. Only people with a verified address have one."
    )
    provisional: bool = Field(default=False, description="The rating rests on only a few games.")
    rating_change: int | None = Field(default=None, description="Set moments after a rated game ends.")
    level: int | None = Field(default=None, description="The engine's level, as asked for. Null means the top.")
    llm: LlmInfo | None = Field(
        default=None, description="The model that plays here, or did until the engine took over."
    )
    out: Literal["resignation", "timeout"] | None = Field(default=None, description="Why the seat can no longer win.")


class HistoryEntry(View):
    model_config = ConfigDict(json_schema_serialization_defaults_required=False)

    turn: int
    seat: int
    move: str
    comment: str | None = Field(default=None, exclude_if=_is_none, description="An LLM's words on its move.")
    by: Literal["engine"] | None = Field(
        default=None, exclude_if=_is_none, description="The engine stood in for the seat."
    )


class ResultInfo(View):
    winners: list[int] = Field(description="Empty for a draw, and for a table that was cancelled or abandoned.")
    reason: str = Field(
        description="`no_discs`, `no_legal_move`, `no_captures`, `points`, `resignation`, `timeout`, `agreement`,"
        " `cancelled` or `abandoned`. Accept others."
    )


class ChatLine(View):
    n: int = Field(description="The line's number, from 1.")
    seat: int | None = Field(description="Null if its writer left before play started.")
    text: str
    at: datetime


class _Outline(View):
    id: str
    game: str
    status: Status
    turn: int = Field(description="Send it with a move. It rises with each move, takeback or reveal, and never falls.")
    to_move: list[int] = Field(description="The seats that have yet to move this turn: several, in Court.")
    deadline: datetime | None = Field(default=None, description="When they run out of time.")
    seconds_per_move: int | None = Field(default=None, description="Null for no clock.")
    rated: bool = Field(description="While waiting: it will be, if those who join have verified addresses.")
    seats: list[SeatInfo] = Field(description="Numbered from 0, in the order that they were asked for.")
    you: int | None = Field(default=None, description="The caller's seat.")
    host: bool = Field(description="The caller opened the table.")
    invited: bool = Field(description="A seat waits for the caller to agree.")
    draw_offer: int | None = Field(default=None, description="The seat that offers a draw.")
    unread_chat: int
    result: ResultInfo | None = None
    rematch_of: str | None = None
    created_at: datetime
    changed_at: datetime = Field(description="When the status or the turn last changed.")


class TableSummary(_Outline):
    """A table in a list."""

    last_move: str | None = None
    state: dict[str, Any] = Field(description="A small public part of the game's state.")

    def for_spectator(self) -> TableSummary:
        return self.model_copy(update={"you": None, "host": False, "invited": False, "unread_chat": 0})


class TableView(_Outline):
    """A table as the caller may see it."""

    legal_moves: list[str] = Field(description="All of the caller's; empty when it is not their move.")
    history: list[HistoryEntry] = Field(description=f"The latest {SHOWN_HISTORY} entries.")
    history_count: int = Field(description="How many entries there are in all.")
    invite: str | None = Field(description="What others need to join. Shown while a seat is open, never to spectators.")
    listed: bool = Field(description="It is in the lobby while a seat is open, and needs no invite.")
    assisted: bool = Field(description="A hint or a takeback was used.")
    chat_count: int | None = Field(description="Null unless the caller is seated.")
    muted: bool
    can_abandon: bool
    claimable_at: datetime | None = Field(description="From then the caller may claim a game without a clock.")
    engine_waits_until: datetime | None = Field(description="Set while the day's engine time is used up.")
    rematch_id: str | None = Field(description="For members: the rematch, once someone has asked for it.")
    start: dict[str, Any] = Field(description="A small public part of the state that the game started in.")
    state: dict[str, Any]


def require_seat(table: Table, player_id: str) -> int:
    seat = table.seat_of(player_id)
    if seat is None:
        raise ApiError("forbidden", "You are not seated at this table.")
    return seat


def seat_name(seat: Seat) -> str | None:
    if seat.kind == "engine":
        return "Engine"
    if seat.llm:
        return seat.llm.model
    if seat.card:
        return seat.card.name
    return "Deleted player" if seat.kind == "player" else None


def summarise(table: Table, player_id: str | None) -> TableSummary:
    last_move = table.recent[-1].move if table.recent else None
    return TableSummary(**_outline(table, player_id), last_move=last_move, state=table.rules.preview(table.current))


def view_table(table: Table, player_id: str | None) -> TableView:
    """The view, with as much history as the table's own item holds. `complete_history` adds the rest."""
    rules, state, you = table.rules, table.current, table.seat_of(player_id)
    member = player_id in table.member_ids
    may_invite = table.has_open_seat and member and (you is not None or player_id == table.host_id)
    return TableView(
        **_outline(table, player_id),
        legal_moves=rules.legal_moves(state, you) if you is not None and you in table.awaited else [],
        history=show_history(table, table.recent),
        history_count=history.length(table),
        invite=table.invite if may_invite else None,
        listed=table.listed,
        assisted=table.assisted,
        chat_count=None if you is None else table.chat_count,
        muted=you is not None and table.seats[you].muted,
        can_abandon=may_abandon(table, player_id) and can_abandon(table),
        claimable_at=None if you is None else claimable_at(table, you),
        engine_waits_until=table.engine_call.held_until if table.engine_call else None,
        rematch_id=table.rematch_id if member else None,
        start=rules.preview(rules.load(table.start)),
        state=rules.view(state, you if table.started_at else None),
    )


def may_abandon(table: Table, player_id: str | None) -> bool:
    return table.seat_of(player_id) in table.contenders or (table.computers_only and player_id in table.member_ids)


def complete_history(store: Store, table: Table, view: TableView) -> None:
    if table.pages:
        view.history = show_history(table, history.read(store, table, max(view.history_count - SHOWN_HISTORY, 0)))


def show_history(table: Table, entries: Sequence[Entry]) -> list[HistoryEntry]:
    """A comment can give a hand away, so it waits until its turn holds no more secrets."""
    secret = 0 if table.status == "finished" else table.rules.secret_turns(table.current)
    return [
        HistoryEntry(
            turn=entry.turn,
            seat=entry.seat,
            move=entry.move,
            comment=entry.comment if entry.turn < table.turn - secret else None,
            by=entry.by,
        )
        for entry in entries
    ]


def write_record(store: Store, table: Table) -> str:
    result = table.result
    played_out = result is not None and result.reason not in UNPLAYED
    return table.rules.record(
        Transcript(
            start=table.rules.load(table.start),
            state=table.current,
            moves=history.as_played(history.read(store, table)),
            names=[_name_in_record(table, seat) for seat in table.seats],
            date=(table.started_at or table.created_at).date(),
            outcome=Outcome(tuple(result.winners), result.reason) if result and played_out else None,
        )
    )


def _name_in_record(table: Table, seat: Seat) -> str:
    if table.started_at is None:
        return "?"  # names would show who has drawn which colour
    if seat.kind == "engine" and seat.llm:
        return f"{seat.llm.model}, then Engine"
    return seat_name(seat) or "?"


def _outline(table: Table, player_id: str | None) -> dict[str, Any]:
    you, result = table.seat_of(player_id), table.result
    listening = you is not None and not table.seats[you].muted
    return {
        "id": table.id,
        "game": table.game,
        "status": table.status,
        "turn": table.turn,
        "to_move": table.to_move,
        "deadline": table.deadline,
        "seconds_per_move": table.seconds_per_move,
        "rated": table.could_be_rated if table.status == "waiting" else table.rated,
        "seats": _seats(table, player_id),
        "you": you,
        "host": player_id is not None and player_id == table.host_id,
        "invited": bool(table.seats_asking(player_id)),
        "draw_offer": table.draw_offer,
        "unread_chat": table.chat_count - table.seats[you].chat_read if you is not None and listening else 0,
        "result": ResultInfo(winners=result.winners, reason=result.reason) if result else None,
        "rematch_of": table.rematch_of,
        "created_at": table.created_at,
        "changed_at": table.changed_at,
    }


def _seats(table: Table, player_id: str | None) -> list[SeatInfo]:
    state = table.current
    return [
        SeatInfo(
            kind="open" if seat.kind == "player" and not seat.ready else seat.kind,
            player_id=seat.player_id,
            name=seat_name(seat),
            color=table.rules.color(state, number) if table.started_at else None,
            score=score,
            bot=seat.kind == "player" and seat.card is not None and seat.card.bot,
            reserved=not seat.ready,
            declined=seat.declined,
            rating=seat.rating.shown if seat.rating else None,
            provisional=seat.rating is not None and seat.rating.provisional,
            rating_change=seat.rating_change,
            level=seat.level,
            llm=show_model(table, number, player_id),
            out=seat.out,
        )
        for number, (seat, score) in enumerate(zip(table.seats, table.rules.scores(state), strict=True))
    ]
