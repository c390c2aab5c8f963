"""Planned moves and holidays: what players ask for, and what must be true of it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from chalicelib.players.model import Player
from chalicelib.tables.holidays import allows_holidays
from chalicelib.tables.model import Table

from .client import Request
from .ledger import Ledger, Move
from .people import People

FORESEEN = 0.8  # of the opponent's moves


def plan(rng: Random, ledger: Ledger, people: People, table: Table) -> Request | None:
    """A request that plans a reply to most of the opponent's moves, or reads or drops a plan."""
    if not table.manifest.allows_plans or len(table.to_move) != 1:
        return None
    rules, [mover] = table.rules, table.to_move
    if (person := people.present.get(table.seats[1 - mover].player_id or "")) is None:
        return None
    if table.seats[1 - mover].plan and rng.random() < 0.5:  # or else it is replaced
        return Request(person, f"{rng.choice(['GET', 'DELETE'])} /tables/{table.id}/plan")
    replies: dict[Any, list[str]] = {}
    for move in rules.legal_moves(table.current, mover)[:50]:
        state = rules.play(table.current, mover, move).state
        if (answers := rules.legal_moves(state, 1 - mover)) and rng.random() < FORESEEN:
            replies[state] = [move, rng.choice(answers)]
    ledger.claims[table.id].planned |= {Move(table.turn + 1, 1 - mover, reply) for _, reply in replies.values()}
    return Request(person, f"PUT /tables/{table.id}/plan", {"turn": table.turn, "lines": list(replies.values())})


def holiday(rng: Random, people: People) -> Request | None:
    """A request about a visitor's holiday. Regulars take none, since a holiday changes which reminders are due."""
    if not (visitors := people.visitors):
        return None
    person = rng.choice(visitors)
    if rng.random() < 0.3:
        return Request(person, "DELETE /me/holiday")
    return Request(person, "PUT /me/holiday", {"days": rng.randint(1, 5)})


def check_over_days(tables: Sequence[Table], players: Mapping[str, Player]) -> Iterator[str]:
    for table in tables:
        for number, seat in enumerate(table.seats):
            if seat.plan and (table.status, table.turn) != ("playing", seat.plan.turn):
                yield f"table {table.id}: a plan has outlived its turn"
            away = players[seat.person.id].holiday if seat.person else None
            if away and table.clock and number in table.awaited and allows_holidays(table):
                holidays = [(holiday.seat, holiday.began, holiday.until) for holiday in table.clock.holidays or ()]
                if away.until > table.clock.counted_until and (number, away.began, away.until) not in holidays:
                    yield f"table {table.id}: a holiday did not stop its player's clock"
