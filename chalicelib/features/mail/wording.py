"""The sentences in mail. They draw on the recipient's own view of a table, and nothing else."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from ...games import GAMES
from ...players.contact import MailSettings
from ...tables.views.replies import TableView
from ...tables.views.rows import Row
from ...tables.views.wording import list_of, who


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def duration(length: timedelta) -> str:
    """A length of time in its largest unit, rounded up slightly so that a late mail says "6 hours" and not "5"."""
    seconds = length.total_seconds() * 1.01
    for unit, size in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * size or length.total_seconds() == size:
            return plural(int(seconds // size), unit)
    return plural(int(length.total_seconds()), "second")


class OwnTime(NamedTuple):
    length: timedelta
    deadline: datetime


def own_time(table: Row) -> OwnTime | None:
    """The recipient's time for this turn. With banks or holidays, another seat that is to move may run out first."""
    if table.you is None or table.you not in table.timed_seats:
        return None
    clock = table.running_clock
    return OwnTime(timedelta(milliseconds=clock.left_ms[table.you]), clock.runs_out(table.you))


def terms(table: Row) -> str:
    if table.clock:
        initial, more = (timedelta(seconds=seconds) for _, seconds in table.clock)
        return f"{duration(initial)} each" + (f", plus {duration(more)} a move" if more else "")
    return f"{duration(timedelta(seconds=table.seconds_per_move))} a move" if table.seconds_per_move else "no clock"


def title(table: Row) -> str:
    others = [seat.name for number, seat in enumerate(table.seats) if seat.name and not _is_theirs(table, number)]
    return f"{GAMES[table.game].rules.title} with {list_of(others)}" if others else GAMES[table.game].rules.title


def _is_theirs(table: Row, number: int) -> bool:
    return table.seats[number].reserved if table.invited else number == table.you


def turn_subject(tables: Sequence[Row]) -> str:
    return f"Your turn in {title(tables[0]) if len(tables) == 1 else plural(len(tables), 'game')}"


def reminder_subject(tables: Sequence[Row], now: datetime) -> str:
    if len(tables) > 1:
        return f"Reminder: time is running out in {len(tables)} games"
    time = own_time(tables[0])
    return f"Reminder: {duration(time.deadline - now if time else timedelta())} left in {title(tables[0])}"


def pause_subject(tables: Sequence[Row]) -> str:
    return f"Your model is paused in {title(tables[0]) if len(tables) == 1 else plural(len(tables), 'game')}"


def digest_subject(waiting: int, invited: int, paused: int, declined: int, ended: int) -> str:
    counts = {"move": waiting, "invitation": invited, "paused model": paused, "refusal": declined, "result": ended}
    parts = (plural(count, noun) + (" to make" if noun == "move" else "") for noun, count in counts.items() if count)
    return f"Your games today: {list_of(parts)}"


def invitation(table: Row) -> str:
    return f"{'Rematch' if table.rematch_of else 'Invitation'}: {title(table)}"


def declined_subject(table: Row) -> str:
    names = list_of(seat.declined_by or "A player" for seat in table.seats if seat.declined)
    return f"{names} declined your {'rematch' if table.rematch_of else 'challenge'}"


def facts(table: Row, settings: MailSettings, now: datetime) -> list[str]:
    """What a player needs to know of a table besides its picture."""
    if table.ending:
        return [f"{table.ending.title}. {table.ending.why}".strip()]
    if table.invited:
        return [f"You are asked to {'a rematch' if table.rematch_of else 'play'}, with {terms(table)}."]
    if table.status == "waiting":
        return [f"{declined_subject(table)}.", "The seat is open: you can invite someone else, or cancel the table."]
    lines = []
    if time := own_time(table):
        local = settings.local(time.deadline)
        lines.append(f"Move by {local:%a} {local.day} {local:%b, %H:%M %Z} ({duration(time.deadline - now)} left).")
    if table.draw_offer is not None and table.draw_offer != table.you:
        lines.append(f"{who(table, table.draw_offer)} offers a draw.")
    if table.unread_chat:
        lines.append(f"{plural(table.unread_chat, 'unread message')} in the chat.")
    return lines


def last_move(view: TableView) -> str | None:
    entries = [entry for entry in view.history if entry["turn"] == view.history[-1]["turn"]]
    display = GAMES[view.game].display_move
    moves = list_of(
        f"{display(entry['move'])} by {'you' if entry['seat'] == view.you else who(view, entry['seat'])}"
        for entry in entries
    )
    return f"Last move{'s' if len(entries) > 1 else ''}: {moves}." if entries else None


def planned_moves(view: TableView) -> str | None:
    """A sentence on the moves that the player's plan has made since the player last moved in person."""
    mine = (place for place in reversed(range(len(view.history))) if view.history[place]["seat"] == view.you)
    places = list(takewhile(lambda place: place and view.history[place].get("planned"), mine))[::-1]
    replies = [f"{view.history[place - 1]['move']} with {view.history[place]['move']}" for place in places]
    return f"Your plan answered {list_of(replies)}." if replies else None


PLAN_STOPPED = "Your plan did not reply, because a move would decline the draw."


def last_chance(view: TableView) -> str:
    return f"You missed {plural(view.missed_turns, 'turn')} in a row. Miss one more and you are out, and cannot win."
