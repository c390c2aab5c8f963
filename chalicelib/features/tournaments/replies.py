"""The shapes in which replies show a tournament."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from ...tables.model import Status
from ...tables.views.replies import ClockInfo
from ...view import View
from .model import Cause, Format


class PodiumPlace(View):
    player_id: str
    name: str
    place: int = Field(description="1, 2 or 3. A place can be shared.", examples=[1])


class TournamentSummary(View):
    """A tournament in a list."""

    id: str
    name: str = Field(examples=["Club evening"])
    game: str
    format: Format
    double: bool = Field(description="A round robin in which everyone meets twice.")
    all_at_once: bool = Field(description="A round robin whose games all start together.")
    seconds_per_move: int | None
    clock: ClockInfo | None
    listed: bool = Field(description="It is in the public list, and needs no invite.")
    organiser_id: str | None = Field(description="Null once they have deleted their account.")
    organiser_name: str = Field(examples=["Ada"])
    notice: str | None = Field(description="The organiser's words to the players.")
    status: Status
    cancelled: bool
    players: int = Field(description="How many have entered.")
    round: int = Field(description="How many rounds have begun.")
    rounds: int | None = Field(description="How many are planned. Null for a round robin that has not started.")
    starts_at: datetime | None = Field(description="When it starts by itself.")
    changed_at: datetime = Field(description="When the status last changed.")
    podium: list[PodiumPlace] = Field(description="Empty until it has finished.")


class TournamentStanding(View):
    player_id: str = Field(description="The engine's is `engine-LEVEL`.")
    name: str
    rank: int = Field(description="Players who are level on every tie-break share one.", examples=[1])
    points: float
    buchholz: float = Field(description="The sum of the opponents' points.")
    sonneborn_berger: float = Field(description="The points of the opponents beaten, and half of those drawn with.")
    wins: int
    draws: int
    losses: int
    bot: bool
    level: int | None = Field(description="Set for the engine alone.")
    rating: int | None = Field(description="On entering.")
    left: Literal["withdrew", "absent", "removed"] | None = Field(description="Why they are paired no more.")
    gone: bool = Field(description="They deleted their account, or signed in to one that had entered too.")


class TournamentGame(View):
    table_id: str | None = Field(description="Null if one of the two had left, and so lost by forfeit.")
    players: list[str] = Field(
        description="By seat. In Kings Court the first is Black.", examples=[["Hq4nD8cYp1GfJ6uA", "engine-3"]]
    )
    points: list[float] | None = Field(description="By seat. Null while it is being played.")
    forfeit: bool = Field(description="It was lost by not turning up.")


class TournamentRound(View):
    tables: list[str] = Field(examples=[["k3XbR7qLm2WvT9sZ"]])
    byes: list[str] = Field(description="Those who had no opponent.", examples=[[]])
    games: list[TournamentGame] = Field(description="By board.")


class TournamentView(TournamentSummary):
    """A tournament as the caller may see it."""

    invite: str | None = Field(description="What others need to join. Only the organiser sees it.")
    organiser: bool = Field(description="The caller runs it.")
    you: str | None = Field(description="The caller's id, if they are in the standings.")
    joinable: bool = Field(description="Someone new could enter now.")
    most_players: int
    break_seconds: int = Field(description="The wait between rounds.")
    holidays: bool = Field(description="A player's holiday stops their clocks here, if those give a day or more.")
    next_round_at: datetime | None = Field(description="Set between rounds, unless it is paused.")
    paused: bool = Field(description="No further round begins. Games under way go on.")
    cut_short: Cause | None = Field(description="Why it ended before its last round.")
    standings: list[TournamentStanding]
    schedule: list[TournamentRound] = Field(description="The rounds begun so far.")
