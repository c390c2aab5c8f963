"""A table's players and its result in words, for the site and for mail alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from ...games import GAMES
from ...games.manifest import Manifest
from ..model import UNPLAYED

if TYPE_CHECKING:
    from .replies import Outline

# The endings that every game has. A game's manifest has the sentences for the endings in its own rules.
ENDINGS = {
    "resignation": "{losers} resigned.",
    "timeout": "{losers} ran out of time.",
    "agreement": "The players agreed to it.",
    "adjudication": "The tournament's organiser settled the game.",
    "abandoned": "The game ended with no result.",
    "cancelled": "The game never started.",
}


def list_of(words: Iterable[str]) -> str:
    *first, last = [*words] or [""]
    return f"{', '.join(first)} and {last}" if first else last


def who(table: Outline, number: int) -> str:
    """A seat's name for the caller. Seats with the same name are told apart by colour, or else by a number."""
    seat = table.seats[number]
    if number == table.you or seat.name is None:
        return "You" if number == table.you else "An open seat"
    name = f"“{seat.name}”" if seat.name.casefold() == "you" else seat.name
    namesakes = [place for place, other in enumerate(table.seats) if other.name == seat.name and place != table.you]
    if len(namesakes) == 1:
        return name
    return f"{name} ({seat.color})" if seat.color else f"{name} {namesakes.index(number) + 1}"


def verdict(table: Outline) -> str:
    """The result as a title, such as "You won" or "Draw"."""
    winners, reason = (table.result.winners, table.result.reason) if table.result else ([], "")
    if winners:
        return f"{_names(table, winners)} {'won' if len(winners) == 1 else 'share the win'}"
    if reason in UNPLAYED:
        return reason.capitalize()
    return "Nobody won" if all(seat.out for seat in table.seats) else "Draw"


def explanation(table: Outline) -> str:
    """The result in sentences: why seats are out, what else ended the game, and the scores if they count."""
    if table.result is None:
        return ""
    game, reason, numbers = GAMES[table.game], table.result.reason, range(len(table.seats))
    if reason == "abandoned" and (absent := [n for n in numbers if table.seats[n].time_left_ms == 0]):
        return f"{_names(table, absent)} made no first move in time. {ENDINGS[reason]}"
    if reason in UNPLAYED:
        return ENDINGS[reason]
    out = {cause: [n for n in numbers if table.seats[n].out == cause] for cause in ("resignation", "timeout")}
    losers = {cause: seats for cause, seats in out.items() if seats}
    losers.setdefault(reason, [n for n in numbers if n not in table.result.winners])
    wordings = endings_of(game)
    sentences = [wordings.get(cause, "").format(losers=_names(table, seats)) for cause, seats in losers.items()]
    if game.won_on_points:
        scores = list_of(_score(table, number) for number in sorted(numbers, key=_rank(table)))
        sentences.append(f"The final score is {scores}.")
    return " ".join(filter(None, sentences))


def endings_of(game: Manifest) -> dict[str, str]:
    """A sentence for each way in which this game can end."""
    return {**ENDINGS, **game.endings}


def _names(table: Outline, seats: Iterable[int]) -> str:
    return list_of(who(table, number) for number in sorted(seats, key=lambda number: number != table.you))


def _rank(table: Outline) -> Callable[[int], tuple[bool, int]]:
    return lambda number: (table.seats[number].out is not None, -table.seats[number].score)


def _score(table: Outline, number: int) -> str:
    seat = table.seats[number]
    return f"{seat.score} for {'you' if number == table.you else who(table, number)}{' (out)' if seat.out else ''}"
