"""What the API shows of a player's profile, ratings and results."""

from __future__ import annotations

from datetime import datetime

from pydantic import Field

from ...context import Context
from ...players.model import Player
from ...view import View
from ..ladder.progress import load_progress


class RatingInfo(View):
    rating: int = Field(description="A newcomer's is 1500.")
    provisional: bool = Field(description="It rests on only a few games or opponents.")
    games: int = Field(description="Rated games played.")


class ProgressInfo(View):
    best_level: int = Field(
        description="The highest level beaten, or 0. Only an unassisted win from the start counts, with the engine's"
        " default `think_ms`."
    )
    wins: int
    losses: int
    draws: int = Field(description="A shared win is one.")


class Profile(View):
    id: str
    name: str
    bot: bool
    banned: bool = Field(description="The operator has banned them, which hides their name.")
    created_at: datetime
    ratings: dict[str, RatingInfo] = Field(description="By game, for those with a rated game played.")
    progress: dict[str, ProgressInfo] = Field(description="By game, for those played against the engine alone.")
    online: bool = Field(description="False also if they hide it.")
    holiday_until: datetime | None = Field(
        description="Set during their holiday, for them and those who sit at an unfinished table with them."
    )
    blocked: bool = Field(description="The caller has blocked this player.")


class Standing(RatingInfo):
    player_id: str
    name: str
    bot: bool


class BlockedPlayer(View):
    id: str
    name: str


def show_ratings(player: Player) -> dict[str, RatingInfo]:
    return {
        game: RatingInfo(rating=rating.shown, provisional=rating.provisional, games=rating.games)
        for game, rating in player.ratings.items()
    }


def show_progress(ctx: Context, player_id: str) -> dict[str, ProgressInfo]:
    return {game: ProgressInfo(**dict(results)) for game, results in load_progress(ctx, player_id).games.items()}
