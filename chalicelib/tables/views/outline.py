"""What a reply and a list's row both show of a table, as plain values.

Each field is put in by name, so nothing stored can leak by accident.
"""

from __future__ import annotations

from typing import Any

from ..model import Table
from ..rating import could_be_rated
from ..seat import Seat
from ..timeouts import time_left_ms
from .llm import show_model


def seat_name(seat: Seat) -> str | None:
    if seat.kind == "engine":
        return "Engine"
    if seat.llm:
        return seat.llm.model
    if seat.snapshot:
        return seat.snapshot.name
    return "Deleted player" if seat.kind == "player" else None


def outline(table: Table, player_id: str | None) -> dict[str, Any]:
    return without_others_holidays(whole_outline(table, player_id))


def without_others_holidays(shown: dict[str, Any]) -> dict[str, Any]:
    """An outline that tells a caller who has no seat at the table nothing of when a player's holiday ends.

    The time that a holiday adds, and a deadline that counts that time, would each give the date away.
    """
    if shown["you"] is not None:
        return shown
    away = {number for number, seat in enumerate(shown["seats"]) if seat["holiday_until"]}
    hidden = {"holiday_until": None, "holiday_ms": None}
    seats = [seat | hidden if number in away else seat for number, seat in enumerate(shown["seats"])]
    return shown | {"seats": seats, "deadline": shown["deadline"] if away.isdisjoint(shown["to_move"]) else None}


def whole_outline(table: Table, player_id: str | None) -> dict[str, Any]:
    """The outline as a list's row stores it. Pass it through `without_others_holidays` before it goes into a reply."""
    result = table.result
    return {
        "id": table.id,
        "game": table.game,
        "status": table.status,
        "turn": table.turn,
        "to_move": table.to_move,
        "deadline": table.deadline,
        "seconds_per_move": table.seconds_per_move,
        "clock": dict(table.bank) if table.bank else None,
        "pairing": table.pairing,
        "rated": could_be_rated(table) if table.status == "waiting" else table.rated,
        "seats": _seats(table, player_id),
        **own_part(table, player_id),
        "draw_offer": table.draw_offer,
        "result": {"winners": result.winners, "reason": result.reason} if result else None,
        "tournament_id": table.fixture.tournament_id if table.fixture else None,
        "rematch_of": table.rematch_of,
        "created_at": table.created_at,
        "changed_at": table.changed_at,
    }


def own_part(table: Table, player_id: str | None) -> dict[str, Any]:
    """All that differs between callers, but for what the owner of a key sees of its model's seat."""
    you = table.seat_of(player_id)
    listening = you is not None and not table.seats[you].muted
    return {
        "you": you,
        "host": player_id is not None and player_id == table.host_id,
        "invited": bool(table.seats_asking(player_id)),
        "unread_chat": table.chat_count - table.seats[you].chat_read if you is not None and listening else 0,
    }


def _seats(table: Table, player_id: str | None) -> list[dict[str, Any]]:
    rules, state, clock, playing = table.rules, table.current, table.clock, table.status == "playing"
    stopped = table.awaited if clock and (clock.stops or clock.stood_ms) else ()
    return [
        {
            "kind": "open" if seat.kind == "player" and not seat.ready else seat.kind,
            "player_id": seat.player_id,
            "name": seat_name(seat),
            "color": rules.color(state, number) if table.started_at else None,
            "score": score,
            "time_left_ms": time_left_ms(table, number),
            "holiday_until": seat.holiday_until if playing and not seat.out else None,
            "holiday_ms": clock.added_ms(number) if clock and number in stopped else None,
            "bot": seat.kind == "player" and seat.snapshot is not None and seat.snapshot.bot,
            "reserved": not seat.ready,
            "declined": seat.declined,
            "declined_by": seat.declined_by.name if seat.declined_by else None,
            "rating": seat.rating.shown if seat.rating else None,
            "provisional": seat.rating is not None and seat.rating.provisional,
            "rating_change": seat.rating_change,
            "level": seat.level,
            "llm": show_model(table, number, player_id),
            "out": seat.out,
        }
        for number, (seat, score) in enumerate(zip(table.seats, rules.scores(state), strict=True))
    ]
