"""Who plays in a tournament: joining, withdrawing, and those whom the organiser adds or removes."""

from __future__ import annotations

import hmac
from datetime import datetime

from ...errors import ApiError
from ...games import GAMES
from ...players.model import Player
from .model import MOST_PLAYERS, Entrant, Tournament

MOST_ENGINES = 4
MOST_BARRED = 200


def require_unfinished(tournament: Tournament) -> None:
    if tournament.status == "finished":
        raise ApiError("not_possible", f"The tournament {'was cancelled' if tournament.cancelled else 'is over'}.")


def why_closed(tournament: Tournament) -> str | None:
    """Why nobody new can enter, if that is so."""
    if tournament.status == "playing" and tournament.format == "round_robin":
        return "This round robin has started, so it takes no more players."
    if tournament.status != "waiting" and tournament.paired == tournament.rounds:
        return "The last round has begun."
    if len(tournament.entrants) >= (most := MOST_PLAYERS[tournament.format]):
        return f"The tournament is full, with {most} players."
    return None


def _admit(tournament: Tournament, entrant: Entrant) -> None:
    require_unfinished(tournament)
    if reason := why_closed(tournament):
        raise ApiError("not_possible", reason)
    tournament.entrants.append(entrant)


def join(tournament: Tournament, player: Player, invite: str | None) -> bool:
    """Enter a player, or take back one who had left. Returns whether that changed anything."""
    entrant = tournament.entrant(player.id)
    if player.id in tournament.barred or (entrant and entrant.disqualified):
        raise ApiError("forbidden", "You have been removed from this tournament.")
    if entrant and entrant.left is None:
        return False
    if entrant:
        require_unfinished(tournament)
        entrant.left, entrant.back_after = None, tournament.closed
        return True
    invited = invite is not None and hmac.compare_digest(invite.encode(), tournament.invite.encode())
    if not (invited or tournament.listed or player.id == tournament.organiser_id):
        raise ApiError("forbidden", "You need this tournament's invite link to join it.")
    rating = player.ratings[tournament.game].shown if tournament.game in player.ratings else None
    _admit(tournament, Entrant(id=player.id, name=player.snapshot.name, bot=player.bot or None, rating=rating))
    return True


def withdraw(tournament: Tournament, player_id: str) -> None:
    """Take a player out of the rounds to come. Their games under way go on."""
    entrant = tournament.entrant(player_id)
    if entrant and tournament.status == "waiting":
        tournament.entrants.remove(entrant)
    elif entrant and entrant.left is None and tournament.status == "playing":
        entrant.left = "withdrew"


def add_engine(tournament: Tournament, level: int) -> bool:
    """Enter the engine at a level, and return whether it is new. Each level enters once, so this is safe to repeat."""
    if not 1 <= level <= (top := GAMES[tournament.game].top_level):
        raise ApiError("bad_request", f"level: must be 1 to {top}.")
    engine = Entrant(id=f"engine-{level}", name=f"Engine, level {level}", level=level)
    if known := tournament.entrant(engine.id):
        if known.left:
            raise ApiError("not_possible", "The engine at that level has been removed. Choose another level.")
        return False
    if sum(entrant.level is not None for entrant in tournament.entrants) >= MOST_ENGINES:
        raise ApiError("not_possible", f"A tournament can have the engine at up to {MOST_ENGINES} levels.")
    _admit(tournament, engine)
    return True


def remove(tournament: Tournament, player_id: str, now: datetime) -> None:
    """Remove a player for good. A job ends their games under way."""
    entrant = tournament.entrant(player_id)
    if entrant is None or entrant.left == "removed":
        return
    require_unfinished(tournament)
    if tournament.status == "playing":
        entrant.left = "removed"
        tournament.wake(now)
        return
    tournament.entrants.remove(entrant)
    if entrant.level is None and player_id != tournament.organiser_id:
        tournament.barred = [*tournament.barred, player_id][-MOST_BARRED:]
