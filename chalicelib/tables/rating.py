"""Which games are rated."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping

from ..players.addresses import inbox_of
from ..players.model import Player
from ..players.ratings import Rating
from .model import UNPLAYED, Table


def note_ratings(table: Table, players: Mapping[str, Player]) -> None:
    """Give each seat its player's rating, or None if the game cannot be rated for them. `players` is by id."""
    people = {
        number: players[seat.snapshot.id]
        for number, seat in enumerate(table.seats)
        if seat.kind == "player" and seat.snapshot
    }
    shared = shared_inboxes(people.values())
    for number, player in people.items():
        ratable = player.email is not None and not player.bot and inbox_of(player.email) not in shared
        table.seats[number].rating = player.ratings.get(table.game, Rating()) if ratable else None


def shared_inboxes(players: Iterable[Player]) -> set[str]:
    """The inboxes that several of these players have. Their owner could make them lose to one another."""
    inboxes = Counter(inbox_of(player.email) for player in players if player.email)
    return {inbox for inbox, count in inboxes.items() if count > 1}


def could_be_rated(table: Table) -> bool:
    """Whether nothing so far stands in the way: it is a fair start between people with verified addresses."""
    people = all(seat.kind == "open" or seat.rating is not None for seat in table.seats)
    seated = [seat.player_id for seat in table.seats if seat.player_id]
    distinct = len(set(seated)) == len(seated)  # an account can inherit a seat at its own table from a guest
    return people and distinct and table.position is None and not any(seat.color for seat in table.seats)


def awaits_rating(table: Table) -> bool:
    played_out = table.result is not None and table.result.reason not in UNPLAYED
    return table.rated and played_out and table.seats[0].rating_change is None
