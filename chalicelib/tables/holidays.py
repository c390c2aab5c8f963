"""What a player's holiday does to a table. The table learns of it from a job, a moment after it has begun."""

from __future__ import annotations

from datetime import datetime, timedelta

from ..context import Context
from ..players.model import Holiday, Player
from ..players.storage import load_players
from .clock import SeatHoliday
from .model import Table


def allows_holidays(table: Table) -> bool:
    return not table.no_holidays and table.terms.slow


def note_holiday(table: Table, number: int, holiday: Holiday | None, now: datetime) -> None:
    """Stop a seat's clock for its player's latest holiday, counted from the holiday's start however late this runs."""
    seat = table.seats[number]
    if holiday is None or table.status != "playing" or not allows_holidays(table) or not seat.person or seat.out:
        return
    until = holiday.until
    if table.clock:
        table.clock = table.clock.with_holiday(SeatHoliday(seat=number, began=holiday.began, until=holiday.until))
        until = max((each.until for each in table.clock.holidays or () if each.seat == number), default=now)
    seat.holiday_until = until if until > now else None


def end_outdated_holiday(table: Table, number: int, player: Player, now: datetime) -> None:
    """End the holiday that a seat knows of, if `player`, who is about to be given the seat, is no longer on it.

    A guest's holiday ends as an account takes the seat over, and only the account's counts from then on. A player can
    also come back and go again before the table hears.
    """
    person, latest = table.seats[number].person, player.holiday
    if person is None or (known := person.holiday) is None:
        return
    if person.id != player.id:
        note_holiday(table, number, Holiday(began=known.began, until=min(known.until, now)), now)
    elif latest and known.began < latest.began < known.until:
        note_holiday(table, number, Holiday(began=known.began, until=latest.began), now)


def ask_for_holidays(ctx: Context, table: Table) -> None:
    """Read the holidays of the players to move.

    Call it before a timeout, since a holiday's job may not have run yet.
    """
    people = {number: person.id for number in table.awaited if (person := table.seats[number].person)}
    if people and allows_holidays(table):
        players = load_players(ctx, people.values())
        for number, player_id in people.items():
            note_holiday(table, number, players[player_id].holiday, ctx.clock())


def end_holidays(table: Table, now: datetime) -> None:
    for seat in table.seats:
        if seat.holiday_until and seat.holiday_until <= now:
            seat.holiday_until = None


def time_on_holiday(table: Table, number: int) -> timedelta:
    """How much of this turn the seat's latest holiday takes, at a table with no clock to count that."""
    person = table.seats[number].person
    if person is None or person.holiday is None or not allows_holidays(table):
        return timedelta()
    return max(person.holiday.until - max(person.holiday.began, table.changed_at), timedelta())
